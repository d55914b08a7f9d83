# The figures of book/manual/measurements.md. LABS="1 15" chooses labs; see main.c for the rest.
GRADER_BENCHES := bench-loop bench-class bench-fairness bench-limits
BENCHES += $(GRADER_BENCHES)

$(GRADER_BENCHES): bench-%: build/test/bench all
	@$< $* $(LABS) $(if $(DEVICE),--device '$(DEVICE)') $(if $(COUNT),--count $(COUNT)) \
	    $(if $(REPEATS),--repeats $(REPEATS))

build/test/bench: $(call objects,grader/bench) build/lib/libgrader.a $(BASE)
	$(LINK) '-Wl,--export-dynamic-symbol=judge_*' $(GRADER_LIBS)
