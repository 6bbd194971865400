# The small compilers: each is a folder with a .def of the folder's name, built on the framework alone.
define small_compiler
$(BUILD)/$(1)/$(2).mk: $(1)/$(2).def $(PASSGEN)
	$$(call quietly,passgen) $(PASSGEN) -o $$(@D) $$<
include $(BUILD)/$(1)/$(2).mk

$(2)_OBJECTS := $$(call objects_of,$$(wildcard $(1)/*.c) $$($(2)_SOURCES))
$$($(2)_OBJECTS): private INCLUDES := -I$(BUILD)/$(1)
$(3)/$(2): $$($(2)_OBJECTS) $(FRAMEWORK)
	$$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $$^ -o $$@
all: $(3)/$(2)
endef

$(eval $(call small_compiler,examples/calc,calc,$(BUILD)/bin))
$(eval $(call small_compiler,examples/lambda,lambda,$(BUILD)/bin))
$(eval $(call small_compiler,tests/passgen/driver,driver,$(BUILD)/tests))
