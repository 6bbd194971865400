# `make install` and `make uninstall`. clefc holds its library, run time and platforms, so it needs no other file.
PREFIX := /usr/local
prefix := $(shell realpath --canonicalize-missing --no-symlinks '$(PREFIX)')
root := $(DESTDIR)$(prefix)

INSTALLED_CLEFC := $(RELEASE_CLEFC)

# A manual's synopsis is its program's --help, so the two cannot differ.
$(BUILD)/man/clefc.1: $(INSTALLED_CLEFC)
$(BUILD)/man/passgen.1: $(PASSGEN)
$(BUILD)/man/%.1: docs/man/%.1.in
	$(call quietly,man) $(filter-out $<,$^) --help | sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/' | \
	  sed -e 's/@VERSION@/$(VERSION)/' -e '/^@HELP@$$/ { r /dev/stdin' -e 'd; }' $< >$@

.PHONY: install uninstall
install: $(INSTALLED_CLEFC) $(PASSGEN) $(FRAMEWORK) $(BUILD)/man/clefc.1 $(BUILD)/man/passgen.1
	install -D -t '$(root)/bin' $(INSTALLED_CLEFC) $(PASSGEN)
	install -D -m 644 -t '$(root)/lib' $(FRAMEWORK)
	install -D -m 644 -t '$(root)/include/passgen' framework/include/passgen/*.h
	install -D -m 644 -t '$(root)/share/man/man1' $(filter %.1,$^)
	install -d '$(root)/lib/pkgconfig' '$(root)/share/doc/clefc'
	{ echo 'prefix=$(prefix)'; sed 's/@VERSION@/$(VERSION)/' framework/passgen.pc.in; } >'$(root)/lib/pkgconfig/passgen.pc'
	cp -R README.md docs examples $(wildcard editors) '$(root)/share/doc/clefc'
	chmod -R a+rX '$(root)/share/doc/clefc' '$(root)/lib/pkgconfig/passgen.pc'

uninstall:
	cd '$(root)' && rm -f bin/clefc bin/passgen lib/libpassgen.a lib/pkgconfig/passgen.pc share/man/man1/clefc.1 \
	  share/man/man1/passgen.1 && rm -rf include/passgen share/doc/clefc
