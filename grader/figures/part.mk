# The files that EMBED_TEXT builds in.
build/obj/grader/figures/theme.o: $(patsubst %,book/theme/%.css,colours dark figure)
build/obj/grader/render/html_page.o: grader/render/html.css
