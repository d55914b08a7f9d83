# The strict layer, and the hooks through which it sees a sanitised program's memory accesses.
PRODUCTS += build/lib/libfenceline-strict.so build/lib/hooks.o build/lib/hooks.flags

build/lib/libfenceline-strict.so: $(filter-out %/hooks.o,$(call objects,grader/strict)) $(LAYER_BASE)
	$(LINK_LAYER)

# With no debug information, the hooks are never taken for the line at fault.
build/obj/grader/strict/hooks.o: override CFLAGS += -O2 -g0 -fno-builtin -fno-sanitize=all \
                                                    -fno-omit-frame-pointer -U_FORTIFY_SOURCE
build/lib/hooks.o: build/obj/grader/strict/hooks.o
	@mkdir -p $(@D); cp $< $@

# A response file for gcc. Whatever hooks.o wraps, the linker is told to wrap.
build/lib/hooks.flags: build/lib/hooks.o
	@{ echo --param=asan-instrumentation-with-call-threshold=0 -fno-builtin -U_FORTIFY_SOURCE; \
	   echo -Wl,--export-dynamic-symbol=fenceline_hooks; \
	   nm $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p'; } > $@
