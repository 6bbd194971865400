// passgen's command line.
#include "model.h"
#include "passgen/driver.h"
#include "passgen/version.h"

static const char usage[] =
    "usage: passgen [-o DIR] FILE.def             check, then generate C in DIR (default: gen)\n"
    "       passgen --check [--json] [FILE.def]   check, and report the evidence for each edge\n"
    "       passgen --graph [FILE.def]            check, and draw the pipelines for Graphviz's dot\n"
    "       passgen --help | --version\n"
    "With --check or --graph, the file defaults to passes.def. Proofs are cached in DIR, if it exists.\n";

typedef struct {
  const char *path;
  const char *directory;
  bool only_checks;
  bool prints_json;
  bool prints_graph;
} Options;

static int wrong_usage(const char *problem) {
  fprintf(stderr, "passgen: %s\n%s", problem, usage);
  return PG_EXIT_USAGE;
}

static int run(const Options *options) {
  void (*const checks[])(Model *) = {resolve_languages, check_typing_rules, check_passes, check_composition,
                                     check_meanings};
  Model *model = load_model(options->path ? options->path : "passes.def");
  const char *directory = options->directory ? options->directory : "gen";
  if (!options->only_checks) {
    make_directories(directory);
  }
  model->proof_cache = format("%s/proofs.cache", directory);
  for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
    checks[i](model);
    if (has_errors()) {
      return PG_EXIT_INPUT;
    }
  }
  if (options->only_checks) {
    (options->prints_graph ? print_graph : options->prints_json ? print_json : print_edges)(model);
  } else {
    emit_model(model, directory);
  }
  return 0;
}

static int run_command(int argc, char **argv) {
  Options options = {0};
  for (int i = 1; i < argc; i++) {
    const char *word = argv[i];
    if (same(word, "--help") || same(word, "-h") || same(word, "--version")) {
      fputs(same(word, "--version") ? "passgen " PASSGEN_VERSION "\n" : usage, stdout);
      return 0;
    }
    if (same(word, "--check")) {
      options.only_checks = true;
    } else if (same(word, "--graph")) {
      options.only_checks = options.prints_graph = true;
    } else if (same(word, "--json")) {
      options.prints_json = true;
    } else if (same(word, "-o") && i + 1 < argc) {
      options.directory = argv[++i];
    } else if (word[0] == '-') {
      return wrong_usage(same(word, "-o") ? "-o needs a directory" : format("unknown option %s", word));
    } else if (options.path) {
      return wrong_usage("give one .def file; it can include others");
    } else {
      options.path = word;
    }
  }
  if (options.only_checks && options.directory) {
    return wrong_usage(
        format("%s writes no files, so it takes no -o", options.prints_graph ? "--graph" : "--check"));
  }
  if (options.prints_json && (!options.only_checks || options.prints_graph)) {
    return wrong_usage("--json goes with --check");
  }
  return options.path || options.only_checks ? run(&options) : wrong_usage("no .def file was given");
}

int main(int argc, char **argv) { return pg_with_large_stack(run_command, argc, argv); }
