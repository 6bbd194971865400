// Finds missing and shadowed clauses, by Maranget's test of whether a pattern is useful after others.
#include "check.h"

typedef struct Shape Shape;
typedef VECTOR(Shape) Row;
typedef VECTOR(Row) Matrix;

// A pattern without its variables. Lists are chains of "::" ending in "[]".
struct Shape {
  const char *head; // NULL for a wildcard, "|" for alternatives
  const MetaType *type;
  Row parts;
};

static Shape *shape(const char *head, const MetaType *type, int wildcards) {
  Shape *result = NEW(Shape, .head = head, .type = type);
  for (int i = 0; i < wildcards; i++) {
    PUSH(result->parts, NEW(Shape, .head = NULL));
  }
  return result;
}

static Shape *simplify(const Term *pattern, bool *is_exact);

static Shape *simplify_list(const Term *pattern, int start, bool *is_exact) {
  if (start == pattern->operands.count) {
    return shape("[]", pattern->type, 0);
  }
  const Term *item = operand(pattern, start);
  bool is_last = start == pattern->operands.count - 1;
  if (item->kind == TERM_SPREAD && is_last) {
    return simplify(operand(item, 0), is_exact);
  }
  Shape *cell = shape("::", pattern->type, 2);
  if (item->kind == TERM_SPREAD) {
    // `[...front, last]` matches any list with an item, if its parts match anything.
    *is_exact &= start + 2 == pattern->operands.count && !simplify(operand(item, 0), is_exact)->head &&
                 !simplify(operand(pattern, start + 1), is_exact)->head;
    return cell;
  }
  cell->parts.items[0] = simplify(item, is_exact);
  cell->parts.items[1] = simplify_list(pattern, start + 1, is_exact);
  return cell;
}

// Clears *is_exact if the pattern matches less than its shape does.
static Shape *simplify(const Term *pattern, bool *is_exact) {
  const char *head = NULL;
  switch (pattern->kind) {
  case TERM_LIST:
    return simplify_list(pattern, 0, is_exact);
  case TERM_ALIAS:
    *is_exact &= !simplify(operand(pattern, 0), is_exact)->head;
    return simplify(operand(pattern, 1), is_exact);
  case TERM_SAME:
  case TERM_THROUGH:
    *is_exact = false;
    return shape(NULL, NULL, 0);
  case TERM_WILDCARD:
  case TERM_BIND:
    return shape(NULL, NULL, 0);
  case TERM_INTEGER:
  case TERM_REAL:
    head = format("%lld %a", (long long)pattern->integer, pattern->real);
    break;
  case TERM_STRING:
    head = quoted(pattern->name);
    break;
  case TERM_SOME:
    head = "some";
    break;
  default:
    head = pattern->name;
  }
  Shape *result = shape(head, pattern->type, 0);
  FOR_EACH(inner, pattern->operands) {
    PUSH(result->parts, simplify(inner, is_exact));
  }
  return result;
}

// Every head that a value of the type can have, or none if there are endlessly many.
static Row all_heads(const MetaType *type) {
  Row heads = {0};
  if (type->kind == META_NODE) {
    FOR_EACH(production, type->category->productions) {
      PUSH(heads, shape(production->name.text, type, production->fields.count));
    }
  } else if (type->kind == META_TUPLE) {
    PUSH(heads, shape("(", type, type->parts.count));
  } else if (type->kind == META_LIST) {
    PUSH(heads, shape("[]", type, 0));
    PUSH(heads, shape("::", type, 2));
  } else if (type->kind == META_OPTIONAL) {
    PUSH(heads, shape("none", type, 0));
    PUSH(heads, shape("some", type, 1));
  } else if (type->kind == META_BOOL) {
    PUSH(heads, shape("false", type, 0));
    PUSH(heads, shape("true", type, 0));
  }
  return heads;
}

static Row *joined(Row front, const Row *back, int skipped) {
  Row *row = NEW(Row, .count = 0);
  FOR_EACH(item, front) {
    PUSH(*row, item);
  }
  for (int i = skipped; i < back->count; i++) {
    PUSH(*row, back->items[i]);
  }
  return row;
}

static bool is_choice(const Shape *pattern) { return pattern->head && same(pattern->head, "|"); }

// Keeps the row if it admits `head`, with its first pattern replaced by the parts.
static void specialise_row(Matrix *result, Shape *first, const Row *row, const Shape *head) {
  if (is_choice(first)) {
    FOR_EACH(side, first->parts) {
      specialise_row(result, side, row, head);
    }
  } else if (!first->head) {
    PUSH(*result, joined(shape(NULL, NULL, head->parts.count)->parts, row, 1));
  } else if (head->head && same(first->head, head->head)) {
    PUSH(*result, joined(first->parts, row, 1));
  }
}

static void collect_heads(Shape *pattern, Row *heads) {
  if (is_choice(pattern)) {
    FOR_EACH(side, pattern->parts) {
      collect_heads(side, heads);
    }
  } else if (pattern->head) {
    PUSH(*heads, pattern);
  }
}

static Row *find_example(Matrix rows, const Row *wanted);

static Row *example_with_head(Matrix rows, const Row *wanted, const Shape *head) {
  Matrix narrowed = {0};
  FOR_EACH(row, rows) {
    specialise_row(&narrowed, row->items[0], row, head);
  }
  Row *example = find_example(narrowed, joined(head->parts, wanted, 1));
  if (!example) {
    return NULL;
  }
  Shape *first = NEW(Shape, head->head, head->type, {example->items, head->parts.count});
  return joined((Row){&first, 1}, example, head->parts.count);
}

static Shape *unmentioned_head(Row heads, Row mentioned) {
  FOR_EACH(head, heads) {
    bool is_mentioned = false;
    FOR_EACH(other, mentioned) {
      is_mentioned |= same(head->head, other->head);
    }
    if (!is_mentioned) {
      return head;
    }
  }
  return NULL;
}

// Values that `wanted` matches and no row does, or NULL if there are none.
static Row *find_example(Matrix rows, const Row *wanted) {
  if (wanted->count == 0 || rows.count == 0) {
    return rows.count == 0 ? (Row *)wanted : NULL;
  }
  Shape *first = wanted->items[0];
  Row *example = NULL;
  if (is_choice(first)) {
    FOR_EACH(side, first->parts) {
      example = example ? example : find_example(rows, joined((Row){&side, 1}, wanted, 1));
    }
    return example;
  }
  Row mentioned = {0};
  FOR_EACH(row, rows) {
    collect_heads(row->items[0], &mentioned);
  }
  Row heads = !first->head && mentioned.count > 0 ? all_heads(mentioned.items[0]->type) : (Row){0};
  const Shape *absent = unmentioned_head(heads, mentioned);
  if (heads.count == 0 || absent) {
    return example_with_head(rows, wanted, absent ? absent : first);
  }
  FOR_EACH(head, heads) {
    example = example ? example : example_with_head(rows, wanted, head);
  }
  return example;
}

static const char *shape_text(const Shape *example) {
  if (!example->head) {
    return "_";
  }
  Strings parts = {0};
  FOR_EACH(inner, example->parts) {
    PUSH(parts, shape_text(inner));
  }
  if (same(example->head, "::")) {
    const char *rest = parts.items[1];
    return format("[%s%s", parts.items[0],
                  same(rest, "[]")  ? "]"
                  : same(rest, "_") ? ", ...]"
                                    : format(", %s", rest + 1));
  }
  return parts.count ? format("%s(%s)", same(example->head, "(") ? "" : example->head, join(parts, ", "))
                     : example->head;
}

static const char *missing_from(Matrix rows, Shape *wanted) {
  const Row *example = find_example(rows, &(Row){&wanted, 1});
  return example ? shape_text(example->items[0]) : NULL;
}

// The patterns of the clauses that always apply when they match.
static Matrix certain_rows(Clauses clauses, bool reports_shadowing) {
  Matrix rows = {0};
  FOR_EACH(clause, clauses) {
    bool is_exact = !clause->guard;
    Shape *pattern = simplify(clause->pattern, &is_exact);
    if (reports_shadowing && !missing_from(rows, pattern)) {
      report_error(clause->position,
                   "this clause is shadowed: those before it match everything that it does");
    }
    if (is_exact) {
      PUSH(rows, joined((Row){&pattern, 1}, &(Row){0}, 0));
    }
  }
  return rows;
}

void report_shadowed_clauses(Clauses clauses) { certain_rows(clauses, true); }

const char *unmatched_node(Clauses clauses, const Category *category, const Production *production) {
  return missing_from(certain_rows(clauses, false),
                      shape(production->name.text, node_type(category), production->fields.count));
}

void check_match_coverage(const Term *match) {
  const char *missing = missing_from(certain_rows(match->clauses, true), shape(NULL, NULL, 0));
  if (missing) {
    report_error(match->position, "a clause is missing: nothing is sure to match %s", missing);
  }
}
