# The labs' own tests. They are made from solutions/, so they pass whatever a learner has done.
SOLVED_LABS := $(notdir $(wildcard solutions/[0-9]*))
SUITES += $(addprefix audit/,$(SOLVED_LABS))
LONG_SUITES += audit-repeated mutation

$(addprefix audit/,$(SOLVED_LABS)): audit/%: all
	@build/fenceline audit --seed 1 $*

# Every mistake is caught in 20 runs of 20.
audit-repeated: $(addprefix audit-repeated/,$(SOLVED_LABS))
audit-repeated/%: all
	@build/fenceline audit --only mistakes --repeat 20 $*

mutation: $(addprefix mutation/,$(SOLVED_LABS)) ## check that every small spoiling of a solution is noticed
mutation/%: all
	@build/fenceline audit --mutate --seed 1 $*

.PHONY: skeletons lint-skeletons
skeletons: build/fenceline
	@build/fenceline extract build/skeletons

# The skeletons in labs/ are those that the solutions give.
lint: lint-skeletons
lint-skeletons: skeletons
	@cd build/skeletons && for file in */*; do diff -u "../../labs/$$file" "$$file" || exit; done

BENCHES += bench-pairs
bench-pairs: all ## set slow and fast kernels' counters beside their times, on DEVICE
	@sh grader/labs/pairs.sh '$(or $(DEVICE),pocl)' $(SOLVED_LABS)
