// The one list of commands. Running them together saves a wait for each kernel.
#include "device.h"

enum { MOST_COMMANDS = 256 };

void gpu_open_commands(uint32_t family) {
  VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                  .queueFamilyIndex = family};
  VkCommandBufferAllocateInfo list = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                      .commandBufferCount = 1};
  gpu_check(gpu_vk.CreateCommandPool(gpu.device, &pool, NULL, &list.commandPool), "make a command pool");
  gpu_check(gpu_vk.AllocateCommandBuffers(gpu.device, &list, &gpu.commands), "make a command buffer");
}

static void wait_for_earlier(VkPipelineStageFlags stages, VkAccessFlags accesses) {
  VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                             .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
                             .dstAccessMask = accesses};
  gpu_vk.CmdPipelineBarrier(gpu.commands,
                            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, stages, 0,
                            1, &barrier, 0, NULL, 0, NULL);
}

VkCommandBuffer gpu_next_command(void) {
  if (gpu.command_count == MOST_COMMANDS) {
    clef_gpu_wait();
  }
  if (gpu.command_count++ == 0) {
    VkCommandBufferBeginInfo start = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    gpu_check(gpu_vk.BeginCommandBuffer(gpu.commands, &start), "take commands");
  }
  wait_for_earlier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
  return gpu.commands;
}

void clef_gpu_wait(void) {
  if (gpu.command_count == 0) {
    return;
  }
  gpu.command_count = 0;
  wait_for_earlier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  gpu_check(gpu_vk.EndCommandBuffer(gpu.commands), "take commands");
  VkSubmitInfo work = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &gpu.commands};
  gpu_check(gpu_vk.QueueSubmit(gpu.queue, 1, &work, VK_NULL_HANDLE), "start a kernel");
  gpu_check(gpu_vk.QueueWaitIdle(gpu.queue), "finish a kernel");
}
