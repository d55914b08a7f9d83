# The book. filters/expand.lua turns each page into a document in $(BOOK_WORK), with its listings,
# transcripts and figures in place; the site, the EPUB and the PDF are made from those.

BOOK := build/book
BOOK_WORK := build/book-work
PANDOC := LUA_PATH='book/filters/?.lua' pandoc
BOOK_FILTERS := $(wildcard book/filters/*.lua)

BOOK_CHAPTERS := $(basename $(notdir $(wildcard book/chapters/[0-9][0-9]-*.md)))
BOOK_PAGES := index $(BOOK_CHAPTERS) $(basename $(notdir $(wildcard book/appendices/*.md))) \
              $(patsubst book/manual/%.md,manual-%,$(wildcard book/manual/*.md))
BOOK_WALKTHROUGHS := $(patsubst solutions/%/walkthrough.md,walkthrough-%, \
                     $(wildcard solutions/*/walkthrough.md)) \
                     $(patsubst solutions/%/summit.md,summit-%,$(wildcard solutions/*/summit.md))
BOOK_THEME := $(BOOK)/book.css $(BOOK)/book.js $(BOOK)/icon.svg
book_documents = $(patsubst %,$(BOOK_WORK)/%.json,$1)
book_html = $(patsubst %,$(BOOK)/%.html,$1)

.PHONY: book book-epub book-pdf book-site book-check book-always book-skeletons

book: book-check book-epub book-pdf ## build the book into build/book/: the site, the EPUB and the PDF

# Pages whose sources have gone are removed: a walk-through must not outlive solutions/.
book-site: $(call book_html,$(BOOK_PAGES) $(BOOK_WALKTHROUGHS)) $(BOOK_THEME) $(BOOK)/search-index.js
	@rm -f $(filter-out $^,$(wildcard $(BOOK)/*.html))

book-check: book-site
	@PAGES='$(BOOK_PAGES) $(BOOK_WALKTHROUGHS)' $(PANDOC) -f markdown -L book/filters/check.lua /dev/null
	@echo "The book is at $(BOOK)/index.html"

# `make book/09`, `make book/manual-NAME` or `make book/walkthrough-09` builds and checks one page.
book_named = $(or $(filter $1 $1-%,$(BOOK_PAGES) $(BOOK_WALKTHROUGHS)),$(error The book has no page $1))
BOOK_GOALS := $(patsubst book/%,%,$(filter book/%,$(MAKECMDGOALS)))
.PHONY: $(addprefix book/,$(BOOK_GOALS))
$(foreach goal,$(BOOK_GOALS),$(eval book/$(goal): $(call book_html,$(call book_named,$(goal)))))
$(addprefix book/,$(BOOK_GOALS)): book/%: $(BOOK_THEME)
	@ALONE=1 PAGES='$(call book_named,$*)' $(PANDOC) -f markdown -L book/filters/check.lua /dev/null
	@echo "The page is at $(call book_html,$(call book_named,$*))"

# Expanding ----------------------------------------------------------------------------------------

BOOK_FOLDERS := $(BOOK)/images $(BOOK_WORK)/images $(BOOK_WORK)/outputs $(BOOK_WORK)/grader
$(BOOK_FOLDERS): | build/packages/book
	@mkdir -p $@

# Leaves the target alone when its text is the same, so that nothing is made again without need.
BOOK_UPDATE = >$@.new; cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BOOK_WORK)/grader/checksum: $(PRODUCTS) | $(BOOK_FOLDERS)
	@find $(PRODUCTS) -type f -exec cat {} + | cksum >$@

$(BOOK_WORK)/outline: book-always | $(BOOK_FOLDERS)
	@grep -s -m 1 -E '^(# |unit)' book/chapters/*.md book/appendices/*.md book/manual/*.md \
	    labs/*/lab.ini solutions/*/*.md $(BOOK_UPDATE)

BOOK_EXPAND = @echo "  book $<"; SOURCE=$< $(PANDOC) -f markdown -L book/filters/expand.lua \
              --fail-if-warnings -o $@ /dev/null
BOOK_GRADER := $(BOOK_WORK)/grader/checksum book-skeletons

# With no solutions to make them from, and no hand-out's copy, the only skeletons are those in labs/.
ifneq ($(wildcard solutions skeletons),)
book-skeletons: skeletons
else
book-skeletons:
	@mkdir -p build/skeletons && cp -R labs/. build/skeletons
endif

$(BOOK_WORK)/%.json: book/chapters/%.md $(BOOK_FILTERS) | $(BOOK_GRADER)
	$(BOOK_EXPAND)
$(BOOK_WORK)/walkthrough-%.json: solutions/%/walkthrough.md $(BOOK_FILTERS) | $(BOOK_GRADER)
	$(BOOK_EXPAND)
$(BOOK_WORK)/summit-%.json: solutions/%/summit.md $(BOOK_FILTERS) | $(BOOK_GRADER)
	$(BOOK_EXPAND)
$(BOOK_WORK)/%.json: book/%.md $(BOOK_FILTERS) | $(BOOK_GRADER)
	$(BOOK_EXPAND)
$(BOOK_WORK)/%.json: book/appendices/%.md $(BOOK_FILTERS) | $(BOOK_FOLDERS)
	$(BOOK_EXPAND)
$(BOOK_WORK)/manual-%.json: book/manual/%.md $(BOOK_FILTERS) | $(BOOK_FOLDERS)
	$(BOOK_EXPAND)

$(call book_documents,questions findings): $(call book_documents,$(BOOK_CHAPTERS))
-include $(wildcard $(BOOK_WORK)/*.json.d)

# The site -----------------------------------------------------------------------------------------

$(BOOK)/%.html: $(BOOK_WORK)/%.json book/theme/page.html $(BOOK_WORK)/outline book/appendices/manual-order.txt
	@$(PANDOC) $< -L book/filters/site.lua --template book/theme/page.html --wrap=none -o $@

# The front page links to the EPUB and the PDF where they exist, or are about to.
BOOK_VOLUMES := $(BOOK)/fenceline.epub $(BOOK)/fenceline.pdf
$(BOOK)/index.html: $(BOOK_WORK)/volumes
$(BOOK_WORK)/volumes: book-always | $(BOOK_FOLDERS)
	@echo $(notdir $(if $(filter book,$(MAKECMDGOALS)),$(BOOK_VOLUMES),$(wildcard $(BOOK_VOLUMES)))) \
	    $(BOOK_UPDATE)

$(BOOK)/search-index.js: $(call book_html,$(BOOK_PAGES))
	@{ echo 'window.searchIndex = ['; cat $(BOOK_PAGES:%=$(BOOK_WORK)/%.search); echo '];'; } >$@

$(BOOK)/book.css: $(patsubst %,book/theme/%.css,colours dark text figure site) | $(BOOK_FOLDERS)
	@cat $^ >$@
$(BOOK)/book.js: book/theme/page.js book/theme/search.js | $(BOOK_FOLDERS)
	@cat $^ >$@
$(BOOK)/icon.svg: book/theme/icon.svg | $(BOOK_FOLDERS)
	@cp $< $@

# The EPUB and the PDF -----------------------------------------------------------------------------

book-epub: $(BOOK)/fenceline.epub
book-pdf: $(BOOK)/fenceline.pdf

BOOK_CONTENTS := $(call book_documents,$(BOOK_PAGES)) $(BOOK_WORK)/outline book/theme/volume.yaml \
                 $(BOOK_WORK)/figure.css book/appendices/manual-order.txt
BOOK_BIND := $(PANDOC) -f markdown /dev/null -L book/filters/volume.lua --wrap=none \
             --metadata-file book/theme/volume.yaml --resource-path $(BOOK)

# E-readers, WeasyPrint and librsvg know little of CSS variables, so their values are written in.
$(BOOK_WORK)/%.css: book/theme/colours.css | $(BOOK_FOLDERS)
	@sed -n 's/^  \(--.*\): \(.*\);/s|var(\1)|\2|g/p' $< | sed -f - $(filter-out $<,$^) >$@
$(BOOK_WORK)/figure.css: book/theme/figure.css
$(BOOK_WORK)/epub.css: book/theme/text.css book/theme/volume.css
$(BOOK_WORK)/paper.css: book/theme/text.css book/theme/volume.css book/theme/paper.css

$(BOOK)/fenceline.epub: $(BOOK_CONTENTS) $(BOOK_WORK)/epub.css
	@echo "  book $@"
	@$(BOOK_BIND) -t epub3 --toc --toc-depth=2 --css $(BOOK_WORK)/epub.css -o $@

$(BOOK)/fenceline.pdf: $(BOOK_CONTENTS) $(BOOK_WORK)/paper.css book/theme/paper.html $(BOOK)/icon.svg \
                       | build/packages/print
	@echo "  book $@"
	@$(BOOK_BIND) -t html5 --template book/theme/paper.html -o $(BOOK_WORK)/paper.html
	@weasyprint --quiet --base-url $(BOOK)/ -s $(BOOK_WORK)/paper.css $(BOOK_WORK)/paper.html $@

# Tests --------------------------------------------------------------------------------------------

SUITES += test-book
test-book: | build/packages/book
	@sh book/tests/filters.sh

.PHONY: lint-book
lint: lint-book
lint-book: | build/packages/lint
	@luacheck --quiet --no-color --std lua53 --read-globals pandoc FORMAT -- book/filters

LONG_SUITES += test-site test-epub
test-site: book-site | build/packages/proof
	@node book/tests/site.js
test-epub: $(BOOK)/fenceline.epub | build/packages/proof
	@java -jar /usr/share/java/epubcheck.jar --quiet --failonwarnings $<
