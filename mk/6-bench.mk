# The measurements of docs/performance.md. Run them on an idle machine. BENCH_FLAGS goes to bench/compare.
.PHONY: bench bench-styles bench-algebra bench-compile

bench: $(CLEFC)
	@tools/packages install bench
	bench/compare --clefc $(CLEFC) $(BENCH_FLAGS) $(dir $(wildcard bench/*/*.clef))
	@$(MAKE) bench-gpu

bench-styles: $(CLEFC)
	@tools/packages install bench
	bench/compare --clefc $(CLEFC) $(BENCH_FLAGS) bench/styles

bench-algebra: $(CLEFC)
	@tools/packages install bench
	bench/compare --clefc $(CLEFC) --max-worst 1.2 $(BENCH_FLAGS) bench/algebra

bench-compile: release
	bench/compile_times.py --clefc $(BUILD)/release/bin/clefc
