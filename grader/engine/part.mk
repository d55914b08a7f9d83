# The kernel checks and cost counters. A program links  $(ENGINE) $(BASE)  with  $(ENGINE_LIBS).
ENGINE := build/lib/libengine.a

# The LLVM that Oclgrind was built with. Expanded late and once: this run may be installing it.
OCLGRIND_LLVM = $(shell ldd "$$($(CC) -print-file-name=liboclgrind.so)" | \
                sed -n 's/.*libLLVM[-.so]*\([0-9][0-9]*\).*/\1/p' | head -n 1)
LLVM_CONFIG ?= $(eval LLVM_CONFIG := $(firstword \
               $(shell command -v llvm-config-$(OCLGRIND_LLVM)) llvm-config))$(LLVM_CONFIG)
ENGINE_INCLUDES = $(eval ENGINE_INCLUDES := -isystem \
                  $(shell $(LLVM_CONFIG) --includedir))$(ENGINE_INCLUDES)
ENGINE_LIBS = -loclgrind $(shell $(LLVM_CONFIG) --ldflags --link-shared --libs) -lstdc++ $(BASE_LIBS)
CXX_DIALECT := -std=c++17 -fno-rtti -fno-access-control -DNDEBUG

$(ENGINE): $(call objects,grader/engine) build/obj/grader/engine/oclgrind.o
	@mkdir -p $(@D); rm -f $@; $(AR) rcs $@ $^

# What LLVM 13 and 14 offer for reading constants, later ones deprecate.
build/obj/grader/engine/%.o: CPPFLAGS += $(ENGINE_INCLUDES) -Wno-deprecated-declarations

build/obj/%.o: %.cpp | build/packages/build
	@echo "  c++  $<"; mkdir -p $(@D); \
	$(CXX) $(CXX_DIALECT) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -fPIC -MMD -MP -c $< -o $@

UNIT_TESTS += $(addprefix build/test/engine/,engine cost races)

build/test/engine/%: build/obj/grader/engine/%_test.o build/obj/grader/engine/testing/trial.o \
        $(ENGINE) $(BASE)
	$(LINK) -lcunit $(ENGINE_LIBS)
TIDY_FLAGS += $(ENGINE_INCLUDES)
