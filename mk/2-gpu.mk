# The GPU's run-time library, which clefc embeds.
GPU_RUNTIME_OBJECTS := $(call objects_of,$(wildcard backends/gpu/runtime/*.c))
$(GPU_RUNTIME_OBJECTS): private override OPTIMISE := -O2 -fPIE -ffunction-sections -fdata-sections

$(BUILD)/gpu-runtime.o: $(GPU_RUNTIME_OBJECTS)
	$(call quietly,link) $(CC) -fuse-ld=lld -Wl,--build-id=none -r $^ -o $@

$(BUILD)/objects/backends/gpu/embedded.o: $(BUILD)/gpu-runtime.o
LLVM_LIBRARIES += -lMLIRCAPIGPU

.PHONY: test-gpu
test-gpu: $(CLEFC)
	tests/conformance.py tests/gpu --flags='-O2 --verify-each' \
	  --runner='env VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation'
