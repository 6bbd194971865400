# `make test` runs a sample of the formats and the algebras. This runs them all.
.PHONY: test-reals
test-reals: $(CLEFC)
	CLEF_EVERY_FORMAT=1 tests/run.py real_ grades:
