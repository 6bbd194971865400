# `make bench-gpu` times five kernels against GLSL. GPU_BENCH_FLAGS goes to compare.py.
GPU_BENCH := backends/gpu/bench
GPU_BENCH_BUILD := $(BUILD)/gpu-bench
GPU_SHADERS := $(patsubst %,$(GPU_BENCH_BUILD)/%.spv,saxpy dot sum scan_blocks scan_runs stencil matrix)
GLSLANG = glslangValidator --quiet --target-env vulkan1.2

$(GPU_BENCH_BUILD)/%.spv: $(GPU_BENCH)/%.comp $(GPU_BENCH)/common.glsl
	$(call quietly,glsl) $(GLSLANG) -DPRODUCTS $< -o $@
$(GPU_BENCH_BUILD)/sum.spv: $(GPU_BENCH)/dot.comp $(GPU_BENCH)/common.glsl
	$(call quietly,glsl) $(GLSLANG) $< -o $@
$(GPU_BENCH_BUILD)/reference: $(GPU_BENCH)/reference.c $(BUILD)/gpu-runtime.o
	$(call quietly,link) $(CC) $(CFLAGS) $^ -lvulkan -o $@
$(GPU_BENCH_BUILD)/clef: $(GPU_BENCH)/kernels.clef $(CLEFC)
	$(call quietly,clefc) $(CLEFC) build $< -o $@

.PHONY: bench-gpu run-bench-gpu
bench-gpu:
	@tools/packages install bench
	@$(MAKE) run-bench-gpu

run-bench-gpu: $(GPU_SHADERS) $(GPU_BENCH_BUILD)/reference $(GPU_BENCH_BUILD)/clef
	$(GPU_BENCH)/compare.py $(GPU_BENCH_BUILD) $(GPU_BENCH_FLAGS)
