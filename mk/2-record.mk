# The record's hashes. Nettle is linked in, so that a build without a record does not load it.
$(CLEFC): private LDFLAGS += -l:libnettle.a
