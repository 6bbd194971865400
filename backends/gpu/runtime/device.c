// Chooses and opens a device. There is no other way to run a kernel, so without one the program stops.
#include "device.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 32, MOST_FAMILIES = 32, NO_FAMILY = -1 };

GpuFunctions gpu_vk;
GpuDevice gpu;

void gpu_fail(const char *format, ...) {
  char message[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  clef_fail(gpu.place, message);
}

void gpu_check(VkResult result, const char *action) {
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
    gpu_fail("the GPU is out of memory");
  }
  if (result < VK_SUCCESS) {
    gpu_fail("the GPU could not %s: Vulkan error %d", action, result);
  }
}

static VkInstance open_instance(void) {
  void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
  if (!loader) {
    gpu_fail("no GPU: the Vulkan loader, libvulkan.so.1, is not installed");
  }
  PFN_vkGetInstanceProcAddr find = (PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr");
  PFN_vkCreateInstance create = find ? (PFN_vkCreateInstance)find(NULL, "vkCreateInstance") : NULL;
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo request = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  VkInstance instance;
  if (!create || create(&request, NULL, &instance) != VK_SUCCESS) {
    gpu_fail("no GPU: Vulkan finds no driver for a device");
  }
#define GPU_FIND(name) gpu_vk.name = (PFN_vk##name)find(instance, "vk" #name);
  GPU_FUNCTIONS(GPU_FIND)
#undef GPU_FIND
  return instance;
}

// Fills in `gpu`. An older device must not be asked about what it has never heard of.
static void describe(VkPhysicalDevice physical) {
  gpu.physical = physical;
  gpu.properties = (VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  gpu_vk.GetPhysicalDeviceProperties2(physical, &gpu.properties);
  if (gpu.properties.properties.apiVersion < VK_API_VERSION_1_2) {
    return;
  }
  gpu.properties.pNext = &gpu.properties11;
  gpu.properties11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES;
  gpu.properties11.pNext = &gpu.properties12;
  gpu.properties12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
  gpu_vk.GetPhysicalDeviceProperties2(physical, &gpu.properties);
  gpu.features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  gpu.features.pNext = &gpu.features11;
  gpu.features11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
  gpu.features11.pNext = &gpu.features12;
  gpu.features12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
  gpu_vk.GetPhysicalDeviceFeatures2(physical, &gpu.features);
}

static int compute_family(void) {
  VkQueueFamilyProperties families[MOST_FAMILIES];
  uint32_t count = MOST_FAMILIES;
  gpu_vk.GetPhysicalDeviceQueueFamilyProperties(gpu.physical, &count, families);
  for (uint32_t i = 0; i < count; i++) {
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
      return (int)i;
    }
  }
  return NO_FAMILY;
}

// What the described device lacks of the things that every kernel needs, or NULL.
static const char *shortcoming(void) {
  if (gpu.properties.properties.apiVersion < VK_API_VERSION_1_2) {
    return "Vulkan 1.2";
  }
  if (!gpu.features12.bufferDeviceAddress) {
    return "the feature bufferDeviceAddress";
  }
  if (!gpu.features.features.shaderInt64) {
    return "the feature shaderInt64";
  }
  return compute_family() == NO_FAMILY ? "a compute queue" : NULL;
}

// A device that can run kernels beats one that cannot, and then real hardware beats software.
static int merit(void) {
  VkPhysicalDeviceType type = gpu.properties.properties.deviceType;
  if (shortcoming()) {
    return 1;
  }
  if (type == VK_PHYSICAL_DEVICE_TYPE_CPU) {
    return 2;
  }
  return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 4 : 3;
}

static void choose(VkInstance instance) {
  VkPhysicalDevice devices[MOST_DEVICES];
  uint32_t count = MOST_DEVICES;
  if (gpu_vk.EnumeratePhysicalDevices(instance, &count, devices) < VK_SUCCESS || count == 0) {
    gpu_fail("no GPU: Vulkan finds no device");
  }
  const char *wanted = getenv("CLEF_GPU");
  VkPhysicalDevice best = NULL;
  int best_merit = 0;
  for (uint32_t i = 0; i < count; i++) {
    describe(devices[i]);
    if ((!wanted || strstr(gpu.properties.properties.deviceName, wanted)) && merit() > best_merit) {
      best = devices[i];
      best_merit = merit();
    }
  }
  if (!best) {
    gpu_fail("no GPU: no device has `%s` in its name, as CLEF_GPU asks", wanted);
  }
  describe(best);
  if (shortcoming()) {
    gpu_fail("the GPU `%s` lacks %s", gpu.properties.properties.deviceName, shortcoming());
  }
}

// Turns on each feature that some kernel might need. A launch checks for those that its kernel does.
static void create_device(uint32_t family) {
  VkPhysicalDeviceVulkan12Features features12 = {.sType = gpu.features12.sType,
                                                 .bufferDeviceAddress = VK_TRUE,
                                                 .shaderInt8 = gpu.features12.shaderInt8,
                                                 .storageBuffer8BitAccess =
                                                     gpu.features12.storageBuffer8BitAccess};
  VkPhysicalDeviceVulkan11Features features11 = {.sType = gpu.features11.sType,
                                                 .pNext = &features12,
                                                 .storageBuffer16BitAccess =
                                                     gpu.features11.storageBuffer16BitAccess};
  VkPhysicalDeviceFeatures features = {.shaderInt64 = VK_TRUE,
                                       .shaderInt16 = gpu.features.features.shaderInt16,
                                       .shaderFloat64 = gpu.features.features.shaderFloat64};
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueFamilyIndex = family,
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo request = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features11,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .pEnabledFeatures = &features};
  gpu_check(gpu_vk.CreateDevice(gpu.physical, &request, NULL, &gpu.device), "be opened");
  gpu_vk.GetDeviceQueue(gpu.device, family, 0, &gpu.queue);
}

void gpu_open(const char *place) {
  gpu.place = place;
  if (!gpu.device) {
    choose(open_instance());
    uint32_t family = (uint32_t)compute_family();
    create_device(family);
    gpu_open_commands(family);
  }
}
