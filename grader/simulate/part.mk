# The layer that sends kernels to the simulator.
PRODUCTS += build/lib/libfenceline-simulate.so

build/lib/libfenceline-simulate.so: $(call objects,grader/simulate) \
        $(addprefix build/obj/grader/simulator/,door.o parameter.o pixel.o) $(LAYER_BASE)
	$(LINK_LAYER)
