// A printed tree gives an error, or a tree that prints and reads back.
#include "Closed.h"
#include "Core.h"
#include "Owned.h"
#include "Psg.h"
#include "Ranged.h"
#include "Syntax.h"
#include "fuzz.h"
#include "passgen/text.h"

static const PgNode *read_text(PgContext *context, const PgLanguage *language, const char *text,
                               size_t size) {
  size_t errors = context->diagnostics.error_count;
  const PgNode *tree = pg_read(context, language, pg_add_file(&context->diagnostics, "fuzz.ir", text, size));
  require(!tree == (context->diagnostics.error_count > errors));
  return tree;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const PgLanguage *const languages[] = {
      &Syntax_language, &Psg_language, &Core_language, &Closed_language, &Ranged_language,
      &Owned_language,  NULL};
  PgContext *context = pg_context_create();
  for (const PgLanguage *const *language = languages; *language; language++) {
    const PgNode *tree = read_text(context, *language, text_of(context, bytes, size), size);
    if (tree) {
      PgBuffer printed = {.arena = &context->arena};
      pg_print(&printed, tree);
      require(read_text(context, *language, printed.text, printed.length));
    }
  }
  pg_context_destroy(context);
  return 0;
}
