# What the grader's parts share.
BASE := build/lib/libbase.a build/lib/libcommon.a

# A layer is  build/lib/libfenceline-NAME.so: its objects $(LAYER_BASE)  with the recipe $(LINK_LAYER).
LAYER_BASE := build/obj/grader/base/layer.o $(BASE)
LINK_LAYER = $(LINK) -shared -Wl,-soname,$(@F),--version-script=grader/base/layer.exports,-z,defs \
             -Wl,-z,nodelete $(BASE_LIBS)

UNIT_TESTS += build/test/layer

build/test/layer: build/obj/grader/base/layer_test.o $(BASE)
	$(LINK) -lcunit $(BASE_LIBS)

build/lib/libbase.a: $(filter-out %/layer.o,$(call objects,grader/base))
	@mkdir -p $(@D); rm -f $@; $(AR) rcs $@ $^
