# `make fuzz` runs each parser under libFuzzer, and `make sanitize` the tests. Both use ASan and UBSan.
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_TARGETS := clef def ir toml
FUZZ_SECONDS := 600
.PHONY: fuzz sanitize

fuzz: gen/passes.mk
	@tools/packages install sanitizers
	@$(MAKE) BUILD=$(BUILD)/fuzz OPTIMISE='$(SANITIZERS) -fsanitize=fuzzer-no-link' PASSGEN=$(PASSGEN) \
	  --old-file=$(PASSGEN) $(FUZZ_TARGETS:%=run-fuzz-%)

FUZZ_OBJECTS := $(call objects_of,$(wildcard tests/fuzz/*.c))
$(FUZZ_OBJECTS): private INCLUDES := -I. -Igen
TEXT_C := tools/clefc/text_file.c tools/clefc/unicode.c
$(BUILD)/fuzzers/clef: $(call objects_of,$(filter-out tools/preparse/%,$(PREPARSE_C)) $(TEXT_C))
$(BUILD)/fuzzers/def: $(filter-out %/main.o,$(PASSGEN_OBJECTS)) $(PROVER_OBJECTS)
$(BUILD)/fuzzers/ir: $(LANGUAGE_OBJECTS)
$(BUILD)/fuzzers/toml: $(call objects_of,$(wildcard tools/clefc/toml*.c) $(TEXT_C))
$(BUILD)/fuzzers/%: $(BUILD)/objects/tests/fuzz/%.o $(FRAMEWORK)
	$(call quietly,link) $(CC) $(OPTIMISE) -fsanitize=fuzzer $(LDFLAGS) $(filter %.o,$^) $(FRAMEWORK) -lz3 -o $@

clef_SEEDS = $(shell find tests/conformance tests/programs -name '*.clef' -size -8)
def_SEEDS = $(wildcard tests/passgen/*.def tests/passgen/faults/*.def examples/*/*.def)
ir_SEEDS = $(shell find passes backends -name '*.ir')
toml_SEEDS = $(shell find backends tests -name '*.toml' -o -name '*.fidproj')

# What a run finds worth keeping stays in its corpus for the next. A failing input is saved beside that.
run-fuzz-%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/corpus/$* && cp -n $($*_SEEDS) $(BUILD)/corpus/$* 2>/dev/null; \
	  $< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -close_fd_mask=2 -verbosity=0 \
	  -print_final_stats=1 -artifact_prefix=$(BUILD)/corpus/$*- $(BUILD)/corpus/$*

# A report is kept in a file, so that it counts even where a test expects a failure. WORDS picks tests.
REPORTS := $(abspath $(BUILD)/sanitized/reports)
sanitize: all
	@tools/packages install build test sanitizers
	@$(MAKE) BUILD=$(BUILD)/sanitized OPTIMISE='$(SANITIZERS)' --old-file=gen/passes.mk all
	@rm -rf $(REPORTS) && mkdir $(REPORTS)
	@CLEF_BUILD=$(BUILD)/sanitized CLEF_PATIENCE=10 UBSAN_OPTIONS=print_stacktrace=1:log_path=$(REPORTS)/report \
	  ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:log_path=$(REPORTS)/report tests/run.py $(WORDS)
	@! find $(REPORTS) -type f | grep .
