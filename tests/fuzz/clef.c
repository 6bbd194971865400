// A Clef source gives an error, or a tree that its language's checker accepts.
#include "fuzz.h"
#include "passes/parse/inputs.h"
#include "passgen/check.h"
#include "source_parse.h"
#include "tools/clefc/text_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  PgContext *context = pg_context_create();
  SourceFile source = {.file = decode_text(context, "fuzz.clef", text_of(context, bytes, size), size)};
  Inputs inputs = {.files = &source, .count = 1};
  context->user = &inputs;
  PgBuilder builder = pg_builder(context);
  Syntax_Source tree = source.file ? source_parse(&builder) : NULL;
  require(context->diagnostics.error_count > 0 ||
          (tree && !pg_check(context, &Syntax_language, pg_node(tree)).problem));
  pg_context_destroy(context);
  return 0;
}
