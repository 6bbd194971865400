# The tests and the linters. The Makefile's `test`, `lint` and `format` install what these need.
.PHONY: run-tests run-lint run-format

run-tests: all
	@tests/run.py

PROJECT_C = $(shell find framework tools passes backends examples tests proofs -name '*.[ch]' 2>/dev/null)

run-format:
	clang-format-$(LLVM_VERSION) -i $(PROJECT_C)
