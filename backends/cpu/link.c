// Makes an executable or a static library. It runs the linker directly, since a C compiler's driver
// takes longer than the link.
#include "link.h"

#include "cross.h"
#include "steps.h"

// The quickest to start comes first.
static const char *const linkers[] = {"ld.gold", (LLVM_TOOL("ld.lld")), "ld.lld", "ld", NULL};

static bool run(Workshop *workshop, const char *const *names, const PgList *arguments) {
  ToolResult result = workshop_run(workshop, names, arguments);
  if (result == TOOL_FAILED && report_undefined_imports(workshop->context, workshop->printed)) {
    return false;
  }
  return workshop_check(workshop, result);
}

// Another machine's program is static, so that an emulator needs no more files, unless it names a shared
// library.
static bool make_cross_executable(Workshop *workshop, const PgList *objects, const PgList *libraries,
                                  const char *output) {
  PgContext *context = workshop->context;
  const Platform *platform = platform_of(context);
  const char *linked = workshop_path(workshop, "linked");
  const PgList *arguments = with_words(context, objects, WORDS("-Wl,--gc-sections", "-o", linked));
  bool is_static = platform_flag(platform, "cpu.static", !runs_here(platform));
  for (int64_t i = 0; i < libraries->count; i++) {
    arguments = with_words(context, arguments, WORDS("-Xlinker", libraries->items[i].pointer));
    is_static = is_static && !strstr(libraries->items[i].pointer, ".so");
  }
  if (platform->target == PLATFORM_CPU) {
    arguments = with_words(context, arguments, WORDS("-lm", is_static ? "-static" : "-pie"));
  }
  return cross_link(workshop, arguments) && workshop_deliver(workshop, linked, output);
}

static bool make_executable(Workshop *workshop, const PgList *objects, const PgList *libraries,
                            const char *output) {
  PgContext *context = workshop->context;
  const char *linked = workshop_path(workshop, "linked");
  const PgList *arguments =
      with_words(context, &pg_empty_list,
                 WORDS("-pie", "--gc-sections", "--as-needed", "--eh-frame-hdr", "--build-id",
                       "-dynamic-linker", DYNAMIC_LINKER, "-o", linked, LIBC_DIRECTORY "/Scrt1.o",
                       LIBC_DIRECTORY "/crti.o", LIBGCC_DIRECTORY "/crtbeginS.o"));
  arguments = pg_list_concat(context, pg_list_concat(context, arguments, objects), libraries);
  arguments = with_words(context, arguments,
                         WORDS("-L" LIBC_DIRECTORY, "-lm", "-lc", LIBGCC_DIRECTORY "/libgcc.a",
                               LIBGCC_DIRECTORY "/crtendS.o", LIBC_DIRECTORY "/crtn.o"));
  return run(workshop, linkers, arguments) && workshop_deliver(workshop, linked, output);
}

// Only the exports stay global, so a C program can have its own `main`, and use several libraries.
static bool hide_internals(Workshop *workshop, const PgList *exports, const char *object) {
  const PgList *arguments = with_words(workshop->context, &pg_empty_list, WORDS(object));
  for (int64_t i = 0; i < exports->count; i++) {
    const Export *export = exports->items[i].pointer;
    arguments = with_words(workshop->context, arguments, WORDS("--keep-global-symbol", export->symbol->text));
  }
  bool is_own = runs_here(platform_of(workshop->context));
  return run(workshop, WORDS(is_own ? "objcopy" : LLVM_TOOL("llvm-objcopy")), arguments);
}

static bool merge(Workshop *workshop, const PgList *objects, const PgBuffer *entry_points,
                  const char *merged) {
  bool needs_clang = is_cross(platform_of(workshop->context));
  const char *entries = workshop_path(workshop, needs_clang ? "entries.ll" : "entries.o");
  const PgList *arguments = with_words(workshop->context, objects, WORDS(entries, "-r", "-o", merged));
  return workshop_write(workshop, entries, entry_points->text, entry_points->length) &&
         (needs_clang ? cross_link(workshop, arguments) : run(workshop, linkers, arguments));
}

static bool make_archive(Workshop *workshop, const PgList *objects, const char *output) {
  PgContext *context = workshop->context;
  const Boundary *boundary = boundary_of(context);
  if (boundary->exports->count == 0) {
    pg_report(&context->diagnostics, PG_ERROR, boundary->output_kind_position, "CCS0004",
              "this library has no public function that C can call\n"
              "their parameters and results may be numbers, bools, chars, strings, pointers and unit");
    return false;
  }
  PgBuffer entry_points = {.arena = &context->arena};
  PgBuffer header = {.arena = &context->arena};
  write_entry_points(context, boundary->exports, &entry_points);
  write_header(context, boundary, &header);
  const char *merged = workshop_path(workshop, "clef.o");
  const char *archive = workshop_path(workshop, "library.a");
  return merge(workshop, objects, &entry_points, merged) &&
         hide_internals(workshop, boundary->exports, merged) &&
         run(workshop, WORDS("ar"), with_words(context, &pg_empty_list, WORDS("rcsD", archive, merged))) &&
         workshop_deliver(workshop, archive, output) && pg_deliver(context, &header, boundary->header) == 0;
}

static const PgList *with_section_runtime(Workshop *workshop, const PgList *objects) {
  const Boundary *boundary = boundary_of(workshop->context);
  if (!boundary->section_runtime) {
    return objects;
  }
  if (!runs_here(platform_of(workshop->context))) {
    pg_report(&workshop->context->diagnostics, PG_ERROR, 0, "CCS0003",
              "a program that uses a GPU can be linked only for this machine's architecture");
    return NULL;
  }
  const char *path = workshop_path(workshop, "section.o");
  return workshop_write(workshop, path, boundary->section_runtime, boundary->section_runtime_size)
             ? with_words(workshop->context, objects, WORDS(path))
             : NULL;
}

// The program, and the run time unless clang is to compile that. Gives NULL after an error.
static const PgList *write_objects(Workshop *workshop, const PgBuffer *object) {
  PgContext *context = workshop->context;
  const char *program = workshop_path(workshop, "program.o");
  const char *runtime = is_cross(platform_of(context)) ? NULL : workshop_path(workshop, "runtime.o");
  size_t runtime_size = (uintptr_t)cpu_runtime_object_end - (uintptr_t)cpu_runtime_object;
  bool is_written = workshop_write(workshop, program, object->text, object->length) &&
                    (!runtime || workshop_write(workshop, runtime, cpu_runtime_object, runtime_size));
  return is_written
             ? with_section_runtime(workshop, with_words(context, &pg_empty_list, WORDS(program, runtime)))
             : NULL;
}

bool link_executable(PgContext *context, const PgBuffer *object, const char *output) {
  bool is_library = boundary_of(context)->header != NULL;
  const PgList *libraries = is_library ? &pg_empty_list : library_arguments(context, object);
  Workshop workshop;
  if (!libraries || !workshop_open(&workshop, context)) {
    return false;
  }
  const PgList *objects = write_objects(&workshop, object);
  bool is_done = false;
  if (objects && is_library) {
    is_done = make_archive(&workshop, objects, output);
  } else if (objects && is_cross(platform_of(context))) {
    is_done = make_cross_executable(&workshop, objects, libraries, output);
  } else if (objects) {
    is_done = make_executable(&workshop, objects, libraries, output);
  }
  workshop_close(&workshop);
  return is_done;
}
