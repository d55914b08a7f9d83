# Studying alone. The folder's code is part of the fenceline command (grader/commands/part.mk).
all: compile_commands.json
compile_commands.json: $(wildcard labs/*/lab.ini) | build/fenceline
	@build/fenceline init --editors .

# Each test installs a kit of its own, so it passes whatever a learner has done to labs/.
STUDY_TESTS := study-test/commands study-test/watch
SUITES += $(STUDY_TESTS)
LONG_SUITES += study-test/packages

$(STUDY_TESTS) study-test/packages: study-test/%: all | build/packages/test
	@sh grader/study/testing/$*.sh $(INSTALLED_PRODUCTS)
study-test/packages: | build/packages/deb
