#define _GNU_SOURCE
#include "cross.h"

#include <glob.h>

// Each file as its path and its text, both ending in NUL, and then an empty path.
extern const char cpu_runtime_sources[];

static const char *after(const char *text) { return text + strlen(text) + 1; }

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_this_processor(const Platform *platform) {
  return strcmp(platform_text(platform, "cpu.processor", ""), "native") == 0;
}

bool runs_here(const Platform *platform) {
  return is_this_processor(platform) ||
         starts_with(platform_text(platform, "cpu.triple", ""), OWN_ARCHITECTURE "-");
}

bool is_cross(const Platform *platform) {
  bool is_tuned = platform_setting(platform, "cpu.processor") || platform_setting(platform, "cpu.features");
  return !is_this_processor(platform) &&
         (!runs_here(platform) || is_tuned || platform_flag(platform, "cpu.static", false));
}

static const PgList *items_of(const Platform *platform, const char *key) {
  const Setting *setting = platform_setting(platform, key);
  return setting ? setting->items : &pg_empty_list;
}

static const char *text_at(const PgList *strings, int64_t index) {
  return ((const PgString *)strings->items[index].pointer)->text;
}

static const char *remedy(PgContext *context) {
  const PgList *packages = items_of(platform_of(context), "cpu.packages");
  return packages->count == 0 ? ""
                              : pg_format(&context->arena, "\non Debian, this platform needs the packages %s",
                                          pg_string_join(context, packages, pg_string(context, " "))->text);
}

// Only the path that the platform gives is a pattern, and not the name of its file's folder.
static const char *as_pattern(PgContext *context, const char *folder) {
  PgBuffer pattern = {.arena = &context->arena};
  for (; *folder; folder++) {
    pg_printf(&pattern, "%s%c", strchr("*?[\\", *folder) ? "\\" : "", *folder);
  }
  return pg_buffer_text(&pattern);
}

// The match with the highest version, or NULL if there is none.
static const char *newest_match(PgContext *context, const char *pattern) {
  glob_t matches;
  if (glob(pattern, 0, NULL, &matches) != 0) {
    return NULL;
  }
  const char *newest = matches.gl_pathv[0];
  for (size_t i = 1; i < matches.gl_pathc; i++) {
    newest = strverscmp(matches.gl_pathv[i], newest) > 0 ? matches.gl_pathv[i] : newest;
  }
  newest = pg_string(context, newest)->text;
  globfree(&matches);
  return newest;
}

// It is empty, or ends in a slash.
static const char *folder_for(PgContext *context, const Setting *setting, const char *written) {
  if (written[0] == '/') {
    return "";
  }
  const char *file = pg_locate(&context->diagnostics, setting->position).file->path;
  const char *slash = strrchr(file, '/');
  return pg_format(&context->arena, "%s%.*s", file[0] == '/' ? "" : "./", slash ? (int)(slash + 1 - file) : 0,
                   file);
}

// A path is relative to the file that gives it, and may have a `*` in place of a version.
static const PgList *with_paths(PgContext *context, const PgList *arguments, const char *key,
                                const char *flag) {
  const Setting *setting = platform_setting(platform_of(context), key);
  for (int64_t i = 0; arguments && setting && i < setting->items->count; i++) {
    const char *written = text_at(setting->items, i);
    const char *folder = folder_for(context, setting, written);
    const char *path =
        newest_match(context, pg_format(&context->arena, "%s%s", as_pattern(context, folder), written));
    if (!path) {
      pg_report(&context->diagnostics, PG_ERROR, setting->position, "CCS0006", "there is no %s%s%s", folder,
                written, remedy(context));
      return NULL;
    }
    arguments = with_words(context, arguments, WORDS(pg_format(&context->arena, "%s%s", flag, path)));
  }
  return arguments;
}

static const PgList *compiler_flags(PgContext *context) {
  const Platform *platform = platform_of(context);
  const char *triple = platform_text(platform, "cpu.triple", "");
  const char *processor = platform_text(platform, "cpu.processor", NULL);
  const PgList *flags =
      with_words(context, &pg_empty_list,
                 WORDS(pg_format(&context->arena, "--target=%s", triple), "-std=c11", "-O2", "-w",
                       "-ffp-contract=off", "-ffunction-sections", "-fdata-sections"));
  if (processor) {
    const char *flag = starts_with(triple, "x86") ? "-march" : "-mcpu";
    flags = with_words(context, flags, WORDS(pg_format(&context->arena, "%s=%s", flag, processor)));
  }
  const PgList *features = items_of(platform, "cpu.features");
  for (int64_t i = 0; i < features->count; i++) {
    flags = with_words(context, flags, WORDS("-Xclang", "-target-feature", "-Xclang", text_at(features, i)));
  }
  flags = platform->has_heap ? flags : with_words(context, flags, WORDS("-DCLEF_NO_HEAP"));
  flags = platform->target == PLATFORM_MCU ? with_device_macros(context, flags) : flags;
  return with_paths(context, flags, "cpu.includes", "-isystem");
}

static bool is_among(const char *name, const char *const *names) {
  while (*names && strcmp(*names, name) != 0) {
    names++;
  }
  return *names != NULL;
}

// A microcontroller has its own start and console, and shares the files that need no operating system.
static bool is_linked(const Platform *platform, const char *path, const char *name) {
  bool is_freestanding = strstr(path, "/freestanding/") != NULL;
  if (strcmp(strrchr(name, '.'), ".c") != 0 || strcmp(name, "inline.c") == 0) {
    return false;
  }
  if (platform->target != PLATFORM_MCU) {
    return !is_freestanding;
  }
  return is_freestanding || is_among(name, WORDS("arrays.c", "heap.c", "numerals.c", "text.c"));
}

// Writes them all into one folder, and gives the paths of those that go into a program.
static const PgList *write_sources(Workshop *workshop) {
  const PgList *linked = &pg_empty_list;
  for (const char *path = cpu_runtime_sources; *path; path = after(after(path))) {
    const char *name = strrchr(path, '/') + 1;
    const char *copy = workshop_path(workshop, name);
    if (!workshop_write(workshop, copy, after(path), strlen(after(path)))) {
      return NULL;
    }
    if (is_linked(platform_of(workshop->context), path, name)) {
      linked = with_words(workshop->context, linked, WORDS(copy));
    }
  }
  return linked;
}

// clang is what knows whether a triple or a processor exists, so its complaint is put at the key that it
// names.
static void report_complaint(PgContext *context, const char *complaint) {
  const Platform *platform = platform_of(context);
  const Setting *processor = platform_setting(platform, "cpu.processor");
  const Setting *culprit =
      processor && strstr(complaint, processor->text) ? processor : platform_setting(platform, "cpu.triple");
  const char *error = strstr(complaint, "error: ");
  const char *start = error ? error + strlen("error: ") : complaint;
  pg_report(&context->diagnostics, PG_ERROR, culprit->position, "CCS0006",
            "clang cannot build for the platform `%s`: %.*s%s", platform->name, (int)strcspn(start, "\n"),
            start, remedy(context));
}

static bool run_clang(Workshop *workshop, const PgList *arguments) {
  PgContext *context = workshop->context;
  const PgList *flags = arguments ? compiler_flags(context) : NULL;
  if (!flags) {
    return false;
  }
  ToolResult result =
      workshop_run(workshop, WORDS(CROSS_COMPILER), pg_list_concat(context, flags, arguments));
  if (result == TOOL_MISSING) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL,
              "cannot run `" CROSS_COMPILER "`, which building for the platform `%s` needs\n"
              "install it, and have it on the PATH",
              platform_of(context)->name);
  } else if (result == TOOL_FAILED && !report_undefined_imports(context, workshop->printed) &&
             !report_full_memory(context, workshop->printed)) {
    report_complaint(context, workshop->printed);
  }
  return result == TOOL_SUCCEEDED;
}

bool cross_fast_paths(PgContext *context, PgBuffer *bitcode) {
  Workshop workshop;
  if (!workshop_open(&workshop, context)) {
    return false;
  }
  const char *output = workshop_path(&workshop, "inline.bc");
  const char *const *words =
      WORDS("-nostdlibinc", "-emit-llvm", "-c", workshop_path(&workshop, "inline.c"), "-o", output);
  bool is_done = write_sources(&workshop) &&
                 run_clang(&workshop, with_words(context, &pg_empty_list, words)) &&
                 pg_load_file(bitcode, output);
  workshop_close(&workshop);
  return is_done;
}

bool cross_link(Workshop *workshop, const PgList *arguments) {
  PgContext *context = workshop->context;
  const PgList *sources = write_sources(workshop);
  if (!sources) {
    return false;
  }
  arguments = with_words(context, pg_list_concat(context, sources, arguments), WORDS("-fuse-ld=lld"));
  arguments = platform_of(context)->target == PLATFORM_MCU ? with_memory_map(workshop, arguments) : arguments;
  return run_clang(workshop, with_paths(context, arguments, "cpu.libraries", ""));
}
