// Runs kernels. The program passes the arguments one by one, and then names the kernel.
#include <stdlib.h>
#include <string.h>

#include "device.h"

// What is needed of SPIR-V's binary form. The capabilities come first, straight after the header.
enum { HEADER_WORDS = 5, DECLARES_CAPABILITY = 2 << 16 | 17 };
enum {
  FLOAT64 = 10,
  INT16 = 22,
  INT8 = 39,
  STORAGE_16_BITS = 4433,
  STORAGE_8_BITS = 4448,
};

typedef struct Kernel {
  const uint32_t *code;
  VkPipeline pipeline;
  struct Kernel *next;
} Kernel;

static Kernel *kernels;
static VkPipelineLayout layout;
static GpuBlock *control;
static unsigned char arguments[GPU_MOST_ARGUMENT_BYTES];
static size_t argument_bytes = GPU_OWN_ARGUMENTS;

bool gpu_is_passing(void) { return argument_bytes > GPU_OWN_ARGUMENTS; }

// Hosts and devices are little-endian, so a narrow argument is the first bytes of a word.
void clef_gpu_pass(uint64_t word, uint64_t size) {
  memcpy(arguments + argument_bytes, &word, size);
  argument_bytes += size;
}

void clef_gpu_pass_memory(GpuBlock *const *held) {
  clef_gpu_pass(*held ? (*held)->address : 0, sizeof(uint64_t));
}

static const char *missing_feature(uint32_t capability) {
  switch (capability) {
  case FLOAT64:
    return gpu.features.features.shaderFloat64 ? NULL : "shaderFloat64";
  case INT16:
    return gpu.features.features.shaderInt16 ? NULL : "shaderInt16";
  case INT8:
    return gpu.features12.shaderInt8 ? NULL : "shaderInt8";
  case STORAGE_16_BITS:
    return gpu.features11.storageBuffer16BitAccess ? NULL : "storageBuffer16BitAccess";
  case STORAGE_8_BITS:
    return gpu.features12.storageBuffer8BitAccess ? NULL : "storageBuffer8BitAccess";
  default:
    return NULL;
  }
}

static void check_needs(const uint32_t *code, int64_t group_size, int64_t shared_bytes) {
  const char *name = gpu.properties.properties.deviceName;
  const VkPhysicalDeviceLimits *limits = &gpu.properties.properties.limits;
  for (const uint32_t *word = code + HEADER_WORDS; word[0] == DECLARES_CAPABILITY; word += 2) {
    if (missing_feature(word[1])) {
      gpu_fail("this kernel needs the feature %s, which the GPU `%s` lacks", missing_feature(word[1]), name);
    }
  }
  if (group_size > limits->maxComputeWorkGroupInvocations ||
      group_size > limits->maxComputeWorkGroupSize[0]) {
    gpu_fail("this kernel has groups of %d threads, which is too many for the GPU `%s`", (int)group_size,
             name);
  }
  if (shared_bytes > limits->maxComputeSharedMemorySize) {
    gpu_fail("this kernel needs %d bytes of Shared memory, and the GPU `%s` has %u", (int)shared_bytes, name,
             limits->maxComputeSharedMemorySize);
  }
}

static void prepare(void) {
  VkPushConstantRange pushed = {.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = GPU_PUSHED_BYTES};
  VkPipelineLayoutCreateInfo request = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &pushed};
  gpu_check(gpu_vk.CreatePipelineLayout(gpu.device, &request, NULL, &layout), "make a pipeline layout");
  // No buffer has this size, so this is not a spare block that an argument still points at.
  control = gpu_new_block(GPU_SPILL_OFFSET + GPU_MOST_ARGUMENT_BYTES, true);
  memset(control->view, 0, GPU_SPILL_OFFSET);
  memcpy(arguments + GPU_CONTROL_ARGUMENT, &control->address, sizeof control->address);
}

VkPipeline gpu_compile(const uint32_t *code, size_t code_bytes, VkPipelineLayout pipeline_layout) {
  VkShaderModuleCreateInfo module = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code_bytes, .pCode = code};
  VkComputePipelineCreateInfo request = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = "main"},
      .layout = pipeline_layout};
  VkPipeline pipeline;
  gpu_check(gpu_vk.CreateShaderModule(gpu.device, &module, NULL, &request.stage.module), "load a kernel");
  gpu_check(gpu_vk.CreateComputePipelines(gpu.device, VK_NULL_HANDLE, 1, &request, NULL, &pipeline),
            "compile a kernel");
  gpu_vk.DestroyShaderModule(gpu.device, request.stage.module, NULL);
  return pipeline;
}

// The code is one of the program's constants, so its address names the kernel.
static VkPipeline pipeline_for(const uint32_t *code, size_t code_bytes) {
  Kernel *kernel = kernels;
  while (kernel && kernel->code != code) {
    kernel = kernel->next;
  }
  if (!kernel) {
    kernel = malloc(sizeof *kernel);
    if (!kernel) {
      gpu_fail("out of memory");
    }
    *kernel = (Kernel){code, gpu_compile(code, code_bytes, layout), kernels};
    kernels = kernel;
  }
  return kernel->pipeline;
}

static void dispatch(VkPipeline pipeline, uint32_t groups) {
  if (argument_bytes > GPU_PUSHED_BYTES) {
    gpu_vk.CmdUpdateBuffer(gpu_next_command(), control->buffer, GPU_SPILL_OFFSET,
                           argument_bytes - GPU_PUSHED_BYTES, arguments + GPU_PUSHED_BYTES);
  }
  VkCommandBuffer commands = gpu_next_command();
  gpu_vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  uint32_t most = gpu.properties.properties.limits.maxComputeWorkGroupCount[0];
  for (uint32_t first = 0; first < groups;) {
    uint32_t count = groups - first < most ? groups - first : most;
    memcpy(arguments + GPU_FIRST_GROUP_ARGUMENT, &first, sizeof first);
    gpu_vk.CmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, GPU_PUSHED_BYTES, arguments);
    gpu_vk.CmdDispatch(commands, count, 1, 1);
    first += count;
  }
}

static const char *after(const char *text) { return text + strlen(text) + 1; }

static bool is_set(size_t offset) { return ((const uint64_t *)control->view)[offset / GPU_FLAG_BYTES] != 0; }

// `stops` has a place and a message for each, all ending in NUL. A later stop may be only an effect of an
// earlier.
static void report_stop(const char *stops) {
  clef_gpu_wait();
  if (is_set(GPU_CUT_OFFSET)) {
    gpu_fail("the device `%s` cut a loop of this kernel short; it allows a thread 65,535 turns in all",
             gpu.properties.properties.deviceName);
  }
  for (size_t offset = GPU_STOPS_OFFSET; stops[0]; offset += GPU_FLAG_BYTES) {
    if (is_set(offset)) {
      clef_fail(stops, after(stops));
    }
    stops = after(after(stops));
  }
}

// The host waits for a kernel that may stop, so that the program goes no further if it does.
// In software, any kernel may.
void clef_gpu_run(const char *place, const uint32_t *code, int64_t code_bytes, const char *stops,
                  int64_t group_size, int64_t shared_bytes, int64_t groups) {
  gpu_open(place);
  if (!control) {
    prepare();
  }
  check_needs(code, group_size, shared_bytes);
  dispatch(pipeline_for(code, (size_t)code_bytes), (uint32_t)groups);
  argument_bytes = GPU_OWN_ARGUMENTS;
  if (stops[0] || gpu.properties.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
    report_stop(stops);
  }
  gpu_trim();
}
