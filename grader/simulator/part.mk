# The process that runs kernels on the engine, and what it shares with the simulate layer.
PRODUCTS += $(if $(ENGINE),build/lib/fenceline-simulator)

build/lib/fenceline-simulator: $(call objects,grader/simulator) $(ENGINE) $(BASE)
	$(LINK) $(ENGINE_LIBS) $(BASE_LIBS)
