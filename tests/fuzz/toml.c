// A project file gives a table or an error, and never both.
#include "tools/clefc/toml.h"

#include "fuzz.h"
#include "tools/clefc/text_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  PgContext *context = pg_context_create();
  const PgFile *file = decode_text(context, "fuzz.toml", text_of(context, bytes, size), size);
  const Toml *table = file ? toml_parse(context, file) : NULL;
  require(!table == (context->diagnostics.error_count > 0));
  pg_context_destroy(context);
  return 0;
}
