// Weighs the two sides of a rule, with an unknown weight of at least 1 for each production.
#include "case.h"

enum { WEIGHT_BITS = 12, DEEPEST_CALL = 4, MOST_CHOICES = 10 };

// A number of nodes of one production, or of copies of one operand, whose weight is unknown.
typedef struct {
  const void *subject;
  bool is_operand;
  int count;
} Share;
typedef VECTOR(const Share) Weight;

typedef struct {
  const Rule *rule;
  PgTable *weights;   // productions, to the solver's variables
  PgTable *bound;     // locals, to their weights
  const Formula *due; // what the weights must satisfy
  bool is_measurable;
  int depth;
  unsigned choices; // a bit for each `|` in the pattern: which side is weighed
  int choice_count;
} Scales;

static Weight combined(Weight left, Weight right, int sign) {
  FOR_EACH(share, right) {
    PUSH(left, NEW(Share, share->subject, share->is_operand, sign * share->count));
  }
  return left;
}

static Weight single(const void *subject, bool is_operand) {
  Weight weight = {0};
  PUSH(weight, NEW(Share, subject, is_operand, 1));
  return weight;
}

static void remember(const Scales *scales, const Local *local, Weight weight) {
  pg_table_put(scales->bound, local, NEW(Weight, weight.items, weight.count));
}

static const Formula *weight_of(const Scales *scales, const Production *production) {
  if (!pg_table_get(scales->weights, production)) {
    const Formula *extra = smt_variable((int)scales->weights->count, FORMULA_INTEGER, WEIGHT_BITS, false);
    pg_table_put(scales->weights, production, smt_if(smt_less(extra, smt_integer(1)), smt_integer(1), extra));
  }
  return pg_table_get(scales->weights, production);
}

// A lower bound. What `~` looks through may be a variable, so its parts stay unweighed.
static Weight weigh_pattern(Scales *scales, const Term *pattern) {
  if (pattern->kind == TERM_SPREAD) {
    return weigh_pattern(scales, operand(pattern, 0));
  }
  if (pattern->kind == TERM_SAME && operand(pattern, 0)->kind == TERM_NAME) {
    const Weight *same_tree = pg_table_get(scales->bound, operand(pattern, 0)->local);
    return same_tree ? *same_tree : (Weight){0};
  }
  if (!holds_terms(pattern->type)) {
    return (Weight){0};
  }
  switch (pattern->kind) {
  case TERM_EITHER:
    return weigh_pattern(scales, operand(pattern, (int)(scales->choices >> scales->choice_count++ & 1)));
  case TERM_ALIAS: {
    Weight weight = weigh_pattern(scales, operand(pattern, 1));
    if (operand(pattern, 0)->kind == TERM_BIND) {
      remember(scales, operand(pattern, 0)->local, weight);
    }
    return weight;
  }
  case TERM_CONSTRUCT:
  case TERM_LIST:
  case TERM_SOME: {
    Weight weight = pattern->kind == TERM_CONSTRUCT ? single(pattern->production, false) : (Weight){0};
    FOR_EACH(inner, pattern->operands) {
      weight = combined(weight, weigh_pattern(scales, inner), 1);
    }
    return weight;
  }
  case TERM_BIND:
    remember(scales, pattern->local, single(pattern, true));
    return single(pattern, true);
  default:
    return single(pattern, true);
  }
}

// Whether the guard has the test, or `test <= 1` or `test == 1`, among its conjuncts.
static bool is_guarded(const Term *guard, const char *test, const Term *first, const Term *second) {
  if (guard && is_operator(guard, "&&")) {
    return is_guarded(operand(guard, 0), test, first, second) ||
           is_guarded(operand(guard, 1), test, first, second);
  }
  if (guard && second) {
    bool is_at_most_one = guard->kind == TERM_BINARY && operand(guard, 1)->kind == TERM_INTEGER &&
                          operand(guard, 1)->integer <= 1 + same(guard->name, "<") &&
                          (same(guard->name, "==") || same(guard->name, "<=") || same(guard->name, "<"));
    guard = is_at_most_one ? operand(guard, 0) : NULL;
  }
  bool is_the_test = guard && is_call_of(guard, test) && guard->operands.count == (second ? 2 : 1);
  return is_the_test && first->local && operand(guard, 0)->local == first->local &&
         (!second || (second->local && operand(guard, 1)->local == second->local));
}

static Weight weigh(Scales *scales, const Term *term);

static void require_light_constants(Scales *scales) {
  Productions productions = scales->rule->category->productions;
  FOR_EACH(variable, productions) {
    FOR_EACH(constant, productions) {
      if (is_variable_production(variable) && is_constant_production(constant)) {
        scales->due =
            smt_and(scales->due, smt_not(smt_less(weight_of(scales, variable), weight_of(scales, constant))));
      }
    }
  }
}

static const Term *only_item(const Term *term) {
  return term->kind == TERM_LIST && term->operands.count == 1 ? operand(term, 0) : term;
}

static Weight weigh_substitution(Scales *scales, const Term *call) {
  const Term *guard = scales->depth == 0 ? scales->rule->clause->guard : NULL;
  const Term *tree = operand(call, 0);
  const Term *node = only_item(operand(call, 2));
  if (is_guarded(guard, "uses", only_item(operand(call, 1)), tree)) {
    return combined(weigh(scales, tree), weigh(scales, node), 1);
  }
  scales->is_measurable &= is_guarded(guard, "constant", node, NULL) ||
                           (node->kind == TERM_CONSTRUCT && is_constant_production(node->production));
  require_light_constants(scales);
  return weigh(scales, tree);
}

static Weight weigh_call(Scales *scales, const Term *call) {
  if (is_call_of(call, "replace") || is_call_of(call, "subst")) {
    return weigh_substitution(scales, call);
  }
  if (call->annotation || is_call_of(call, "copy") || is_call_of(call, "rename") ||
      is_call_of(call, "rewrite") || is_call_of(call, "descend")) {
    return weigh(scales, operand(call, 0));
  }
  scales->is_measurable &= call->function && scales->depth < DEEPEST_CALL;
  if (!scales->is_measurable) {
    return (Weight){0};
  }
  Scales inner = *scales;
  inner.bound = new_bindings();
  inner.depth++;
  for (int i = 0; i < call->operands.count; i++) {
    remember(&inner, call->function->locals.items[i], weigh(scales, operand(call, i)));
  }
  Weight weight = weigh(&inner, call->function->body);
  scales->is_measurable &= inner.is_measurable;
  scales->due = smt_and(scales->due, inner.due);
  return weight;
}

static int count_of(Weight weight, const void *subject) {
  int count = 0;
  FOR_EACH(share, weight) {
    count += share->subject == subject ? share->count : 0;
  }
  return count;
}

// At least as heavy as either.
static Weight heavier(Weight left, Weight right) {
  FOR_EACH(share, right) {
    int lacking = count_of(right, share->subject) - count_of(left, share->subject);
    if (lacking > 0) {
      PUSH(left, NEW(Share, share->subject, share->is_operand, lacking));
    }
  }
  return left;
}

// An upper bound.
static Weight weigh(Scales *scales, const Term *term) {
  Weight weight = {0};
  if (term->kind != TERM_SPREAD && !holds_terms(term->type)) {
    return weight;
  }
  switch (term->kind) {
  case TERM_NAME:
    scales->is_measurable &= pg_table_get(scales->bound, term->local) != NULL;
    return scales->is_measurable ? *(const Weight *)pg_table_get(scales->bound, term->local) : weight;
  case TERM_CALL:
    return weigh_call(scales, term);
  case TERM_IF:
    return heavier(weigh(scales, operand(term, 1)), weigh(scales, operand(term, 2)));
  case TERM_MATCH:
    FOR_EACH(clause, term->clauses) {
      weight = heavier(weight, weigh(scales, clause->body));
    }
    return weight;
  case TERM_BLOCK:
    FOR_EACH(statement, term->operands) {
      if (statement->kind == TERM_LET && operand(statement, 0)->kind == TERM_BIND) {
        remember(scales, operand(statement, 0)->local, weigh(scales, operand(statement, 1)));
      }
    }
    return weigh(scales, operand(term, term->operands.count - 1));
  case TERM_CONSTRUCT:
  case TERM_LIST:
  case TERM_SPREAD:
  case TERM_CONVERT:
    weight = term->kind == TERM_CONSTRUCT ? single(term->production, false) : weight;
    FOR_EACH(inner, term->operands) {
      weight = combined(weight, weigh(scales, inner), 1);
    }
    return weight;
  default:
    scales->is_measurable = false;
    return weight;
  }
}

// An operand may weigh any amount from 1 up, or from 0 if it is a list or an optional.
static const Formula *is_lighter(Scales *scales) {
  const Clause *clause = scales->rule->clause;
  Weight left = weigh_pattern(scales, clause->pattern);
  Weight saved = combined(left, weigh(scales, clause->body), -1);
  const Formula *least = smt_integer(0);
  FOR_EACH(share, saved) {
    const Term *pattern = share->is_operand ? share->subject : NULL;
    scales->is_measurable &= !pattern || count_of(saved, pattern) >= 0;
    const Formula *each =
        pattern ? smt_integer(pattern->type->kind == META_NODE) : weight_of(scales, share->subject);
    least = smt_arithmetic('+', least, smt_arithmetic('*', smt_integer(share->count), each));
  }
  return smt_and(smt_truth(scales->is_measurable), smt_and(scales->due, smt_less(smt_integer(0), least)));
}

static void count_choice(Term *term, void *count) {
  *(int *)count += term->kind == TERM_EITHER && holds_terms(term->type);
}

const Formula *shrinks(const Rule *rule, PgTable *weights) {
  int count = 0;
  walk_term(rule->clause->pattern, count_choice, &count);
  const Formula *all = smt_truth(count <= MOST_CHOICES && !rule->roots.items[0]->is_type);
  for (unsigned choices = 0; !smt_is(all, false) && choices < 1U << count; choices++) {
    all = smt_and(
        all, is_lighter(&(Scales){rule, weights, new_bindings(), smt_truth(true), true, .choices = choices}));
  }
  return all;
}
