# The process that runs kernels on the engine, and what it shares with the simulate layer.
PRODUCTS += build/lib/fenceline-simulator

build/lib/fenceline-simulator: $(call objects,grader/simulator) $(ENGINE) $(BASE)
	$(LINK) $(ENGINE_LIBS) $(BASE_LIBS)

UNIT_TESTS += build/test/simulator/request build/test/simulator/service

build/test/simulator/%: build/obj/grader/simulator/%_test.o build/obj/grader/simulator/testing/rig.o \
        $(addprefix build/obj/grader/simulator/,door.o options.o parameter.o pixel.o request.o) $(BASE)
	$(LINK) -lcunit $(BASE_LIBS)
