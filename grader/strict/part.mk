# The strict layer, and the hooks through which it sees a sanitised program's memory accesses.
PRODUCTS += build/lib/libfenceline-strict.so build/lib/hooks.o build/lib/hooks.flags

STRICT_OBJECTS := $(filter-out %/hooks.o,$(call objects,grader/strict))

build/lib/libfenceline-strict.so: $(STRICT_OBJECTS) $(LAYER_BASE)
	$(LINK_LAYER)

# With no debug information, the hooks are never taken for the line at fault.
build/obj/grader/strict/hooks.o: override CFLAGS += -O2 -g0 -fno-builtin -fno-sanitize=all \
                                                    -fno-omit-frame-pointer -U_FORTIFY_SOURCE
build/lib/hooks.o: build/obj/grader/strict/hooks.o
	@mkdir -p $(@D); cp $< $@

# A response file for gcc. Whatever hooks.o wraps, the linker is told to wrap.
build/lib/hooks.flags: build/lib/hooks.o
	@{ echo --param=asan-instrumentation-with-call-threshold=0 -fno-builtin -U_FORTIFY_SOURCE; \
	   echo -fenable-tree-tsan0 --param=tsan-instrument-func-entry-exit=0; \
	   echo -Wl,--export-dynamic-symbol=fenceline_hooks; \
	   nm $< | sed -n 's/.* T __wrap_/-Wl,--wrap=/p'; } > $@

UNIT_TESTS += $(addprefix build/test/strict/,ranges spans order lab)

build/test/strict/%: build/obj/grader/strict/%_test.o $(STRICT_OBJECTS) $(LAYER_BASE)
	$(LINK) -lcunit $(BASE_LIBS)

build/test/strict/lab: $(addprefix build/obj/grader/strict/,lab_test.o testing/lab.o) $(BASE)
	$(LINK) -lcunit -lOpenCL $(BASE_LIBS)

BENCHES += bench-strict

# GLib's own allocator would keep freed memory out of the figures.
bench-strict: build/test/strict/bench build/lib/libfenceline-strict.so
	@G_SLICE=always-malloc $<

build/test/strict/bench: build/obj/grader/strict/testing/bench.o
	$(LINK) $(BASE_LIBS)
