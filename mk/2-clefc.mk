# clefc: the generated passes, the C beside them, the embedded library and run time.
CLEFC := $(BUILD)/bin/clefc
all: $(CLEFC)

LLVM_PREFIX := /usr/lib/llvm-$(LLVM_VERSION)
MLIR_C_APIS := RegisterEverything IR Func Arith ControlFlow LLVM Conversion Target SMT ExportSMTLIB
LLVM_LIBRARIES := -L$(LLVM_PREFIX)/lib -Wl,-rpath,$(LLVM_PREFIX)/lib $(MLIR_C_APIS:%=-lMLIRCAPI%) -lMLIR -lLLVM -lstdc++ -lm
OTHER_LIBRARIES := -lz3 -lgmp -ljansson -l:libnettle.a

# passgen checks the passes before it writes anything, so a wrong rule stops the build.
gen/passes.mk: passes.def $(PASSGEN)
	$(call quietly,passgen) $(PASSGEN) -o gen passes.def
include gen/passes.mk

CLEFC_C := $(wildcard tools/clefc/*.c tools/clefc/*/*.c passes/*/*.c backends/*/*.c) passes/parse/lexer.c passes/parse/grammar.c
CLEFC_OBJECTS := $(call objects_of,$(CLEFC_C) $(passes_SOURCES))
$(CLEFC_OBJECTS): private INCLUDES := -I. -Igen -Ipasses/parse -I$(BUILD)/passes/parse -isystem $(LLVM_PREFIX)/include
# The operations of each production are quick only once their loops are unrolled.
LANGUAGE_OBJECTS := $(call objects_of,$(filter-out gen/pass_% gen/passes.c,$(passes_SOURCES)))
$(LANGUAGE_OBJECTS): private CFLAGS += -O2
$(call objects_of,$(wildcard passes/parse/*.c) passes/parse/lexer.c): $(BUILD)/passes/parse/grammar.h

# Executables are linked as the C compiler would link them.
LINK_FACTS = -DLIBC_DIRECTORY='"$(realpath $(dir $(shell $(CC) -print-file-name=crti.o)))"' \
  -DLIBGCC_DIRECTORY='"$(realpath $(dir $(shell $(CC) -print-file-name=crtbeginS.o)))"' \
  -DDYNAMIC_LINKER='$(shell $(CC) -\#\#\# -x c /dev/null 2>&1 | sed -n 's/.*"-dynamic-linker" \("[^"]*"\).*/\1/p')'
$(call objects_of,backends/cpu/link.c backends/cpu/link_imports.c): private CFLAGS += $(LINK_FACTS)

RUNTIME := backends/cpu/runtime
RUNTIME_OBJECTS := $(call objects_of,$(filter-out %/inline.c,$(wildcard $(RUNTIME)/*.c)))
$(RUNTIME_OBJECTS) $(BUILD)/inline.bc: private override OPTIMISE := -O2 -fPIE -ffunction-sections -fdata-sections

# A build ID here would become that of every program, and perf would take one for another.
$(BUILD)/runtime.o: $(RUNTIME_OBJECTS)
	$(call quietly,link) $(CC) -fuse-ld=lld -Wl,--build-id=none -r $^ -o $@

$(BUILD)/inline.bc: $(RUNTIME)/inline.c $(RUNTIME)/object.h
	$(call quietly,cc) $(CC) $(CFLAGS) -emit-llvm -c $< -o $@

# The library's files are compiled in the order of their names.
$(BUILD)/library.bin: $(sort $(wildcard library/*.clef)) library
$(BUILD)/platforms.bin: $(sort $(wildcard backends/*/platforms/*.toml)) $(wildcard backends/*/platforms)
$(BUILD)/library.bin $(BUILD)/platforms.bin:
	$(call quietly,embed) for file in $(filter %.clef %.toml,$^); do printf '%s\0' $$file; cat $$file; printf '\0'; done >$@

PREPARSE_C := tools/preparse/main.c $(filter passes/parse/%,$(CLEFC_C)) gen/Syntax.c gen/passes.annotations.c
$(call objects_of,tools/preparse/main.c): private INCLUDES := -I. -Igen
$(BUILD)/preparse: $(call objects_of,$(PREPARSE_C)) $(FRAMEWORK)
	$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $^ -o $@
$(BUILD)/library.image: $(BUILD)/preparse $(BUILD)/library.bin
	$(call quietly,parse) $< $@ $(sort $(wildcard library/*.clef))

$(BUILD)/objects/%.o: %.S
	$(call quietly,as) $(CC) -Wa,-I$(BUILD) -c $< -o $@
$(BUILD)/objects/backends/cpu/embedded.o: $(BUILD)/runtime.o $(BUILD)/inline.bc
$(BUILD)/objects/tools/clefc/library.o: $(BUILD)/library.bin $(BUILD)/library.image $(BUILD)/platforms.bin

EMBEDDED_OBJECTS := $(patsubst %.S,$(BUILD)/objects/%.o,$(wildcard tools/clefc/*.S passes/*/*.S backends/*/*.S))
CLEFC_PARTS := $(CLEFC_OBJECTS) $(EMBEDDED_OBJECTS) $(FRAMEWORK)
$(CLEFC): $(CLEFC_PARTS)
	$(call quietly,link) $(CC) $(OPTIMISE) $(LDFLAGS) $^ $(LLVM_LIBRARIES) $(OTHER_LIBRARIES) -o $@

# Loading LLVM's shared libraries is most of a small compilation, so a release has what it needs inside.
STATIC_LLVM_LIBRARIES = -no-pie -Wl,--gc-sections -s $(wildcard $(LLVM_PREFIX)/lib/libMLIR*.a $(LLVM_PREFIX)/lib/libLLVM*.a) \
  -lstdc++ -lm -lz -lzstd

RELEASE_CLEFC := $(BUILD)/release/bin/clefc
.PHONY: release
$(RELEASE_CLEFC): release ;
release: gen/passes.mk
	@$(MAKE) BUILD=$(BUILD)/release OPTIMISE='-O2 -flto=thin' PASSGEN=$(PASSGEN) --old-file=$(PASSGEN) \
	  LLVM_LIBRARIES='$$(STATIC_LLVM_LIBRARIES)' $(RELEASE_CLEFC)

.PHONY: run-demo
run-demo: $(CLEFC)
	$(CLEFC) run examples/orbit.clef
