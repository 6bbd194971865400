#include "boundary.h"

#include "passes/diagnose/origin.h"

#include <ctype.h>

bool is_c_identifier(const char *text) {
  const char *end = text;
  while (isalnum((unsigned char)*end) || *end == '_') {
    end++;
  }
  return end > text && !*end && !isdigit((unsigned char)*text);
}

// The words that C, C++ or their usual macros reserve, and Clef does not.
static const char reserved_words[] =
    " alignas alignof and_eq asm auto bitand bitor bool case catch char compl concept const_cast consteval"
    " constexpr constinit continue decltype delete double dynamic_cast enum errno explicit export float"
    " friend goto int linux long new noexcept not not_eq nullptr operator or_eq register reinterpret_cast"
    " requires restrict short signed sizeof static_assert static_cast stderr stdin stdout switch template"
    " this thread_local throw typedef typeid typename typeof union unix unsigned using volatile wchar_t xor"
    " xor_eq ";

bool is_c_member_name(PgContext *context, const PgString *name) {
  PgBuffer word = {.arena = &context->arena};
  pg_printf(&word, " %s ", name->text);
  return is_c_identifier(name->text) && !strstr(reserved_words, word.text);
}

const PgString *c_name_for(PgContext *context, const PgString *name) {
  char *text = pg_copy_text(&context->arena, name->text, name->length);
  for (char *next = text; *next; next++) {
    if (!isalnum((unsigned char)*next)) {
      *next = '_';
    }
  }
  return pg_string(context, text);
}

bool boundary_add_declaration(PgContext *context, const PgString *text) {
  Boundary *boundary = boundary_of(context);
  if (boundary) {
    boundary->declarations.arena = &context->arena;
    pg_printf(&boundary->declarations, "%s\n\n", text->text);
  }
  return boundary != NULL;
}

bool boundary_add_import(PgContext *context, const PgString *library, const PgString *symbol,
                         PgPosition position) {
  Boundary *boundary = boundary_of(context);
  bool is_built_in = strcmp(library->text, "clef") == 0 || strcmp(library->text, "machine") == 0 ||
                     (strcmp(library->text, "gpu") == 0 && is_library_position(context, position));
  if (!boundary || is_built_in) {
    return false;
  }
  Import *import = pg_allocate(&context->arena, sizeof *import);
  *import = (Import){library, symbol, position};
  boundary->imports = pg_list_append(context, boundary->imports, pg_pointer(import));
  return true;
}

// `Shapes.area` gives `Shapes_area`.
static const PgString *symbol_for(PgContext *context, const PgString *name) {
  char *text = pg_copy_text(&context->arena, name->text, name->length);
  for (char *dot = strchr(text, '.'); dot; dot = strchr(dot, '.')) {
    *dot = '_';
  }
  return pg_string(context, text);
}

static bool is_taken(const Boundary *boundary, const PgString *symbol) {
  for (int64_t i = 0; boundary && i < boundary->exports->count; i++) {
    if (((const Export *)boundary->exports->items[i].pointer)->symbol == symbol) {
      return true;
    }
  }
  return false;
}

bool boundary_add_export(PgContext *context, const PgString *name, const PgString *result,
                         const PgList *parameter_types, const PgList *parameter_names, PgPosition position) {
  Boundary *boundary = boundary_of(context);
  const PgString *symbol = symbol_for(context, name);
  if (!is_c_identifier(symbol->text)) {
    pg_report(&context->diagnostics, PG_WARNING, position, "CCS0004",
              "`%s` is left out of the C header, because C cannot spell its name", name->text);
    return false;
  }
  if (is_taken(boundary, symbol)) {
    pg_report(&context->diagnostics, PG_ERROR, position, "CCS0004",
              "two public functions would be called `%s` in C; rename one", symbol->text);
    return false;
  }
  if (boundary) {
    Export *export = pg_allocate(&context->arena, sizeof *export);
    *export = (Export){symbol, result, parameter_types, parameter_names};
    boundary->exports = pg_list_append(context, boundary->exports, pg_pointer(export));
  }
  return true;
}
