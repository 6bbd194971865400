# The lemmas and the Rocq library go inside clefc.
$(BUILD)/objects/passes/contracts/embedded.o: $(wildcard proofs/lemmas/*.smt2 proofs/rocq/*.v)

# Many more random claims than `make test` tries, and the share of the true ones that are proved.
.PHONY: test-tiers
test-tiers: $(CLEFC)
	tests/random_claims.py
