# The layer that sends kernels to the simulator.
PRODUCTS += build/lib/libfenceline-simulate.so

build/lib/libfenceline-simulate.so: $(call objects,grader/simulate) \
        $(addprefix build/obj/grader/simulator/,door.o parameter.o pixel.o) $(LAYER_BASE)
	$(LINK_LAYER)

UNIT_TESTS += build/test/simulate/layer

build/test/simulate/layer: build/obj/grader/simulate/layer_test.o \
        build/obj/grader/simulator/testing/rig.o $(BASE)
	$(LINK) -lcunit -lOpenCL $(BASE_LIBS)
