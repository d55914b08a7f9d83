PRODUCTS += build/lib/fenceline-baseline

build/lib/fenceline-baseline: build/obj/kernels/baseline/host.o build/lib/libcommon.a $(LOADER)
	$(LINK) $(LOADER) -ldl
