// What the file of a platform that runs machine code must say.
#include "paths.h"
#include "platform_file.h"

static void check_register(const Manifest *file, const Toml *value, const char *subject) {
  manifest_integer(file, value, subject, 0, UINT32_MAX);
}

static void check_console(const Manifest *file, const Toml *console) {
  const char *const *keys = WORDS("setup", "data", "status", "busy", "ready");
  manifest_allow_keys(file, console, keys);
  manifest_require(file, console, "data", "a console");
  for (keys++; *keys; keys++) {
    check_register(file, toml_find(file->context, console, *keys),
                   pg_format(&file->context->arena, "`%s`", *keys));
  }
  if (toml_find(file->context, console, "busy") || toml_find(file->context, console, "ready")) {
    manifest_require(file, console, "status", "a console with `busy` or `ready` bits");
  }
  const Toml *setup = manifest_field(file, console, "setup", TOML_ARRAY);
  for (int64_t i = 0; setup && i < setup->items->count; i++) {
    check_register(file, setup->items->items[i].pointer, "an item of `setup`");
  }
  if (setup && setup->items->count % 2 != 0) {
    manifest_error(file, setup, "`setup` must give a value after each address");
  }
}

static void check_widths(const Manifest *file, const Platform *platform) {
  const Toml *widths = toml_find(file->context, file->root, "widths");
  for (const char *const *name = WORDS("Pointer", "Register"); *name; name++) {
    const Toml *written = toml_find(file->context, widths, *name);
    int bits = platform_width(platform, *name);
    if (bits != 32 && bits != 64) {
      manifest_error(file, written ? written : toml_find(file->context, file->root, "target"),
                     "a processor needs `%s` under [widths] to be 32 or 64", *name);
    }
  }
}

static void check_microcontroller(const Manifest *file, const Platform *platform, const Toml *cpu) {
  PgContext *context = file->context;
  for (const char *const *name = WORDS("Flash", "Sram"); *name; name++) {
    const MemorySpace *space = platform_space(platform, *name);
    if (!space || space->origin == UNPLACED) {
      manifest_error(file, toml_find(context, file->root, "target"),
                     "a microcontroller needs [memory.%s], with its origin and size", *name);
    }
  }
  const MemorySpace *sram = platform_space(platform, "Sram");
  manifest_integer(file, toml_find(context, cpu, "stack_size"), "`stack_size`", 256,
                   sram ? sram->size : INT32_MAX);
  const Toml *triple = toml_find(context, cpu, "triple");
  if (strncmp(triple->text->text, "thumb", strlen("thumb")) != 0) {
    manifest_error(file, triple,
                   "clefc has start-up code only for Cortex-M, whose triples start with `thumb`");
  }
  const Toml *console = manifest_field(file, cpu, "console", TOML_TABLE);
  if (console) {
    check_console(file, console);
  }
}

void check_processor(const Manifest *file, const Platform *platform) {
  PgContext *context = file->context;
  check_widths(file, platform);
  const Toml *cpu = toml_find(context, file->root, "cpu");
  if (!toml_find(context, cpu, "triple")) {
    manifest_error(file, cpu ? cpu : toml_find(context, file->root, "target"),
                   "a processor needs `triple` under [cpu], as in triple = \"aarch64-linux-gnu\"");
    return;
  }
  manifest_string(file, cpu, "processor");
  manifest_flag(file, cpu, "static", false);
  for (const char *const *key = WORDS("features", "includes", "libraries", "packages", "runner"); *key;
       key++) {
    manifest_strings(file, cpu, *key);
  }
  const Toml *triple = manifest_string(file, cpu, "triple");
  if (triple && platform->target == PLATFORM_MCU) {
    check_microcontroller(file, platform, cpu);
  } else if (triple && !strstr(triple->text->text, "linux")) {
    manifest_error(file, triple, "a `cpu` platform runs Linux; one with no operating system is an `mcu`");
  }
}
