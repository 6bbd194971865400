# The example compilers, each built from its .def, its C files and the framework alone.
define example
$(BUILD)/examples/$(1)/$(1).mk: examples/$(1)/$(1).def $(PASSGEN)
	$$(call quietly,passgen) $(PASSGEN) -o $$(@D) $$<
include $(BUILD)/examples/$(1)/$(1).mk

$(1)_OBJECTS := $$(call objects_of,$$(wildcard examples/$(1)/*.c) $$($(1)_SOURCES))
$$($(1)_OBJECTS): INCLUDES := -I$(BUILD)/examples/$(1)
$(BUILD)/bin/$(1): $$($(1)_OBJECTS) $(FRAMEWORK)
	$$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $$^ -o $$@
all: $(BUILD)/bin/$(1)
endef

$(foreach name,calc lambda,$(eval $(call example,$(name))))
