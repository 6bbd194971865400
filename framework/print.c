// Prints a tree in the syntax of templates. A node that does not fit its line gets a line a field.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "internal.h"
#include "passgen/text.h"

enum { LINE_WIDTH = 100, DEEPEST_INDENT = 60 };

typedef struct {
  PgBuffer *out;
  PgTable numbers; // variables, to their place among those of the same name
  PgTable counts;  // names, to how many variables have them
  size_t limit;    // while trying to fit one line, the length at which to give up; else 0
  int indent;
} Printer;

static void print_node(Printer *printer, const PgNode *node);

static bool has_overflowed(const Printer *printer) {
  return printer->limit && printer->out->length > printer->limit;
}

static bool is_plain_name(const PgString *name) {
  bool is_plain =
      name->length > 0 && !isdigit((unsigned char)name->text[0]) && strcmp(name->text, "none") != 0;
  for (size_t i = 0; i < name->length; i++) {
    is_plain &= isalnum((unsigned char)name->text[i]) || name->text[i] == '_';
  }
  return is_plain;
}

static void print_variable(Printer *printer, const PgVar *variable) {
  if (!pg_table_find(&printer->numbers, pg_pointer(variable))) {
    const PgValue *count = pg_table_find(&printer->counts, pg_pointer(variable->name));
    PgValue number = pg_integer(count ? count->integer + 1 : 1);
    pg_table_set(&printer->counts, pg_pointer(variable->name), number);
    pg_table_set(&printer->numbers, pg_pointer(variable), number);
  }
  if (is_plain_name(variable->name)) {
    pg_puts(printer->out, variable->name->text);
  } else {
    pg_write_quoted(printer->out, variable->name->text, variable->name->length);
  }
  int64_t number = pg_table_find(&printer->numbers, pg_pointer(variable))->integer;
  if (number > 1) {
    pg_printf(printer->out, "#%" PRId64, number);
  }
}

static void print_dimension(Printer *printer, const PgDimension *dimension) {
  pg_puts(printer->out, "<");
  for (int64_t i = 0; i < dimension->count; i++) {
    pg_puts(printer->out, i > 0 ? " " : "");
    print_variable(printer, dimension->factors[i].atom);
    if (dimension->factors[i].exponent != 1) {
      pg_printf(printer->out, "^%" PRId64, dimension->factors[i].exponent);
    }
  }
  pg_puts(printer->out, ">");
}

static void print_real(PgBuffer *out, double real) {
  char text[32];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, real);
    if (strtod(text, NULL) == real) {
      break;
    }
  }
  pg_puts(out, text);
}

static void print_item(Printer *printer, PgFieldKind kind, PgValue item) {
  const PgString *string = item.pointer;
  const PgVar *variable = item.pointer;
  switch (kind) {
  case PG_FIELD_INT:
    pg_printf(printer->out, "%" PRId64, item.integer);
    break;
  case PG_FIELD_BOOL:
    pg_puts(printer->out, item.integer ? "true" : "false");
    break;
  case PG_FIELD_REAL:
    print_real(printer->out, item.real);
    break;
  case PG_FIELD_STRING:
    pg_write_quoted(printer->out, string->text, string->length);
    break;
  case PG_FIELD_POSITION:
    pg_puts(printer->out, "here");
    break;
  case PG_FIELD_DIMENSION:
    print_dimension(printer, item.pointer);
    break;
  case PG_FIELD_BIND:
  case PG_FIELD_USE:
  case PG_FIELD_VAR:
    print_variable(printer, variable);
    if (kind != PG_FIELD_USE && variable->type) {
      pg_puts(printer->out, ": ");
      print_node(printer, variable->type);
    }
    break;
  case PG_FIELD_NODE:
    print_node(printer, item.pointer);
    break;
  }
}

static void separate(Printer *printer, bool is_first, bool breaks_line) {
  pg_puts(printer->out, is_first ? "" : ",");
  if (breaks_line && !printer->limit) {
    pg_printf(printer->out, "\n%*s", printer->indent < DEEPEST_INDENT ? printer->indent : DEEPEST_INDENT, "");
  } else if (!is_first) {
    pg_puts(printer->out, " ");
  }
}

static bool holds_terms(const PgField *field, PgValue value) {
  const PgList *list = value.pointer;
  if (field->kind != PG_FIELD_NODE || !value.pointer || (field->arity == PG_LIST && list->count == 0)) {
    return false;
  }
  return !pg_node(field->arity == PG_LIST ? list->items[0].pointer : value.pointer)->production->is_type;
}

static void print_value(Printer *printer, const PgField *field, PgValue value) {
  if (field->arity == PG_OPTIONAL && !value.pointer) {
    pg_puts(printer->out, "none");
  } else if (field->arity == PG_LIST) {
    const PgList *list = value.pointer;
    pg_puts(printer->out, "[");
    printer->indent++;
    for (int64_t i = 0; i < list->count && !has_overflowed(printer); i++) {
      separate(printer, i == 0, i > 0 && holds_terms(field, value));
      print_item(printer, field->kind, list->items[i]);
    }
    printer->indent--;
    pg_puts(printer->out, "]");
  } else {
    print_item(printer, field->kind, value);
  }
}

static void print_parts(Printer *printer, const PgNode *node) {
  const PgProduction *production = node->production;
  pg_puts(printer->out, production->name);
  pg_puts(printer->out, production->field_count ? "(" : "");
  printer->indent += 2;
  for (int i = 0; i < production->field_count && !has_overflowed(printer); i++) {
    separate(printer, i == 0, holds_terms(&production->fields[i], node->fields[i]));
    print_value(printer, &production->fields[i], node->fields[i]);
  }
  printer->indent -= 2;
  pg_puts(printer->out, production->field_count ? ")" : "");
  for (const PgNote *note = node->notes; note; note = note->next) {
    if (pg_find_note(node, note->annotation) == &note->value) {
      pg_printf(printer->out, " @%s(", note->annotation->field.name);
      print_value(printer, &note->annotation->field, note->value);
      pg_puts(printer->out, ")");
    }
  }
}

static void print_node(Printer *printer, const PgNode *node) {
  if (!printer->limit) {
    size_t start = printer->out->length;
    printer->limit =
        start + LINE_WIDTH - (size_t)(printer->indent < DEEPEST_INDENT ? printer->indent : DEEPEST_INDENT);
    print_parts(printer, node);
    bool fits = !has_overflowed(printer);
    printer->limit = 0;
    if (fits) {
      return;
    }
    printer->out->length = start;
  }
  print_parts(printer, node);
}

static Printer begin(PgBuffer *out, size_t limit) {
  return (Printer){out, {.arena = out->arena}, {.arena = out->arena}, limit, 0};
}

void pg_print(PgBuffer *out, const PgNode *node) {
  Printer printer = begin(out, 0);
  print_node(&printer, node);
  pg_puts(out, "\n");
}

const PgString *pg_show(PgContext *context, const PgNode *node) {
  PgBuffer out = {.arena = &context->arena};
  Printer printer = begin(&out, SIZE_MAX);
  print_node(&printer, node);
  return pg_string_of_length(context, out.text, out.length);
}

const PgString *pg_show_value(PgContext *context, const PgField *field, PgValue value) {
  PgBuffer out = {.arena = &context->arena};
  Printer printer = begin(&out, SIZE_MAX);
  print_value(&printer, field, value);
  return pg_string_of_length(context, out.text, out.length);
}
