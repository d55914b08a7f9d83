# What makes this kit a hand-out.
HANDOUT := build/edition-$(file <grader/handout/edition)

# A later hand-out may be unpacked over this one, with files that look older than what was built.
$(shell [ -e $(HANDOUT) ] || { rm -rf build && mkdir build && touch $(HANDOUT); })

# New labs' skeletons are put in labs/, and changes to the others merged in.
PRODUCTS += build/workspace
build/workspace: build/fenceline
	@build/fenceline init . && touch $@

# A newer compiler's new warning must not keep a student from the labs.
WARNINGS += -Wno-error
