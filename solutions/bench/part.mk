# `make bench-summit DEVICE=gpu` measures the tuned solutions. DEVICE is as for --device.
SUMMIT_BENCHES := $(patsubst solutions/%/summit,build/bench/%,$(wildcard solutions/*/summit))

BENCHES += bench-summit

bench-summit: $(SUMMIT_BENCHES) build/lib/fenceline-devices
	@for bench in $(SUMMIT_BENCHES); do \
	    LD_LIBRARY_PATH=$(dir $(LOADER))$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH} \
	    $$bench $(if $(DEVICE),'$(DEVICE)') || exit; done

$(SUMMIT_BENCHES): build/bench/%: $(call objects,solutions/bench) build/obj/labs/%/judge.o \
                                  build/obj/solutions/%/summit/host.o $(GRADER)
	$(LINK) -lclblast -lOpenCL $(GRADER_LIBS)

build/obj/solutions/bench/main.o tidy/solutions/bench/main.c: | build/packages/bench
build/obj/solutions/%/summit/host.o: INCLUDES += -iquote labs/$(word 2,$(subst /, ,$<))
