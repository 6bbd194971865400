// Runs the GLSL shaders as kernels.clef runs its kernels. It shares Clef's run time for the device, its
// memory and its command list, so only the shaders and their descriptors differ.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vulkan/vulkan.h> // with its prototypes, for the descriptors

#include "../runtime/device.h"

enum { BINDINGS = 4, MOST_STEPS = 32, MOST_CODE_WORDS = 1 << 14, BLOCK = 2048, RUNS = 64, TILE = 16 };

typedef struct Step {
  VkPipeline pipeline;
  VkDescriptorSet buffers;
  uint32_t arguments[2], across, down;
} Step;

static VkDescriptorSetLayout bindings;
static VkPipelineLayout layout;
static VkDescriptorPool pool;
static Step steps[MOST_STEPS];
static int step_count;

void clef_fail(const char *place, const char *message) {
  fprintf(stderr, "%s: %s\n", place, message);
  exit(1);
}

static uint32_t read_number(void) {
  char line[32];
  return fgets(line, sizeof line, stdin) ? (uint32_t)strtoul(line, NULL, 10) : 0;
}

static uint32_t parts_of(uint32_t size, uint32_t count) { return (count + size - 1) / size; }

static void make_layout(void) {
  VkDescriptorSetLayoutBinding each[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++) {
    each[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                             VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                         .bindingCount = BINDINGS,
                                         .pBindings = each};
  gpu_check(vkCreateDescriptorSetLayout(gpu.device, &set, NULL, &bindings), "lay out descriptors");
  VkPipelineLayoutCreateInfo whole = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                      .setLayoutCount = 1,
                                      .pSetLayouts = &bindings,
                                      .pushConstantRangeCount = 1,
                                      .pPushConstantRanges =
                                          &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 8}};
  gpu_check(gpu_vk.CreatePipelineLayout(gpu.device, &whole, NULL, &layout), "lay out a pipeline");
  VkDescriptorPoolCreateInfo room = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = MOST_STEPS,
      .poolSizeCount = 1,
      .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MOST_STEPS * BINDINGS}};
  gpu_check(vkCreateDescriptorPool(gpu.device, &room, NULL, &pool), "make descriptors");
}

static VkPipeline load(const char *path) {
  static uint32_t code[MOST_CODE_WORDS];
  FILE *file = fopen(path, "rb");
  if (!file) {
    clef_fail(path, "cannot be read");
  }
  size_t size = fread(code, 1, sizeof code, file);
  fclose(file);
  return gpu_compile(code, size, layout);
}

static void add_step(const char *shader, GpuBlock *const blocks[BINDINGS], Step step) {
  VkDescriptorSetAllocateInfo request = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool,
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &bindings};
  gpu_check(vkAllocateDescriptorSets(gpu.device, &request, &step.buffers), "make descriptors");
  VkDescriptorBufferInfo buffers[BINDINGS];
  for (int i = 0; i < BINDINGS; i++) {
    buffers[i] = (VkDescriptorBufferInfo){(blocks[i] ? blocks[i] : blocks[0])->buffer, 0, VK_WHOLE_SIZE};
  }
  VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = step.buffers,
                                .descriptorCount = BINDINGS,
                                .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                .pBufferInfo = buffers};
  vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
  step.pipeline = load(shader);
  steps[step_count++] = step;
}

static void run_steps(void) {
  for (const Step *step = steps; step < steps + step_count; step++) {
    VkCommandBuffer commands = gpu_next_command();
    gpu_vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, step->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &step->buffers, 0, NULL);
    gpu_vk.CmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, 8, step->arguments);
    gpu_vk.CmdDispatch(commands, step->across, step->down, 1);
  }
  clef_gpu_wait();
}

static long long now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

// Runs the steps that have been added, and forgets them.
static void measure(const char *name, uint32_t rounds, GpuBlock *result, uint32_t count) {
  run_steps();
  double checksum = 0;
  const float *items = clef_gpu_map(&result, false);
  for (uint32_t i = 0; i < count; i++) {
    checksum += (double)items[i] * (i % 7 + 1);
  }
  clef_gpu_unmap(&result, false);
  long long best_wall = INT64_MAX;
  long long best_processor = INT64_MAX;
  for (uint32_t round = 0; round < rounds; round++) {
    long long wall = now(CLOCK_MONOTONIC);
    long long processor = now(CLOCK_PROCESS_CPUTIME_ID);
    run_steps();
    wall = now(CLOCK_MONOTONIC) - wall;
    processor = now(CLOCK_PROCESS_CPUTIME_ID) - processor;
    best_wall = wall < best_wall ? wall : best_wall;
    best_processor = processor < best_processor ? processor : best_processor;
  }
  printf("%s %.0f %lld %lld\n", name, checksum, best_wall, best_processor);
  step_count = 0;
}

static GpuBlock *floats(uint32_t count) { return clef_gpu_allocate("reference", count * sizeof(float)); }

static GpuBlock *sample(int period, uint32_t count) {
  GpuBlock *block = floats(count);
  float *items = clef_gpu_map(&block, true);
  for (uint32_t i = 0; i < count; i++) {
    items[i] = (float)((int)i % period - 1);
  }
  clef_gpu_unmap(&block, true);
  return block;
}

static GpuBlock *add_total(const char *shader, GpuBlock *first, GpuBlock *second, uint32_t count) {
  uint32_t blocks = parts_of(BLOCK, count);
  GpuBlock *totals = floats(blocks);
  add_step(shader, (GpuBlock *[BINDINGS]){first, second, totals}, (Step){.arguments = {count}, blocks, 1});
  return blocks == 1 ? totals : add_total("sum.spv", totals, NULL, blocks);
}

static GpuBlock *add_scan(GpuBlock *items, uint32_t count) {
  uint32_t blocks = parts_of(BLOCK, count);
  GpuBlock *totals = floats(blocks);
  GpuBlock *runs = floats(blocks * RUNS);
  GpuBlock *result = floats(count);
  Step step = {.arguments = {count}, blocks, 1};
  add_step("scan_blocks.spv", (GpuBlock *[BINDINGS]){items, NULL, totals, runs}, step);
  GpuBlock *scanned = blocks == 1 ? totals : add_scan(totals, blocks);
  add_step("scan_runs.spv", (GpuBlock *[BINDINGS]){items, scanned, result, runs}, step);
  return result;
}

static GpuBlock *add_tiled(const char *shader, GpuBlock *first, GpuBlock *second, uint32_t side) {
  GpuBlock *result = floats(side * side);
  uint32_t tiles = parts_of(TILE, side);
  add_step(shader, (GpuBlock *[BINDINGS]){first, second, result}, (Step){.arguments = {side}, tiles, tiles});
  return result;
}

int main(void) {
  uint32_t rounds = read_number();
  uint32_t count = read_number();
  uint32_t side = read_number();
  uint32_t order = read_number();
  GpuBlock *xs = sample(3, count);
  GpuBlock *ys = sample(5, count);
  GpuBlock *sums = floats(count);
  make_layout();
  add_step("saxpy.spv", (GpuBlock *[BINDINGS]){xs, ys, sums},
           (Step){.arguments = {count, count % 2 + 3}, parts_of(256, count), 1});
  measure("saxpy", rounds, sums, count);
  measure("dot", rounds, add_total("dot.spv", xs, ys, count), 1);
  measure("scan", rounds, add_scan(ys, count), count);
  measure("stencil", rounds, add_tiled("stencil.spv", sample(5, side * side), NULL, side), side * side);
  GpuBlock *product = add_tiled("matrix.spv", sample(3, order * order), sample(5, order * order), order);
  measure("matrix", rounds, product, order * order);
  return 0;
}
