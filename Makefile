# Builds build/fenceline and, in build/lib/, what it runs. `make help` lists the targets.
# Each folder adds its own rules in a part.mk, through the variables and functions below.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory -j$(shell nproc)

ifeq ($(origin CC),default)
CC := gcc
endif
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wwrite-strings -Wundef -Werror
C_DIALECT := -std=c11 -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=300 -Wstrict-prototypes \
             -Wmissing-prototypes
# Expanded late and once: the packages may be installed by this very run.
LIBRARY_INCLUDES = $(eval LIBRARY_INCLUDES := $(patsubst -I%,-isystem %, \
                   $(shell pkg-config --cflags-only-I glib-2.0 libxml-2.0)))$(LIBRARY_INCLUDES)
INCLUDES = -Icommon -Igrader $(LIBRARY_INCLUDES)
BASE_LIBS := -lglib-2.0 -ljansson -lm -ldl -pthread
LINK = @echo "  link $@"; mkdir -p $(@D); $(CC) $(LDFLAGS) -Wl,--as-needed -o $@ $(filter %.o %.a,$^)

# $(call sources,DIR...) is the folders' C files less their tests; $(call objects,DIR...) likewise.
sources = $(filter-out %_test.c,$(wildcard $(addsuffix /*.c,$1)))
objects = $(patsubst %.c,build/obj/%.o,$(call sources,$1))

PRODUCTS :=   # what `make` builds
UNIT_TESTS := # CUnit programs, build/test/..., run from the top folder
SUITES :=     # further targets of `make test`
LONG_SUITES :=
BENCHES :=

include $(wildcard common/part.mk grader/part.mk grader/*/part.mk kernels/*/part.mk kernels/part.mk book/part.mk \
                   solutions/bench/part.mk)
include grader/scripts/lint.mk grader/scripts/install.mk
-include $(shell find build/obj -name '*.d' 2>/dev/null)

.PHONY: all start test test-long bench clean help $(SUITES) $(LONG_SUITES) $(BENCHES)

all: $(PRODUCTS) ## build build/fenceline

start: all ## set up, build, and grade the first unfinished lab
	@build/fenceline next || [ $$? -eq 1 ]

test: $(addprefix run/,$(UNIT_TESTS)) $(SUITES) ## run the tests

# Made one by one: these take the whole machine, or measure it.
test-long: all ## run the long tests
	@for suite in $(LONG_SUITES); do $(MAKE) $$suite || exit; done

bench: all ## measure speed
	@for bench in $(BENCHES); do $(MAKE) $$bench || exit; done

clean: ## remove build/
	rm -rf build

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 12

run/%: % all | build/packages/test
	@$<

# build/packages/GROUP records that the packages of one group in packages.txt are installed.
build/packages/%: grader/scripts/packages.txt
	@flock Makefile sh grader/scripts/install-packages.sh $*
	@mkdir -p $(@D) && touch $@

build/obj/%_test.o: %_test.c | build/packages/build build/packages/test
	$(COMPILE)

build/obj/%.o: %.c | build/packages/build
	$(COMPILE)

COMPILE = @echo "  cc   $<"; mkdir -p $(@D); \
          $(CC) $(C_DIALECT) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -fPIC -MMD -MP -c $< -o $@
