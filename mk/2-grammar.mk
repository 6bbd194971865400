# Lemon reads one file, so the parts of Clef's grammar are joined.
GRAMMAR := $(BUILD)/passes/parse/grammar

$(GRAMMAR).c $(GRAMMAR).h &: $(sort $(wildcard passes/parse/grammar/*.y))
	$(call quietly,lemon) cat $^ >$(GRAMMAR).y && lemon $(GRAMMAR).y && touch $(GRAMMAR).h
