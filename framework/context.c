#include "passgen/context.h"

#include <errno.h>
#include <stdlib.h>

PgContext *pg_context_create(void) {
  PgArena arena = {0};
  PgContext *context = pg_allocate(&arena, sizeof *context);
  context->arena = arena;
  context->diagnostics.arena = &context->arena;
  context->strings.arena = &context->arena;
  context->dimensions.arena = &context->arena;
  context->types.arena = &context->trees;
  context->use_counts.arena = &context->arena;
  return context;
}

void pg_context_destroy(PgContext *context) {
  PgArena arena = context->arena;
  pg_arena_release(&context->trees);
  pg_arena_release(&arena);
}

void pg_fault(PgContext *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&context->arena, format, arguments);
  va_end(arguments);
  if (context->reader) {
    pg_report(&context->diagnostics, PG_ERROR, context->position, NULL, "this has no type: %s", message);
    longjmp(*context->reader, 1);
  }
  pg_report(&context->diagnostics, PG_ERROR, context->position, "internal", "fault in pass %s: %s",
            context->pass ? context->pass : "(none)", message);
  exit(PG_EXIT_FAULT);
}

const PgValue *pg_box(PgContext *context, PgValue value) {
  PgValue *box = pg_allocate(&context->arena, sizeof *box);
  *box = value;
  return box;
}

const PgVar *pg_fresh(PgContext *context, const PgString *name, const PgNode *type) {
  PgVar *variable = pg_allocate(&context->trees, sizeof *variable);
  *variable =
      (PgVar){.name = name, .type = type, .id = ++context->last_id, .serial = context->variable_count++};
  return variable;
}

int pg_deliver(PgContext *context, const PgBuffer *product, const char *output) {
  bool is_written =
      output ? pg_save_file(product, output)
             : fwrite(product->text, 1, product->length, stdout) == product->length && fflush(stdout) == 0;
  if (!is_written) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot write %s: %s", output ? output : "the output",
              strerror(errno));
  }
  return is_written ? 0 : PG_EXIT_INPUT;
}
