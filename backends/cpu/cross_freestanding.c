// Tells the run time and the linker what a microcontroller's description says.
#include <inttypes.h>

#include "cross.h"

// The stack comes first in Sram, so that it overflows into nothing and not into data. The heap has the rest.
// picolibc keeps errno in thread-local storage, of which there is one block.
static const char sections[] =
    "ENTRY(clef_reset)\n"
    "SECTIONS {\n"
    "  .text : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) } >Flash\n"
    "  .stack (NOLOAD) : { clef_stack_bottom = .; . += STACK_SIZE; clef_stack_top = .; } >Sram\n"
    "  .data : ALIGN(8) { clef_data_start = .; *(.data .data.*) . = ALIGN(8); } >Sram AT>Flash\n"
    "  .tdata : ALIGN(8) { clef_thread_block = .; *(.tdata .tdata.*) clef_data_end = .; } >Sram AT>Flash\n"
    "  .tbss : { *(.tbss .tbss.*) } >Sram\n"
    "  .bss (NOLOAD) : { . += SIZEOF(.tbss) + 8; *(.bss .bss.* COMMON) . = ALIGN(8); clef_bss_end = .; } "
    ">Sram\n"
    "  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }\n"
    "}\n"
    "clef_data_image = LOADADDR(.data);\n"
    "__arm32_tls_tcb_offset = 8;\n"
    "__heap_start = clef_bss_end;\n"
    "__heap_end = ORIGIN(Sram) + LENGTH(Sram);\n";

static const char *const spaces[] = {"Flash", "Sram", NULL};

const PgList *with_device_macros(PgContext *context, const PgList *arguments) {
  static const char *const macros[][2] = {{"CONSOLE_DATA", "cpu.console.data"},
                                          {"CONSOLE_STATUS", "cpu.console.status"},
                                          {"CONSOLE_BUSY", "cpu.console.busy"},
                                          {"CONSOLE_READY", "cpu.console.ready"}};
  const Platform *platform = platform_of(context);
  for (size_t i = 0; i < sizeof macros / sizeof *macros; i++) {
    const char *value = platform_text(platform, macros[i][1], "0");
    arguments =
        with_words(context, arguments, WORDS(pg_format(&context->arena, "-D%s=%sU", macros[i][0], value)));
  }
  const Setting *setup = platform_setting(platform, "cpu.console.setup");
  const PgList *writes = setup ? setup->items : &pg_empty_list;
  const char *listed = pg_string_join(context, writes, pg_string(context, ","))->text;
  return with_words(context, arguments,
                    WORDS(pg_format(&context->arena, "-DCONSOLE_SETUP=%s", writes->count > 0 ? listed : "0"),
                          pg_format(&context->arena, "-DCLOCK_HZ=%.0fULL", platform->clock_mhz * 1e6)));
}

const PgList *with_memory_map(Workshop *workshop, const PgList *arguments) {
  PgContext *context = workshop->context;
  const Platform *platform = platform_of(context);
  PgBuffer script = {.arena = &context->arena};
  pg_puts(&script, "MEMORY {\n");
  for (const char *const *name = spaces; *name; name++) {
    const MemorySpace *space = platform_space(platform, *name);
    pg_printf(&script, "  %s : ORIGIN = %" PRId64 ", LENGTH = %" PRId64 "\n", *name, space->origin,
              space->size);
  }
  const Setting *chosen = platform_setting(platform, "cpu.stack_size");
  int64_t stack_size = chosen ? (int64_t)chosen->number : platform_space(platform, "Sram")->size / 2;
  pg_printf(&script, "}\nSTACK_SIZE = %" PRId64 ";\n%s", stack_size / 8 * 8, sections);
  const char *path = workshop_path(workshop, "memory.ld");
  return workshop_write(workshop, path, script.text, script.length)
             ? with_words(context, arguments, WORDS("-nostdlib", "-static", "-T", path))
             : NULL;
}

bool report_full_memory(PgContext *context, const char *complaint) {
  for (const char *const *name = spaces; *name; name++) {
    const MemorySpace *space = platform_space(platform_of(context), *name);
    if (space && strstr(complaint, pg_format(&context->arena, "will not fit in region '%s'", *name))) {
      pg_report(&context->diagnostics, PG_ERROR, space->position, "CCS0006",
                "the program does not fit the %" PRId64 " bytes of `%s`%s", space->size, *name,
                name == spaces
                    ? ""
                    : "\nthe stack has half of them, unless `stack_size` under [cpu] says otherwise");
      return true;
    }
  }
  return false;
}
