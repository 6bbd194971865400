# The checks of circuits that take too long for `make test`. SEEDS is the first seed and the count.
SEEDS := 100 200
.PHONY: area random-designs
area: $(CLEFC)
	@tools/packages install test
	tests/area.py

random-designs: $(CLEFC)
	@tools/packages install test
	tests/random_designs.py $(SEEDS)
