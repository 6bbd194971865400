// Writes the test by which a pass skips a subtree that lacks some production of each of its patterns.
#include "emit.h"

// With more alternatives than this, the test would cost more than it saves.
enum { MOST_NEEDS = 8 };

// A rule can fire in a subtree only if that has every production of one of these sets.
typedef struct {
  PgTagSet sets[MOST_NEEDS];
  int count; // goes on past the room
} Needs;

PgTagSet tag_bit(const Production *production) { return pg_tag_bit((uint32_t)production->tag); }

const char *c_tag_set(PgTagSet set) {
  return format("((PgTagSet)%#llxULL << 64 | %#llxULL)", (unsigned long long)(set >> 64),
                (unsigned long long)set);
}

// What `~` and `==` match may be elsewhere in the tree.
static PgTagSet needed_by(const Term *pattern) {
  if (pattern->kind == TERM_THROUGH || pattern->kind == TERM_SAME) {
    return 0;
  }
  if (pattern->kind == TERM_EITHER) {
    return needed_by(operand(pattern, 0)) & needed_by(operand(pattern, 1));
  }
  PgTagSet needed = pattern->kind == TERM_CONSTRUCT ? tag_bit(pattern->production) : 0;
  FOR_EACH(inner, pattern->operands) {
    needed |= needed_by(inner);
  }
  return needed;
}

static void add_need(Needs *needs, PgTagSet set) {
  for (int i = 0; i < needs->count && i < MOST_NEEDS; i++) {
    if ((needs->sets[i] & set) == needs->sets[i]) {
      return;
    }
  }
  if (needs->count < MOST_NEEDS) {
    needs->sets[needs->count] = set;
  }
  needs->count++;
}

static void add_alternatives(Needs *needs, const Term *pattern) {
  if (pattern->kind == TERM_ALIAS) {
    add_alternatives(needs, operand(pattern, 1));
  } else if (pattern->kind == TERM_EITHER) {
    FOR_EACH(side, pattern->operands) {
      add_alternatives(needs, side);
    }
  } else {
    add_need(needs, needed_by(pattern));
  }
}

void emit_shortcut(PgBuffer *out, const Pass *pass, PgTagSet always_seen) {
  Needs needs = {0};
  FOR_EACH(rule, pass->rules) {
    add_alternatives(&needs, rule->clause->pattern);
  }
  if (pass->translates_types || needs.count > MOST_NEEDS) {
    return;
  }
  Strings tests = {0};
  PUSH(tests, format("!(node->contains & %s)", c_tag_set(always_seen)));
  for (int i = 0; i < needs.count; i++) {
    PUSH(tests, format("(~node->contains & %s)", c_tag_set(needs.sets[i])));
  }
  pg_printf(out, "  if (%s) return node;\n", join(tests, " &&\n      "));
}
