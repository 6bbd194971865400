# passgen's certifier and prover, and the mutation test of the rules.
PROVER_OBJECTS := $(call objects_of,$(wildcard tools/passgen/*/*.c))
$(PROVER_OBJECTS): private INCLUDES := -Itools/passgen
$(PROVER_OBJECTS): CFLAGS += -O2
$(PASSGEN): $(PROVER_OBJECTS)
$(PASSGEN): private LDFLAGS += -lz3

.PHONY: mutants
mutants: all
	@tests/mutate.py
