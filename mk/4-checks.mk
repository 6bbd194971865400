# The tests and the linters. The Makefile's `test`, `lint` and `format` install what these need.
.PHONY: run-tests run-lint run-format

# Loading LLVM would be most of each small compilation, so the tests use the same objects with LLVM inside.
STATIC_CLEFC := $(BUILD)/tests/clefc
$(STATIC_CLEFC): $(CLEFC)
	$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $(CLEFC_PARTS) $(STATIC_LLVM_LIBRARIES) $(OTHER_LIBRARIES) -o $@

run-tests: all $(STATIC_CLEFC)
	@CLEFC=$(abspath $(STATIC_CLEFC)) tests/run.py

# `make test` checks every program for leaks, and only a sample under valgrind.
.PHONY: test-valgrind
test-valgrind: $(STATIC_CLEFC)
	@tools/packages install test
	@CLEFC=$(abspath $(STATIC_CLEFC)) tests/leaks.py

# SEEDS is the first seed and how many.
SEEDS := 0 1000
.PHONY: test-differential test-fsharp
test-differential: $(STATIC_CLEFC)
	@CLEFC=$(abspath $(STATIC_CLEFC)) tests/differential.py $(SEEDS)

# What Debian does not package comes from conda-forge, unless it is installed already: (program, package).
define install_from_conda
@command -v micromamba >/dev/null || { echo 'this needs $(1), or micromamba to install it'; exit 1; }
micromamba create --yes --quiet --prefix $(abspath $(BUILD)/$(1)) --channel conda-forge $(2)
endef

DOTNET := $(or $(shell command -v dotnet),$(abspath $(BUILD))/dotnet/lib/dotnet/dotnet)
$(abspath $(BUILD))/dotnet/lib/dotnet/dotnet:
	$(call install_from_conda,dotnet,dotnet-sdk)

test-fsharp: $(STATIC_CLEFC) $(DOTNET)
	@CLEFC=$(abspath $(STATIC_CLEFC)) PATH="$(dir $(DOTNET)):$$PATH" tests/against_fsharp.py $(SEEDS)

PROJECT_C := $(shell find framework tools passes backends examples tests -name '*.[ch]')
PROJECT_DEF := passes.def $(shell find ir-languages passes backends proofs examples -name '*.def')
PROJECT_PYTHON := $(shell find . -name '*.py' -not -path './$(BUILD)/*') bench/compare examples/filter/compare

RUFF := $(or $(shell command -v ruff),$(BUILD)/ruff/bin/ruff)
$(BUILD)/ruff/bin/ruff:
	$(call install_from_conda,ruff,ruff)

# A file's own folder, its parent and the one that is generated for it come first on its include path.
TIDY_FLAGS = $(CFLAGS) $(LINK_FACTS) -I$(<D) -I$(<D)/.. -I$(BUILD)/$(<D) -I. -Igen -isystem $(LLVM_PREFIX)/include
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(PROJECT_C)) | all
	$(call quietly,tidy) clang-tidy-$(LLVM_VERSION) --quiet $< -- $(TIDY_FLAGS) 2>/dev/null && touch $@

# With -Wall -Wextra -Werror, the build itself is the type check.
run-lint: all $(RUFF) $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(PROJECT_C)))
	@clang-format-$(LLVM_VERSION) --dry-run --Werror $(PROJECT_C)
	@$(RUFF) check --quiet $(PROJECT_PYTHON)
	@! LC_ALL=C.UTF-8 grep -nP '^.{121}' $(PROJECT_DEF) || { echo 'these lines are over 120 columns'; exit 1; }
	@echo 'lint: no findings'

run-format: $(RUFF)
	@clang-format-$(LLVM_VERSION) -i $(PROJECT_C)
	@$(RUFF) check --quiet --fix $(PROJECT_PYTHON)
