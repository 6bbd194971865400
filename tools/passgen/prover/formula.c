// Builds formulas, with the connectives, and writes them as SMT-LIB.
#include "formula.h"
#include "passgen/table.h"

static void absorb(Digest *digest, uint64_t word) {
  static const uint64_t multipliers[] = {0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f};
  for (int i = 0; i < 2; i++) {
    uint64_t mixed = (digest->halves[i] ^ word) * multipliers[i];
    digest->halves[i] = (mixed ^ mixed >> 29) + digest->halves[1 - i];
  }
}

static void absorb_text(Digest *digest, const char *text) {
  size_t length = text ? strlen(text) : 0;
  absorb(digest, length);
  for (size_t start = 0; start < length; start += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, text + start, length - start < sizeof word ? length - start : sizeof word);
    absorb(digest, word);
  }
}

const Formula *smt_make(Formula formula) {
  formula.digest = (Digest){{(uint64_t)formula.width, (uint64_t)formula.kind * 2 + formula.is_unbounded}};
  absorb_text(&formula.digest, formula.text[THEORY_INTEGERS]);
  absorb_text(&formula.digest, formula.text[THEORY_BITS]);
  formula.has_floats = formula.kind == FORMULA_FLOAT;
  formula.needs_bits = formula.has_floats || !formula.text[THEORY_INTEGERS];
  formula.has_wrapping = formula.is_wrapped;
  for (int i = 0; i < 3 && formula.parts[i]; i++) {
    const Formula *inner = formula.parts[i];
    absorb(&formula.digest, inner->digest.halves[0]);
    absorb(&formula.digest, inner->digest.halves[1]);
    formula.has_floats |= inner->has_floats;
    formula.has_division |= inner->has_division;
    formula.needs_bits |= inner->needs_bits;
    formula.has_wrapping |= inner->has_wrapping;
    formula.is_unbounded |= inner->is_unbounded && formula.kind == FORMULA_INTEGER && !formula.is_wrapped;
  }
  return memcpy(allocate(sizeof formula), &formula, sizeof formula);
}

bool smt_is_same(const Formula *left, const Formula *right) {
  return memcmp(&left->digest, &right->digest, sizeof left->digest) == 0;
}

const Formula *smt_variable(int number, FormulaKind kind, int width, bool is_unbounded) {
  const char *name = format("v%d", number);
  return smt_make((Formula){kind, width, {name, name}, .is_variable = true, .is_unbounded = is_unbounded});
}

const Formula *smt_truth(bool value) {
  static const Formula *truths[2];
  if (!truths[value]) {
    const char *text = value ? "true" : "false";
    truths[value] = smt_make((Formula){FORMULA_BOOL, 0, {text, text}, .is_known = true, .known = value});
  }
  return truths[value];
}

bool smt_is(const Formula *formula, bool value) { return formula == smt_truth(value); }

static const Formula *connective(const char *text, const Formula *left, const Formula *right) {
  return smt_make((Formula){FORMULA_BOOL, 0, {text, text}, .parts = {left, right}});
}

const Formula *smt_not(const Formula *formula) {
  return formula->is_known ? smt_truth(!formula->known) : connective("(not $0)", formula, NULL);
}

const Formula *smt_and(const Formula *left, const Formula *right) {
  if (left->is_known || right->is_known || smt_is_same(left, right)) {
    return smt_is(left, true) || smt_is(right, false) ? right : left;
  }
  return connective("(and $0 $1)", left, right);
}

const Formula *smt_or(const Formula *left, const Formula *right) {
  if (left->is_known || right->is_known || smt_is_same(left, right)) {
    return smt_is(left, false) || smt_is(right, true) ? right : left;
  }
  return connective("(or $0 $1)", left, right);
}

const Formula *smt_if(const Formula *condition, const Formula *yes, const Formula *no) {
  if (condition->is_known || smt_is_same(yes, no)) {
    return smt_is(condition, false) ? no : yes;
  }
  int width = yes->width > no->width ? yes->width : no->width;
  const char *text = "(ite $0 $1 $2)";
  return smt_make((Formula){
      yes->kind, width, {text, text}, .parts = {condition, smt_widen(yes, width), smt_widen(no, width)}});
}

const Formula *smt_identical(const Formula *left, const Formula *right) {
  if (smt_is_same(left, right) || (left->is_known && right->is_known)) {
    return smt_truth(left->known == right->known);
  }
  int width = left->width > right->width ? left->width : right->width;
  return connective("(= $0 $1)", smt_widen(left, width), smt_widen(right, width));
}

typedef struct {
  Theory theory;
  PgBuffer *declarations;
  PgBuffer *bindings;
  int binding_count;
  Strings factors[2]; // the left and the right ones of the products of two unknowns
  PgTable names;      // digests, to the names of the formulas written so far
} Script;

static const char *sort_text(const Formula *formula, Theory theory) {
  if (formula->kind == FORMULA_INTEGER) {
    return theory == THEORY_INTEGERS ? "Int" : format("(_ BitVec %d)", formula->width);
  }
  return formula->kind == FORMULA_BOOL ? "Bool" : format("Float%d", formula->width);
}

static void declare(Script *script, const Formula *variable) {
  const char *name = variable->text[script->theory];
  pg_printf(script->declarations, "(declare-const %s %s)\n", name, sort_text(variable, script->theory));
  if (variable->kind == FORMULA_INTEGER && script->theory == THEORY_INTEGERS && !variable->is_unbounded) {
    const char *limit = smt_decimal_power(variable->width - 1);
    pg_printf(script->declarations, "(assert (and (<= (- %s) %s) (< %s %s)))\n", limit, name, name, limit);
  }
}

static void bind_name(Script *script, const char *name, const char *text, const char *const *parts) {
  pg_printf(script->bindings, "(let ((%s ", name);
  for (const char *next = text; *next; next++) {
    if (*next == '$') {
      pg_puts(script->bindings, parts[*++next - '0']);
    } else {
      pg_write(script->bindings, next, 1);
    }
  }
  pg_puts(script->bindings, "))\n");
}

static const char *name_of(Script *script, const Formula *formula) {
  const PgList *halves = pg_list(run_context(), 2,
                                 (PgValue[]){pg_integer((int64_t)formula->digest.halves[0]),
                                             pg_integer((int64_t)formula->digest.halves[1])});
  const char *name = pg_table_get(&script->names, halves);
  if (name) {
    return name;
  }
  name = formula->text[script->theory];
  if (formula->is_variable) {
    declare(script, formula);
  } else if (formula->parts[0]) {
    const char *parts[3] = {0};
    for (int i = 0; i < 3 && formula->parts[i]; i++) {
      parts[i] = name_of(script, formula->parts[i]);
    }
    if (same(formula->text[script->theory], "(* $0 $1)") && !formula->parts[0]->is_known &&
        !formula->parts[1]->is_known) {
      PUSH_NEW(script->factors[0], parts[0]);
      PUSH_NEW(script->factors[1], parts[1]);
    }
    name = format("t%d", script->binding_count++);
    bind_name(script, name, formula->text[script->theory], parts);
  }
  pg_table_put(&script->names, halves, name);
  return name;
}

// A product grows with one factor where the other is positive. The solver is slow to find that out.
static void state_monotony(PgBuffer *body, Strings varying, Strings fixed) {
  enum { MOST_FACTORS = 4 };
  if (varying.count > MOST_FACTORS || fixed.count > MOST_FACTORS) {
    return;
  }
  FOR_EACH(low, varying) {
    FOR_EACH(high, varying) {
      for (int i = 0; low != high && i < fixed.count; i++) {
        pg_printf(body, " (let ((a %s) (b %s) (c %s))", low, high, fixed.items[i]);
        pg_puts(body, " (=> (<= a b) (ite (>= c 0) (<= (* a c) (* b c)) (>= (* a c) (* b c)))))");
      }
    }
  }
}

const char *smt_script(const Formula *goal, Formulas shown, Theory theory) {
  Script script = {theory, new_buffer(), new_buffer(), 0, .names = *pg_table(&run_context()->arena, "(ww)")};
  PgBuffer *body = new_buffer();
  pg_printf(body, "(and %s", name_of(&script, goal));
  for (int i = 0; i < shown.count; i++) {
    pg_printf(script.declarations, "(declare-const s%d %s)\n", i, sort_text(shown.items[i], theory));
    pg_printf(body, " (= s%d %s)", i, name_of(&script, shown.items[i]));
  }
  state_monotony(body, script.factors[0], script.factors[1]);
  state_monotony(body, script.factors[1], script.factors[0]);
  for (int i = 0; i <= script.binding_count; i++) {
    pg_puts(body, ")");
  }
  return format("%s(assert %s%s)\n", pg_buffer_text(script.declarations), pg_buffer_text(script.bindings),
                pg_buffer_text(body));
}
