// Stands in for libvulkan.so.1, and denies that any device has 64-bit reals.
#include <dlfcn.h>
#include <string.h>
#include <vulkan/vulkan.h>

static PFN_vkGetPhysicalDeviceFeatures2 real_features;

static void modest_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *features) {
  real_features(device, features);
  features->features.shaderFloat64 = VK_FALSE;
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *pName) {
  void *loader = dlopen("libvulkan.so", RTLD_NOW);
  PFN_vkVoidFunction found =
      ((PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr"))(instance, pName);
  if (strcmp(pName, "vkGetPhysicalDeviceFeatures2") != 0) {
    return found;
  }
  real_features = (PFN_vkGetPhysicalDeviceFeatures2)found;
  return (PFN_vkVoidFunction)modest_features;
}
