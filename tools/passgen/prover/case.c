// The forks and the assumptions of one case. A case is run from the start for each path.
#include "case.h"

void case_end(Case *proof, Ending ending, const char *reason) {
  proof->ending = ending;
  proof->reason = reason;
  longjmp(proof->exit, 1);
}

int case_fork(Case *proof, int ways) {
  Path *path = proof->path;
  if (proof->next_fork == MOST_FORKS) {
    case_end(proof, ENDING_UNREADABLE, "has too many cases");
  }
  if (proof->next_fork == path->length) {
    path->taken[path->length] = 0;
    path->ways[path->length++] = ways;
  }
  return path->taken[proof->next_fork++];
}

bool case_next_path(Path *path) {
  while (path->length > 0 && ++path->taken[path->length - 1] == path->ways[path->length - 1]) {
    path->length--;
  }
  return path->length > 0;
}

bool case_decide(Case *proof, const Formula *condition, bool must) {
  if (condition->is_known) {
    return condition->known;
  }
  bool holds = must || case_fork(proof, 2) == 0;
  proof->assumed = smt_and(proof->assumed, holds ? condition : smt_not(condition));
  return holds;
}

bool case_guess(Case *proof, const Value *opaque, bool must) {
  if (proof->stage > STAGE_GUARD && !must) {
    case_end(proof, ENDING_UNREADABLE, opaque->name);
  }
  return must || case_fork(proof, 2) == 0;
}

const Formula *case_variable(Case *proof, FormulaKind kind, int width, bool is_unbounded) {
  return smt_variable(proof->variable_count++, kind, width, is_unbounded);
}

static const Formula *have_equal_arguments(const Application *earlier, Formulas arguments) {
  const Formula *all = smt_truth(earlier->arguments.count == arguments.count);
  for (int i = 0; i < arguments.count && !smt_is(all, false); i++) {
    all = smt_and(all, smt_identical(earlier->arguments.items[i], arguments.items[i]));
  }
  return all;
}

const Formula *case_apply(Case *proof, const void *owner, const char *role, Formulas arguments,
                          const Formula *fresh) {
  const Formula *agrees = smt_truth(true);
  FOR_EACH(earlier, proof->applications) {
    if (earlier->owner == owner && same(earlier->role, role)) {
      const Formula *is_repeat = have_equal_arguments(earlier, arguments);
      if (smt_is(is_repeat, true)) {
        return earlier->result;
      }
      agrees = smt_and(agrees, smt_or(smt_not(is_repeat), smt_identical(earlier->result, fresh)));
    }
  }
  proof->assumed = smt_and(proof->assumed, agrees);
  PUSH(proof->applications, NEW(Application, owner, role, arguments, fresh));
  return fresh;
}
