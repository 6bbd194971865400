# `make` builds build/bin/passgen and build/bin/clefc. README.md lists the other targets.
MAKEFLAGS += $(if $(filter 0,$(MAKELEVEL)),--jobs=$(shell nproc)) --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all demo test lint format clean dist

VERSION := $(shell sed -n 's/.*PASSGEN_VERSION "\(.*\)"/\1/p' framework/include/passgen/version.h)
LLVM_VERSION := 22
CC := clang-$(LLVM_VERSION)
BUILD := build
OPTIMISE := -O1 -g
CFLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Werror $(OPTIMISE) -Iframework/include $(INCLUDES)
LDFLAGS := -fuse-ld=lld -pthread

# `make V=1` shows the commands.
quietly = $(if $(V),,@printf '  %-7s %s\n' $(1) $@;) mkdir -p $(@D);
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(patsubst $(BUILD)/%,%,$(1)))

all:

# These goals need nothing built first. Most install what is missing, and then run make again.
INSTALLING_GOALS := demo test lint format clean dist

demo:
	@tools/packages install build
	@$(MAKE) run-demo

test:
	@tools/packages install build test
	@$(MAKE) run-tests

lint format:
	@tools/packages install build lint
	@$(MAKE) run-$@

clean:
	rm -rf $(BUILD) $(filter-out gen/README.md,$(wildcard gen/*))

# The files that git tracks. In an unpacked tarball, all but what .gitignore lists.
IGNORED := -path ./build -o -path './gen/*' ! -name README.md -o -name targets -o -name __pycache__ -o -name .ruff_cache
dist:
	@mkdir -p $(BUILD)
	@if [ -e .git ]; then git ls-files -z; else find . \( $(IGNORED) \) -prune -o ! -type d -printf '%P\0'; fi | \
	  tar --null --files-from=- --owner=0 --group=0 --transform='s|^|clefc-$(VERSION)/|S' \
	    -czf $(BUILD)/clefc-$(VERSION).tar.gz
	@echo $(BUILD)/clefc-$(VERSION).tar.gz

ifneq ($(filter-out $(INSTALLING_GOALS),$(or $(MAKECMDGOALS),all)),)
MISSING := $(shell tools/packages missing build)
ifneq ($(MISSING),)
$(error These Debian packages are missing: $(MISSING). `make demo` installs them)
endif
include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
endif
