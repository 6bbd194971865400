// Productions that `opens` and `closes` join are the ends of pairs, and the first field of an end names its
// pair. A rule must keep each end that it matches as it was, or cancel it against its partner.
#include "symbolic.h"

typedef struct {
  Symbol *node;
  PgEvaluation evaluation;
  bool is_accounted_for;
} End;
typedef VECTOR(End) Ends;

static const Production *find_end(const Language *language, const char *pairing, bool is_opening) {
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      if (production->pairing && same(production->pairing, pairing) && production->opens == is_opening) {
        return production;
      }
    }
  }
  return NULL;
}

Strings pairings_of(const Language *language) {
  Strings pairings = {0};
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      if (production->pairing && find_end(language, production->pairing, true) == production) {
        PUSH(pairings, production->pairing);
      }
    }
  }
  return pairings;
}

bool has_pairing(const Language *language, const char *name) { return find_end(language, name, true); }

void check_ends(const Language *language) {
  FOR_EACH(category, language->categories) {
    FOR_EACH(end, category->productions) {
      if (end->pairing && (end->fields.count == 0 || end->fields.items[0]->shape.kind == PG_FIELD_NODE)) {
        fail(end->name.position, "the first field of %s must name its pair, as an int does", end->name.text);
      }
      if (end->pairing && !find_end(language, end->pairing, !end->opens)) {
        fail(language->name.position, "%s has %s, but nothing that %s %s", language->name.text,
             end->name.text, end->opens ? "closes" : "opens", end->pairing);
      }
    }
  }
}

static Symbol *as_matched(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  bool is_rewritten = symbol->kind == SYMBOL_APPLY && same(symbol->name, "rewrite");
  return is_rewritten ? as_matched(trial, symbol->parts.items[0]) : symbol;
}

// Ends that the target language lacks are consumed by the pass, and so are left out.
static void collect_ends(Trial *trial, Symbol *symbol, PgEvaluation evaluation, Ends *ends) {
  symbol = as_matched(trial, symbol);
  const Production *production = symbol->kind == SYMBOL_NODE ? symbol->production : NULL;
  if (production && production->pairing && has_pairing(trial->pass->to, production->pairing)) {
    PUSH(*ends, NEW(End, .node = symbol, .evaluation = evaluation));
  }
  for (int i = 0; i < symbol->parts.count; i++) {
    PgEvaluation own = production ? production->fields.items[i]->shape.evaluation : PG_STRICT;
    collect_ends(trial, symbol->parts.items[i], own > evaluation ? own : evaluation, ends);
  }
}

static bool is_alike(Trial *trial, Symbol *left, Symbol *right) {
  left = as_matched(trial, left);
  right = as_matched(trial, right);
  if (left == right) {
    return true;
  }
  bool are_alike = left->kind == right->kind && (left->kind == SYMBOL_NODE || left->kind == SYMBOL_LITERAL) &&
                   same(left->name, right->name) && left->parts.count == right->parts.count;
  for (int i = 0; are_alike && i < left->parts.count; i++) {
    are_alike = is_alike(trial, left->parts.items[i], right->parts.items[i]);
  }
  return are_alike;
}

static bool is_kept_as(Trial *trial, const End *old, const End *now) {
  return is_alike(trial, old->node, now->node);
}

static bool is_partner(Trial *trial, const End *end, const End *other) {
  const Production *production = end->node->production;
  return same(production->pairing, other->node->production->pairing) &&
         production->opens != other->node->production->opens &&
         is_alike(trial, end->node->parts.items[0], other->node->parts.items[0]);
}

static void account_for(Trial *trial, Ends ends, Ends others,
                        bool (*fits)(Trial *, const End *, const End *)) {
  FOR_EACH(end, ends) {
    FOR_EACH(other, others) {
      if (!end->is_accounted_for && !other->is_accounted_for && end->evaluation == other->evaluation &&
          fits(trial, end, other)) {
        end->is_accounted_for = other->is_accounted_for = true;
      }
    }
  }
}

static void refuse_the_rest(Trial *trial, Ends ends, const char *fault) {
  FOR_EACH(end, ends) {
    const Production *production = end->node->production;
    if (!end->is_accounted_for && !find_name(trial->pass->establishes, production->pairing)) {
      end_trial(
          trial, TRIAL_REFUTED,
          format("this rule breaks the %s: it %s %s\nkeep each end as it is, or remove it together with "
                 "the other end of the same pair",
                 production->pairing, fault, production->name.text));
    }
  }
}

void check_pairing(Trial *trial, Symbol *left, Symbol *right) {
  Ends before = {0};
  Ends after = {0};
  collect_ends(trial, left, PG_STRICT, &before);
  collect_ends(trial, right, PG_STRICT, &after);
  account_for(trial, before, after, is_kept_as);
  FOR_EACH(end, before) {
    end->node->is_cancelled = !end->is_accounted_for;
  }
  account_for(trial, before, before, is_partner);
  FOR_EACH(end, before) {
    end->node->is_cancelled &= end->is_accounted_for;
  }
  refuse_the_rest(trial, before, "drops or changes");
  refuse_the_rest(trial, after, "adds another");
}
