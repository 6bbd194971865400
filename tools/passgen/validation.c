// Checks each `validates`: the validator must read the other pass's claims, and be in a place to run.
// What it asks the solver cannot be seen from here, so the report names it as trusted.
#include "model.h"

static void find_production_use(Term *term, void *productions) {
  if (term->kind == TERM_CONSTRUCT && term->production && term->production->origin) {
    PUSH_NEW(*(Productions *)productions, term->production);
  }
}

static Productions mentioned_by(const Pass *pass) {
  Productions productions = {0};
  FOR_EACH(rule, pass->rules) {
    walk_clause(rule->clause, find_production_use, &productions);
  }
  FOR_EACH(function, pass->functions) {
    walk_term(function->is_used ? function->body : NULL, find_production_use, &productions);
  }
  return productions;
}

// A pass leaves its claims in the productions that a language adds for them, or relies on those there.
static bool reads_claims_of(const Pass *validator, const Pass *pass) {
  Productions read = mentioned_by(validator);
  Productions claims = mentioned_by(pass);
  bool reads = false;
  FOR_EACH(claim, claims) {
    reads |= claim->origin == validator->from && CONTAINS(read, claim);
  }
  return reads && pass->to == validator->from && pass != validator;
}

// Whether the pass may have run, with no run of the validator since, once these steps are done.
static bool is_pending_after(Steps steps, const Pass *validator, const Pass *pass, bool is_pending) {
  FOR_EACH(step, steps) {
    is_pending = step->pass == pass || (is_pending && step->pass != validator);
    bool may_skip_group = step->kind != STEP_FIX;
    is_pending = (is_pending && may_skip_group) ||
                 is_pending_after((Steps){step->group.items, step->group.count}, validator, pass, is_pending);
  }
  return is_pending;
}

// C runs such a pipeline on a tree from the middle of another.
static bool starts_a_branch(const Model *model, const Pass *validator) {
  bool is_found = false;
  FOR_EACH(pipeline, model->pipelines) {
    is_found |=
        !pipeline->is_included && pipeline->steps.count > 0 && pipeline->steps.items[0]->pass == validator;
  }
  return is_found;
}

static bool is_in_steps(Steps steps, const Pass *pass) {
  bool is_found = false;
  FOR_EACH(step, steps) {
    is_found |= step->pass == pass || is_in_steps((Steps){step->group.items, step->group.count}, pass);
  }
  return is_found;
}

// NULL if it can.
static const char *why_it_cannot_validate(const Model *model, const Pass *validator, const Pass *pass) {
  if (!reads_claims_of(validator, pass)) {
    return format("it reads nothing of %s that this pass builds or matches", validator->from->name.text);
  }
  if (validator->is_optional) {
    return "it is optional";
  }
  if (starts_a_branch(model, validator)) {
    return NULL;
  }
  bool runs = false;
  FOR_EACH(pipeline, model->pipelines) {
    if (!pipeline->is_included && is_pending_after(pipeline->steps, validator, pass, false)) {
      return format("it is not sure to run after that pass in the pipeline %s", pipeline->name.text);
    }
    runs |= is_in_steps(pipeline->steps, validator);
  }
  return runs ? NULL : "no pipeline runs it";
}

void check_validations(const Model *model, const Pass *validator) {
  FOR_EACH(name, validator->validates) {
    Pass *pass = find_pass(model, name->text);
    if (!pass) {
      fail(name->position, "there is no pass %s", name->text);
    }
    const char *why = why_it_cannot_validate(model, validator, pass);
    if (why) {
      fail(name->position, "%s cannot validate %s: %s", validator->name.text, name->text, why);
    }
    pass->validator = validator;
  }
}
