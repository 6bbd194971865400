#include "platform.h"

#include "passes/parse/inputs.h"

const char *const platform_target_names[] = {"cpu", "mcu", "gpu", "fpga", NULL};
const char *const real_family_names[] = {"binary", "posit", "fixed", NULL};
const char *const memory_access_names[] = {"ReadWrite", "ReadOnly", "WriteOnly", NULL};
const char *const pin_direction_names[] = {"in", "out", NULL};

const Platform *platform_of(const PgContext *context) { return ((const Inputs *)context->user)->platform; }

void platform_set(PgContext *context, const Platform *platform) {
  ((Inputs *)context->user)->platform = platform;
}

// Each kind of entry starts with its name.
static const void *entry_named(const PgList *entries, const char *name) {
  for (int64_t i = 0; i < entries->count; i++) {
    if (strcmp(*(const char *const *)entries->items[i].pointer, name) == 0) {
      return entries->items[i].pointer;
    }
  }
  return NULL;
}

int platform_width(const Platform *platform, const char *name) {
  const NamedWidth *width = entry_named(platform->widths, name);
  return width ? width->bits : 0;
}

const MemorySpace *platform_space(const Platform *platform, const char *name) {
  return entry_named(platform->spaces, name);
}

const Pin *platform_pin(const Platform *platform, const char *name) {
  return entry_named(platform->pins, name);
}

const Setting *platform_setting(const Platform *platform, const char *key) {
  return entry_named(platform->settings, key);
}

const char *platform_text(const Platform *platform, const char *key, const char *otherwise) {
  const Setting *setting = platform_setting(platform, key);
  return setting ? setting->text : otherwise;
}

bool platform_flag(const Platform *platform, const char *key, bool otherwise) {
  const Setting *setting = platform_setting(platform, key);
  return setting ? setting->number != 0 : otherwise;
}
