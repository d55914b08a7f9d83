# Tests of the whole command.
PROGRAM_FOLDERS := $(wildcard book/findings book/chapters kernels/experiments grader/*/tests)
SUITES += $(addprefix programs/,$(PROGRAM_FOLDERS))

$(addprefix programs/,$(PROGRAM_FOLDERS)): programs/%: build/test/programs all
	@build/test/programs $*

build/test/programs: build/obj/grader/tests/programs_test.o $(GRADER)
	$(LINK) $(GRADER_LIBS)

COMMAND_TESTS := $(patsubst %.c,build/test/%,$(filter-out %/programs_test.c,$(wildcard grader/tests/*_test.c)))
UNIT_TESTS += $(filter-out %_long_test,$(COMMAND_TESTS))
LONG_TESTS := $(addprefix run/,$(filter %_long_test,$(COMMAND_TESTS)))

$(COMMAND_TESTS): build/test/%: build/obj/%.o build/obj/grader/tests/driver.o build/obj/grader/tests/classroom.o $(GRADER)
	$(LINK) -lcunit $(GRADER_LIBS)

LONG_SUITES += test-course
test-course:
	@for test in $(LONG_TESTS); do $(MAKE) $$test || exit; done
