#include "platform_choice.h"

#include "platforms.h"

int find_platform(PgContext *context, const char *word, const Platform **platform) {
  if (names_platform_file(word)) {
    *platform = load_platform_file(context, word, 0);
    return *platform ? KEEP_GOING : PG_EXIT_INPUT;
  }
  *platform = built_in_platform(context, word);
  if (!*platform) {
    fprintf(stderr, "clefc: there is no platform %s; give a .toml file, or one of %s\n", word,
            built_in_platform_names(context));
  }
  return *platform ? KEEP_GOING : PG_EXIT_USAGE;
}

void install_platforms(PgContext *context, PgDriver *driver, const Project *project, const Options *options,
                       const Platform *flagged) {
  const Platform *chosen = flagged ? flagged : project->platform;
  bool is_for_kernels = chosen && chosen->target == PLATFORM_GPU && options->command != COMMAND_PASS;
  platform_set(context, chosen && !is_for_kernels ? chosen : default_platform(context, PLATFORM_CPU));
  bool builds = options->command == COMMAND_BUILD || options->command == COMMAND_RUN;
  gpu_watch(context, driver, is_for_kernels ? chosen : default_platform(context, PLATFORM_GPU),
            builds ? options->gpu : GPU_CHECKED);
}
