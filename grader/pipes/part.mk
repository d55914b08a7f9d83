# The pipes layer, with kernels/pipes.cl inside it.
PIPES_LAYER := build/lib/libfenceline-pipes.so
PRODUCTS += $(PIPES_LAYER)

$(PIPES_LAYER): $(call objects,grader/pipes) $(LAYER_BASE)
	$(LINK_LAYER)

build/obj/grader/pipes/source.o: kernels/pipes.cl grader/pipes/ring.h

PIPES_RIG := build/obj/grader/pipes/testing/rig.o $(BASE)
UNIT_TESTS += $(addprefix build/test/pipes/,rewrite host ring model)

build/test/pipes/%: build/obj/grader/pipes/%_test.o $(PIPES_RIG) | $(PIPES_LAYER)
	$(LINK) -lcunit -lOpenCL $(BASE_LIBS)

build/test/pipes/rewrite: build/obj/grader/pipes/rewrite_test.o $(addprefix build/obj/grader/pipes/, \
                          rewrite.o source.o tokens.o) $(BASE)
	$(LINK) -lcunit $(BASE_LIBS)

BENCHES += bench-pipes

bench-pipes: build/test/pipes/bench $(PIPES_LAYER)
	@$<

build/test/pipes/bench: build/obj/grader/pipes/testing/bench.o $(PIPES_RIG)
	$(LINK) -lOpenCL $(BASE_LIBS)
