# `make lint`, and `make format` to mend what the formatter objects to.
LINTED_FOLDERS := $(wildcard common grader kernels labs solutions book)
find_code = $(shell find $(LINTED_FOLDERS) -type f \( $(patsubst %,-name '*.%' -o,$1) -false \))

# Skeletons are made from the solutions, and take their layout from them.
FORMATTED = $(filter-out labs/%/host.c labs/%/kernel.cl,$(call find_code,c h cl cpp))
FILES := $(filter-out labs/%/host.c,$(call find_code,c))

.PHONY: lint format tidy lint-format lint-shell
lint: lint-format lint-shell tidy ## check the layout of the code, and run the linters

lint-format: | build/packages/lint
	@clang-format --dry-run --Werror $(FORMATTED)

format: | build/packages/lint ## lay the code out as `make lint` wants it
	@clang-format -i $(FORMATTED)

lint-shell: | build/packages/lint
	@shellcheck .ci/run $(call find_code,sh)

tidy: $(addprefix tidy/,$(FILES))

# A solution finds its problem.h in its lab's folder.
tidy/%.c: | build/packages/build build/packages/test build/packages/lint
	@clang-tidy --quiet $*.c -- $(C_DIALECT) $(INCLUDES) $(TIDY_FLAGS) \
	    -iquote $(subst solutions,labs,$(*D:/summit=)) 2>&1 | { ! grep -v ' warnings\? generated.$$'; }
