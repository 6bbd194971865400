# `make bench-editor` times the language server, and watches its memory.
.PHONY: bench-editor
bench-editor: $(CLEFC)
	tests/editor_bench.py
