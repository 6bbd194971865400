// Buffers. A block that the program releases can serve again at once, since commands run in order.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "device.h"

enum { MOST_SPARE_BLOCKS = 16, MOST_SPARE_BYTES = 1 << 27, NO_TYPE = -1 };

static GpuBlock *spares; // the latest first

static void destroy(GpuBlock *block) {
  clef_gpu_wait();
  gpu_vk.DestroyBuffer(gpu.device, block->buffer, NULL);
  gpu_vk.FreeMemory(gpu.device, block->memory, NULL);
  free(block);
}

static void keep_spares(int most_blocks) {
  uint64_t bytes = 0;
  int count = 0;
  for (GpuBlock **link = &spares; *link;) {
    GpuBlock *block = *link;
    if (count < most_blocks && bytes + block->size <= MOST_SPARE_BYTES) {
      count++;
      bytes += block->size;
      link = &block->next;
    } else {
      *link = block->next;
      destroy(block);
    }
  }
}

void gpu_trim(void) { keep_spares(MOST_SPARE_BLOCKS); }

static void release(GpuBlock *block) {
  block->next = spares;
  spares = block;
  if (!gpu_is_passing()) {
    gpu_trim();
  }
}

static GpuBlock *take_spare(uint64_t size, bool must_be_visible) {
  for (GpuBlock **link = &spares; *link; link = &(*link)->next) {
    GpuBlock *block = *link;
    if (block->size == size && (block->view != NULL) == must_be_visible) {
      *link = block->next;
      return block;
    }
  }
  return NULL;
}

static int memory_type(uint32_t allowed, VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties memory;
  gpu_vk.GetPhysicalDeviceMemoryProperties(gpu.physical, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
    if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & wanted) == wanted) {
      return (int)i;
    }
  }
  return NO_TYPE;
}

static void give_memory(GpuBlock *block, bool must_be_visible) {
  VkMemoryRequirements needs;
  gpu_vk.GetBufferMemoryRequirements(gpu.device, block->buffer, &needs);
  VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  int best = memory_type(needs.memoryTypeBits, must_be_visible ? visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  VkMemoryAllocateFlagsInfo addressable = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo request = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &addressable,
      .allocationSize = needs.size,
      .memoryTypeIndex = (uint32_t)(best == NO_TYPE ? memory_type(needs.memoryTypeBits, visible) : best)};
  VkResult result = gpu_vk.AllocateMemory(gpu.device, &request, NULL, &block->memory);
  if (result != VK_SUCCESS) {
    keep_spares(0);
    result = gpu_vk.AllocateMemory(gpu.device, &request, NULL, &block->memory);
  }
  gpu_check(result, "allocate a buffer");
  gpu_check(gpu_vk.BindBufferMemory(gpu.device, block->buffer, block->memory, 0), "allocate a buffer");
}

GpuBlock *gpu_new_block(uint64_t size, bool must_be_visible) {
  GpuBlock *block = take_spare(size, must_be_visible);
  if (block) {
    return block;
  }
  if (size > gpu.properties11.maxMemoryAllocationSize) {
    gpu_fail("this buffer needs %" PRIu64 " bytes, and one on `%s` can have %" PRIu64, size,
             gpu.properties.properties.deviceName, gpu.properties11.maxMemoryAllocationSize);
  }
  block = malloc(sizeof *block);
  if (!block) {
    gpu_fail("out of memory");
  }
  *block = (GpuBlock){.close = release, .size = size};
  VkBufferCreateInfo request = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = size,
                                .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                         VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  gpu_check(gpu_vk.CreateBuffer(gpu.device, &request, NULL, &block->buffer), "make a buffer");
  give_memory(block, must_be_visible);
  VkBufferDeviceAddressInfo which = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                     .buffer = block->buffer};
  block->address = gpu_vk.GetBufferDeviceAddress(gpu.device, &which);
  if (must_be_visible) {
    gpu_check(gpu_vk.MapMemory(gpu.device, block->memory, 0, VK_WHOLE_SIZE, 0, &block->view), "map a buffer");
  }
  return block;
}

// A separate card's own memory is much the quicker, and is reached by copying. CLEF_GPU_MEMORY=staged does so
// anywhere.
static bool shares_memory_with_host(void) {
  const char *choice = getenv("CLEF_GPU_MEMORY");
  return gpu.properties.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU &&
         !(choice && strcmp(choice, "staged") == 0);
}

GpuBlock *clef_gpu_allocate(const char *place, uint64_t size) {
  gpu_open(place);
  return gpu_new_block(size > 0 ? size : 1, shares_memory_with_host());
}

static void copy(const GpuBlock *source, const GpuBlock *target) {
  gpu_vk.CmdCopyBuffer(gpu_next_command(), source->buffer, target->buffer, 1,
                       &(VkBufferCopy){.size = source->size});
}

// A zeroed buffer has no block, and no items.
void *clef_gpu_map(GpuBlock *const *held, bool is_writing) {
  GpuBlock *block = *held;
  if (!block) {
    return NULL;
  }
  block->staging = block->view ? NULL : gpu_new_block(block->size, true);
  if (block->staging && !is_writing) {
    copy(block, block->staging);
  }
  clef_gpu_wait();
  return (block->staging ? block->staging : block)->view;
}

void clef_gpu_unmap(GpuBlock *const *held, bool is_writing) {
  GpuBlock *block = *held;
  if (!block || !block->staging) {
    return;
  }
  if (is_writing) {
    copy(block->staging, block);
  }
  release(block->staging);
}
