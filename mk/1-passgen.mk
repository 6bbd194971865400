# The rules for C, the framework, and passgen.
PASSGEN := $(BUILD)/bin/passgen
FRAMEWORK := $(BUILD)/lib/libpassgen.a
all: $(PASSGEN) $(FRAMEWORK)

$(BUILD)/objects/%.o: %.c
	$(call quietly,cc) $(CC) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/objects/%.o: $(BUILD)/%.c
	$(call quietly,cc) $(CC) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.c: %.re
	$(call quietly,re2c) re2c -W -Wno-nondeterministic-tags -Werror --no-generation-date $< -o $@

# Lemon's own template leaves some parameters and variables unused, and traces each step unless told not to.
$(BUILD)/objects/%/grammar.o: CFLAGS += -DNDEBUG
$(BUILD)/objects/%/grammar.o: CFLAGS += -Wno-unused-parameter -Wno-unused-variable -Wno-unused-but-set-variable
$(BUILD)/%.c $(BUILD)/%.h: %.y
	$(call quietly,lemon) lemon -d$(@D) $< && touch $(BUILD)/$*.h

$(BUILD)/objects/framework/%.o: CFLAGS += -O2
$(BUILD)/objects/framework/explore/assets.o: $(wildcard framework/explore/*.html framework/explore/*.css framework/explore/*.js)
$(FRAMEWORK): $(call objects_of,$(wildcard framework/*.c framework/*/*.c)) $(BUILD)/objects/framework/explore/assets.o
	$(call quietly,ar) rm -f $@ && $(AR) rcs $@ $^

PASSGEN_OBJECTS := $(call objects_of,$(wildcard tools/passgen/*.c) tools/passgen/lexer.c tools/passgen/grammar.c)
$(PASSGEN_OBJECTS): private INCLUDES := -Itools/passgen -I$(BUILD)/tools/passgen
$(call objects_of,tools/passgen/lexer.c tools/passgen/load.c): $(BUILD)/tools/passgen/grammar.h

$(PASSGEN): $(PASSGEN_OBJECTS) $(FRAMEWORK)
	$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $^ -o $@
