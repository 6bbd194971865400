// A .def file goes through the parser and every check that needs no solver.
#include "fuzz.h"
#include "tools/passgen/model.h"

static void check(void *file) {
  void (*const checks[])(Model *) = {resolve_languages, check_typing_rules, check_passes, check_composition};
  Model *model = parse_model(file);
  for (size_t i = 0; i < sizeof checks / sizeof *checks && !has_errors(); i++) {
    checks[i](model);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  PgContext *context = run_context();
  const char *text = text_of(context, bytes, size);
  // The seeds may include their base, but no input may lead to other files of this machine.
  if (!strstr(text, "\"/") && !strstr(text, "../../") && !strstr(text, "\"\\")) {
    bool is_finished =
        attempt(check, pg_add_file(&context->diagnostics, "tests/passgen/faults/fuzz.def", text, size));
    require(is_finished || has_errors());
  }
  end_run();
  return 0;
}
