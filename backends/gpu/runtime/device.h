// The Vulkan device that a program's kernels run on. It is opened on first use.
#ifndef CLEF_GPU_DEVICE_H
#define CLEF_GPU_DEVICE_H

#define VK_NO_PROTOTYPES
#include <stdbool.h>
#include <vulkan/vulkan.h>

#include "arguments.h"

// The loader is opened by name, so that a machine without it gets a message.
// clang-format off
#define GPU_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateMemory) X(BeginCommandBuffer) X(BindBufferMemory) \
  X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch) X(CmdPipelineBarrier) X(CmdPushConstants) \
  X(CmdUpdateBuffer) X(CreateBuffer) X(CreateCommandPool) X(CreateComputePipelines) X(CreateDevice) \
  X(CreatePipelineLayout) X(CreateShaderModule) X(DestroyBuffer) X(DestroyShaderModule) \
  X(EndCommandBuffer) X(EnumeratePhysicalDevices) X(FreeMemory) X(GetBufferDeviceAddress) \
  X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetPhysicalDeviceFeatures2) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties2) \
  X(GetPhysicalDeviceQueueFamilyProperties) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle)
// clang-format on

typedef struct GpuFunctions {
#define GPU_MEMBER(name) PFN_vk##name name;
  GPU_FUNCTIONS(GPU_MEMBER)
#undef GPU_MEMBER
} GpuFunctions;

typedef struct GpuDevice {
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties2 properties;
  VkPhysicalDeviceVulkan11Properties properties11;
  VkPhysicalDeviceVulkan12Properties properties12;
  VkPhysicalDeviceFeatures2 features;
  VkPhysicalDeviceVulkan11Features features11;
  VkPhysicalDeviceVulkan12Features features12;
  VkDevice device;
  VkQueue queue;
  VkCommandBuffer commands;
  int command_count; // recorded, and not yet run
  const char *place; // the program's line, for messages
} GpuDevice;

// Some memory of the device.
typedef struct GpuBlock {
  void (*close)(struct GpuBlock *block); // first, where the host's run time looks for it
  VkBuffer buffer;
  VkDeviceMemory memory;
  VkDeviceAddress address;
  uint64_t size;
  void *view;               // NULL if the host cannot see it
  struct GpuBlock *staging; // while such a block is mapped
  struct GpuBlock *next;    // among the spare ones
} GpuBlock;

#pragma GCC visibility push(hidden)

// From the host's run time: flushes the output, prints `place: message` and exits with 70.
_Noreturn void clef_fail(const char *place, const char *message);

// device.c
extern GpuFunctions gpu_vk;
extern GpuDevice gpu;
void gpu_open(const char *place);
__attribute__((format(printf, 1, 2))) _Noreturn void gpu_fail(const char *format, ...);
void gpu_check(VkResult result, const char *action);

// commands.c. Commands are recorded, each after all before it, and run when a result is wanted.
void gpu_open_commands(uint32_t family);
VkCommandBuffer gpu_next_command(void);
void clef_gpu_wait(void);

// memory.c
GpuBlock *gpu_new_block(uint64_t size, bool must_be_visible);
GpuBlock *clef_gpu_allocate(const char *place, uint64_t size);
// The items are in the host's view between these two.
void *clef_gpu_map(GpuBlock *const *held, bool is_writing);
void clef_gpu_unmap(GpuBlock *const *held, bool is_writing);
// Frees the spare blocks that are too many or too large to keep.
void gpu_trim(void);

// launch.c
VkPipeline gpu_compile(const uint32_t *code, size_t code_bytes, VkPipelineLayout pipeline_layout);
// Whether a launch holds addresses that it has not recorded yet.
bool gpu_is_passing(void);

#pragma GCC visibility pop

#endif
