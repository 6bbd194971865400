#include "platform_file.h"

#include "paths.h"

enum { LONGEST_CACHE_LINE = 4096 };

static const char *text_or(const Toml *string, const char *otherwise) {
  return string ? string->text->text : otherwise;
}

static int choice_or(const Manifest *file, const Toml *table, const char *key, const char *const *choices,
                     int otherwise) {
  const Toml *name = manifest_string(file, table, key);
  int choice = name ? manifest_choice(file, name, key, choices) : otherwise;
  return choice < 0 ? otherwise : choice;
}

static void read_identity(const Manifest *file, Platform *platform) {
  const Toml *root = file->root;
  platform->name = text_or(manifest_string(file, root, "name"), path_stem(file->context, file->path));
  platform->description = text_or(manifest_string(file, root, "description"), "");
  const PgList *aliases = manifest_strings(file, root, "aliases");
  for (int64_t i = 0; i < aliases->count; i++) {
    const Toml *alias = aliases->items[i].pointer;
    platform->aliases = pg_list_append(file->context, platform->aliases, pg_pointer(alias->text));
  }
  const Toml *target = manifest_require(file, root, "target", "a platform");
  platform->file = pg_locate(&file->context->diagnostics, root->position).file;
  platform->position = (target ? target : root)->position;
  platform->target = (PlatformTarget)choice_or(file, root, "target", platform_target_names, PLATFORM_CPU);
  platform->is_default = manifest_flag(file, root, "default", false);
  platform->has_heap = manifest_flag(file, root, "heap", platform->target == PLATFORM_CPU);
}

static void read_cache_line(const Manifest *file, Platform *platform) {
  const Toml *written = toml_find(file->context, file->root, "cache_line");
  platform->cache_line = manifest_integer(file, written, "`cache_line`", 0, LONGEST_CACHE_LINE);
  if (platform->cache_line & (platform->cache_line - 1)) {
    manifest_error(file, written, "`cache_line` must be a power of two");
  }
}

static void check_overlap(const Manifest *file, const Platform *platform, const MemorySpace *space,
                          const Toml *written) {
  for (int64_t i = 0; space->origin != UNPLACED && i < platform->spaces->count; i++) {
    const MemorySpace *other = platform->spaces->items[i].pointer;
    if (other->origin != UNPLACED && other->origin - space->origin < space->size &&
        space->origin - other->origin < other->size) {
      manifest_error(file, written, "the memory space `%s` overlaps `%s`", space->name, other->name);
    }
  }
}

static void read_space(const Manifest *file, Platform *platform, const char *name, const Toml *table) {
  PgContext *context = file->context;
  manifest_allow_keys(file, table, WORDS("origin", "size", "access"));
  const Toml *origin = toml_find(context, table, "origin");
  const Toml *size = origin ? manifest_require(file, table, "size", "a memory space with an origin")
                            : toml_find(context, table, "size");
  MemorySpace *space = pg_allocate(&context->arena, sizeof *space);
  *space =
      (MemorySpace){name, origin ? manifest_integer(file, origin, "`origin`", 0, INT64_MAX) : UNPLACED,
                    manifest_integer(file, size, "`size`", 1, INT64_MAX),
                    (MemoryAccess)choice_or(file, table, "access", memory_access_names, 0), table->position};
  int bits = platform_width(platform, "Pointer");
  if (origin && bits > 0 && bits < 63 && space->size > ((int64_t)1 << bits) - space->origin) {
    manifest_error(file, origin, "the memory space `%s` ends beyond what a %d-bit pointer reaches", name,
                   bits);
  }
  check_overlap(file, platform, space, origin);
  platform->spaces = pg_list_append(context, platform->spaces, pg_pointer(space));
}

static void read_pin(const Manifest *file, Platform *platform, const char *name, const Toml *table) {
  manifest_allow_keys(file, table, WORDS("location", "direction", "standard"));
  manifest_require(file, table, "location", "a pin");
  manifest_require(file, table, "direction", "a pin");
  const Toml *location = manifest_string(file, table, "location");
  Pin *pin = pg_allocate(&file->context->arena, sizeof *pin);
  *pin = (Pin){name, text_or(location, ""), text_or(manifest_string(file, table, "standard"), ""),
               (PinDirection)choice_or(file, table, "direction", pin_direction_names, 0), table->position};
  for (int64_t i = 0; location && i < platform->pins->count; i++) {
    const Pin *other = platform->pins->items[i].pointer;
    if (strcmp(other->location, pin->location) == 0) {
      manifest_error(file, location, "the pin `%s` is at %s already", other->name, pin->location);
    }
  }
  platform->pins = pg_list_append(file->context, platform->pins, pg_pointer(pin));
}

typedef void EntryReader(const Manifest *file, Platform *platform, const char *name, const Toml *table);

static void read_each(const Manifest *file, Platform *platform, const char *section, EntryReader *read) {
  const Toml *table = manifest_table(file, section);
  for (size_t i = 0; table && i < table->entries->count; i++) {
    const char *name = toml_key_at(table, i);
    const Toml *entry = manifest_field(file, table, name, TOML_TABLE);
    if (entry) {
      read(file, platform, name, entry);
    }
  }
}

static void read_clock(const Manifest *file, Platform *platform) {
  const Toml *clock = manifest_table(file, "clock");
  manifest_allow_keys(file, clock, WORDS("mhz", "pin"));
  platform->clock_mhz = manifest_positive(file, toml_find(file->context, clock, "mhz"), "`mhz`");
  const Toml *pin = manifest_string(file, clock, "pin");
  platform->clock_pin = pin ? platform_pin(platform, pin->text->text) : NULL;
  if (pin && (!platform->clock_pin || platform->clock_pin->direction != PIN_IN)) {
    manifest_error(file, pin, "there is no input `%s` under [pins]", pin->text->text);
  }
}

static const PgString *setting_text(PgContext *context, const Toml *value) {
  if (value->kind == TOML_INTEGER) {
    return pg_string_of_integer(context, toml_integer(context, value));
  }
  return value->kind == TOML_ARRAY ? pg_string(context, "") : value->text;
}

static void read_settings(const Manifest *file, Platform *platform, const char *key, const Toml *value) {
  PgContext *context = file->context;
  if (value->kind == TOML_TABLE) {
    for (size_t i = 0; i < value->entries->count; i++) {
      read_settings(file, platform, pg_format(&context->arena, "%s.%s", key, toml_key_at(value, i)),
                    value->entries->entries[i].value.pointer);
    }
    return;
  }
  Setting *setting = pg_allocate(&context->arena, sizeof *setting);
  *setting = (Setting){key, setting_text(context, value)->text, toml_number(context, value), &pg_empty_list,
                       value->position};
  for (int64_t i = 0; i < value->items->count; i++) {
    const Toml *item = value->items->items[i].pointer;
    if (item->kind >= TOML_ARRAY) {
      manifest_error(file, item, "an item of `%s` cannot be %s", key, toml_describe(item->kind));
    } else {
      setting->items = pg_list_append(context, setting->items, pg_pointer(setting_text(context, item)));
    }
  }
  platform->settings = pg_list_append(context, platform->settings, pg_pointer(setting));
}

static void read_back_end(const Manifest *file, Platform *platform, const char *name,
                          const char *const *keys) {
  const Toml *table = manifest_table(file, name);
  if (table) {
    manifest_allow_keys(file, table, keys);
    read_settings(file, platform, name, table);
  }
}

const Platform *describe_platform(const Manifest *file) {
  PgContext *context = file->context;
  size_t earlier_errors = context->diagnostics.error_count;
  const PgList *none = &pg_empty_list;
  Platform *platform = pg_allocate(&context->arena, sizeof *platform);
  *platform = (Platform){.aliases = none,
                         .widths = none,
                         .integers = none,
                         .reals = none,
                         .spaces = none,
                         .pins = none,
                         .settings = none};
  manifest_allow_keys(file, file->root,
                      WORDS("format", "extends", "name", "description", "aliases", "target", "default",
                            "heap", "cache_line", "widths", "integers", "reals", "memory", "clock", "pins",
                            "cpu", "gpu", "fpga"));
  read_identity(file, platform);
  read_cache_line(file, platform);
  read_number_formats(file, platform);
  read_each(file, platform, "memory", read_space);
  read_each(file, platform, "pins", read_pin);
  read_clock(file, platform);
  read_back_end(file, platform, "cpu",
                WORDS("triple", "processor", "features", "static", "includes", "libraries", "packages",
                      "runner", "stack_size", "console"));
  read_back_end(file, platform, "gpu", WORDS("group_size", "chip", "ptx"));
  read_back_end(file, platform, "fpga",
                WORDS("family", "device", "package", "part", "baud", "lut_inputs", "lut_ps", "register_ps",
                      "carry_ps", "multiplier_ps", "memory_ps"));
  if (platform->target <= PLATFORM_MCU && context->diagnostics.error_count == earlier_errors) {
    check_processor(file, platform);
  }
  return context->diagnostics.error_count == earlier_errors ? platform : NULL;
}
