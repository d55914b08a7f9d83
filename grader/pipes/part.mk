# The pipes layer, with kernels/pipes.cl inside it.
PIPES_LAYER := build/lib/libfenceline-pipes.so
PRODUCTS += $(PIPES_LAYER)

$(PIPES_LAYER): $(call objects,grader/pipes) $(LAYER_BASE)
	$(LINK_LAYER)

build/obj/grader/pipes/source.o: kernels/pipes.cl grader/pipes/ring.h

PIPES_RIG := build/obj/grader/pipes/testing/rig.o $(BASE)
PIPES_REWRITER := $(addprefix build/obj/grader/pipes/,rewrite.o source.o tokens.o)
UNIT_TESTS += $(addprefix build/test/pipes/,rewrite engine host ring model)

build/test/pipes/%: build/obj/grader/pipes/%_test.o $(PIPES_RIG) | $(PIPES_LAYER)
	$(LINK) -lcunit -lOpenCL $(BASE_LIBS)

build/test/pipes/rewrite: build/obj/grader/pipes/rewrite_test.o $(PIPES_REWRITER) $(BASE)
	$(LINK) -lcunit $(BASE_LIBS)

build/test/pipes/engine: build/obj/grader/pipes/engine_test.o $(PIPES_REWRITER) $(ENGINE) $(BASE)
	$(LINK) -lcunit $(ENGINE_LIBS)

# The simulator's pipes must pass the driver's test, and the other way round.
SUITES += pipes-crossed

pipes-crossed: build/test/pipes/model build/test/pipes/unusual all
	@build/fenceline check build/test/pipes/model
	@OPENCL_LAYERS=$(PIPES_LAYER) build/test/pipes/unusual

build/test/pipes/unusual: build/obj/grader/pipes/tests/unusual.o $(BASE)
	$(LINK) -lOpenCL

LONG_SUITES += pipes-long

pipes-long: build/test/pipes/model all
	@PIPES_PROGRAMS=40 $<

BENCHES += bench-pipes

bench-pipes: build/test/pipes/bench $(PIPES_LAYER)
	@$<

build/test/pipes/bench: build/obj/grader/pipes/testing/bench.o $(PIPES_RIG)
	$(LINK) -lOpenCL $(BASE_LIBS)
