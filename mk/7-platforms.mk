# The run time's source goes inside clefc too, and clang compiles it for other processors when they are asked for.
$(BUILD)/runtime-sources.bin: $(sort $(wildcard $(RUNTIME)/*.[ch] $(RUNTIME)/*/*.[ch]))
	$(call quietly,embed) for file in $^; do printf '%s\0' $$file; cat $$file; printf '\0'; done >$@; printf '\0' >>$@
$(BUILD)/objects/backends/cpu/embedded.o: $(BUILD)/runtime-sources.bin

BOARD_MACROS := -DCONSOLE_DATA=4U -DCONSOLE_STATUS=8U -DCONSOLE_BUSY=1U -DCONSOLE_READY=2U -DCONSOLE_SETUP=4,1 -DCLOCK_HZ=8ULL
$(BUILD)/tidy/$(RUNTIME)/freestanding/%.ok: private CFLAGS += --target=thumbv7em-none-eabihf -ffreestanding $(BOARD_MACROS)

# Every program of the conformance suite, under qemu.
.PHONY: test-aarch64 test-riscv64
test-aarch64 test-riscv64: test-%: $(CLEFC)
	tests/conformance.py tests/conformance/run tests/conformance/clef --flags='--platform $*-linux' --runner qemu-$*
