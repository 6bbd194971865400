# `make bench` times each program of bench/ against C and OCaml. BENCH_FLAGS goes to bench/compare.
.PHONY: bench
bench: $(CLEFC)
	@tools/packages install bench
	bench/compare --clefc $(CLEFC) $(BENCH_FLAGS) bench
