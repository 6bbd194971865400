// Follows each pipeline: languages must fit, annotations must be there when they are read, and
// stated orders must hold.
#include "check.h"

typedef struct {
  const Annotation *annotation;
  const Pass *lost_in; // NULL while it is valid
  const char *how;
} Fate;

typedef struct {
  const Model *model;
  const Pipeline *pipeline;
  const Language *language;
  VECTOR(Fate) fates; // of the annotations established so far
  VECTOR(const Pass) order;
} Walk;

static const Name *find_name(Names names, const char *text) {
  FOR_EACH(name, names) {
    if (same(name->text, text)) {
      return name;
    }
  }
  return NULL;
}

static Pass *find_pass(const Model *model, const char *name) {
  FOR_EACH(pass, model->passes) {
    if (same(pass->name.text, name)) {
      return pass;
    }
  }
  return NULL;
}

static Steps splice(const Model *model, Steps declared, int depth);

static Steps splice_pipeline(const Model *model, Name name, int depth) {
  Strings known = {0};
  FOR_EACH(pass, model->passes) {
    PUSH(known, pass->name.text);
  }
  FOR_EACH(pipeline, model->pipelines) {
    if (same(pipeline->name.text, name.text)) {
      if (depth > model->pipelines.count) {
        fail(name.position, "the pipeline %s includes itself", name.text);
      }
      pipeline->is_included = true;
      return splice(model, pipeline->declared, depth + 1);
    }
    PUSH(known, pipeline->name.text);
  }
  fail(name.position, "there is no pass or pipeline %s%s", name.text, suggestion(name.text, known));
}

static Steps splice(const Model *model, Steps declared, int depth) {
  Steps steps = {0};
  FOR_EACH(original, declared) {
    Step *step =
        NEW(Step, original->kind, original->name, original->description, original->fuel, .pass = NULL);
    Steps group = splice(model, (Steps){original->group.items, original->group.count}, depth);
    FOR_EACH(inner, group) {
      PUSH(step->group, inner);
    }
    step->pass = step->kind == STEP_NAMED ? find_pass(model, step->name.text) : NULL;
    if (step->kind == STEP_NAMED && group.count && !step->pass) {
      fail(step->name.position, "`when` takes a pass, and there is no pass %s", step->name.text);
    }
    Steps spliced = step->kind == STEP_NAMED && !step->pass ? splice_pipeline(model, step->name, depth)
                                                            : (Steps){&step, 1};
    FOR_EACH(inner, spliced) {
      PUSH(steps, inner);
    }
  }
  return steps;
}

static void check_declared_names(const Model *model, const Pass *pass, Names names) {
  FOR_EACH(name, names) {
    if (!find_annotation(model, name->text) && !carries(pass->from, name->text) &&
        !carries(pass->to, name->text) && !has_pairing(pass->to, name->text)) {
      fail(name->position, "there is no annotation %s in %s or %s", name->text, pass->from->name.text,
           pass->to->name.text);
    }
  }
}

// What a pass says about annotations must agree with what it does.
static void check_declarations(const Model *model, Pass *pass) {
  check_declared_names(model, pass, pass->establishes);
  check_declared_names(model, pass, pass->consumes);
  check_declared_names(model, pass, pass->invalidates);
  FOR_EACH(name, pass->from->carries) {
    const Name *consumed = find_name(pass->consumes, name);
    if (carries(pass->to, name) && consumed) {
      fail(consumed->position, "%s cannot consume %s, since %s still carries it", pass->name.text, name,
           pass->to->name.text);
    } else if (carries(pass->to, name)) {
      PUSH(pass->preserves, name);
    } else if (!consumed) {
      fail(pass->name.position, "%s is lost before it is consumed: %s carries it, and %s does not", name,
           pass->from->name.text, pass->to->name.text);
    }
  }
  check_ends(pass->to);
  Strings pairings = pairings_of(pass->from);
  FOR_EACH(name, pairings) {
    if (has_pairing(pass->to, name) && !find_name(pass->establishes, name)) {
      PUSH(pass->preserves, name);
    }
  }
  FOR_EACH(annotation, model->annotations) {
    const Name *declared = find_name(pass->establishes, annotation->name.text);
    if (declared && !CONTAINS(pass->writes, annotation)) {
      fail(declared->position, "%s never annotates a node with %s", pass->name.text, declared->text);
    }
  }
  FOR_EACH(ordering, pass->orderings) {
    if (!find_pass(model, ordering->other.text)) {
      fail(ordering->other.position, "there is no pass %s", ordering->other.text);
    }
  }
}

static Fate *fate_of(const Walk *walk, const Annotation *annotation) {
  FOR_EACH(fate, walk->fates) {
    if (fate->annotation == annotation) {
      return fate;
    }
  }
  return NULL;
}

static void require_valid(const Walk *walk, const Step *step, const Annotation *annotation,
                          const char *verb) {
  const Fate *fate = fate_of(walk, annotation);
  if (!fate) {
    fail(step->name.position, "%s %s %s before it is established", step->name.text, verb,
         annotation->name.text);
  }
  if (fate->lost_in) {
    fail(step->name.position, "%s %s %s after %s %s", step->name.text, verb, annotation->name.text,
         fate->lost_in->name.text, fate->how);
  }
}

typedef struct {
  const Pass *pass;
  const Annotation *annotation;
  Terms annotated;
} Loss;

static bool is_carrier(const Annotation *annotation, const Production *production) {
  return production->origin && (find_name(annotation->carriers, production->name.text) ||
                                find_name(annotation->carriers, production->category));
}

static void find_bare_nodes(Term *term, Loss *loss) {
  if (term->kind == TERM_CALL && term->annotation == loss->annotation) {
    PUSH(loss->annotated, operand(term, 0));
  }
  if (term->kind == TERM_CONSTRUCT && is_carrier(loss->annotation, term->production) &&
      !CONTAINS(loss->annotated, term)) {
    const char *name = loss->annotation->name.text;
    fail(term->position, "%s is lost before it is consumed: this new %s has none, and %s has no default",
         name, term->name, name);
  }
  bool has_pattern = term->kind == TERM_LET || term->kind == TERM_GENERATOR || term->kind == TERM_IS;
  for (int i = 0; i < term->operands.count; i++) {
    if (!has_pattern || i != (term->kind == TERM_IS)) {
      find_bare_nodes(operand(term, i), loss);
    }
  }
  FOR_EACH(clause, term->clauses) {
    find_bare_nodes(clause->body, loss);
  }
}

// Without a default, each new carrier must be annotated, or inherit as the root of a rule.
static void require_kept(const Pass *pass, const Annotation *annotation) {
  Loss loss = {pass, annotation, {0}};
  FOR_EACH(rule, pass->rules) {
    bool inherits = same(annotation->travel.text, "value");
    FOR_EACH(root, rule->roots) {
      inherits &= is_carrier(annotation, root);
    }
    if (inherits) {
      PUSH(loss.annotated, rule->clause->body);
    }
    find_bare_nodes(rule->clause->body, &loss);
  }
  FOR_EACH(function, pass->functions) {
    if (function->is_used) {
      find_bare_nodes(function->body, &loss);
    }
  }
}

static void establish(Walk *walk, Step *step, const Annotation *annotation) {
  if (!fate_of(walk, annotation)) {
    PUSH(walk->fates, NEW(Fate, .annotation = annotation));
  }
  fate_of(walk, annotation)->lost_in = NULL;
  PUSH_NEW(step->established, annotation);
}

static void follow_annotation(Walk *walk, Step *step, const Annotation *annotation) {
  Pass *pass = step->pass;
  const char *name = annotation->name.text;
  bool is_consumed = find_name(pass->consumes, name);
  bool is_established = find_name(pass->establishes, name);
  if (is_consumed ||
      (!is_established && (CONTAINS(pass->reads, annotation) || CONTAINS(pass->writes, annotation)))) {
    require_valid(walk, step, annotation,
                  is_consumed                         ? "consumes"
                  : CONTAINS(pass->reads, annotation) ? "reads"
                                                      : "writes");
  }
  Fate *fate = fate_of(walk, annotation);
  if (is_established) {
    establish(walk, step, annotation);
  } else if (fate && !fate->lost_in) {
    fate->how = is_consumed                          ? "consumed it"
                : find_name(pass->invalidates, name) ? "invalidated it"
                : pass->may_move_code && same(annotation->travel.text, "context")
                    ? "invalidated it: it is of the context, and that pass may move code"
                    : NULL;
    fate->lost_in = fate->how ? pass : NULL;
    if (!fate->how) {
      if (!annotation->default_value) {
        require_kept(pass, annotation);
      }
      PUSH_NEW(step->preserved, annotation);
      PUSH_NEW(pass->preserves, name);
    }
  }
}

static void follow_pass(Walk *walk, Step *step) {
  const Pass *pass = step->pass;
  if (walk->language && !pass->from) {
    fail(step->name.position, "%s is a source, so it can only start a pipeline", pass->name.text);
  }
  if (walk->language && walk->language != pass->from) {
    fail(step->name.position, "%s takes %s, but the step before it gives %s", pass->name.text,
         pass->from->name.text, walk->language->name.text);
  }
  walk->language = pass->to;
  PUSH(walk->order, pass);
  FOR_EACH(annotation, walk->model->annotations) {
    follow_annotation(walk, step, annotation);
  }
}

static void follow_steps(Walk *walk, Steps steps);

// A group is followed twice, since its later passes also run before its earlier ones.
static void follow_group(Walk *walk, const Step *fix) {
  Steps group = {fix->group.items, fix->group.count};
  FOR_EACH(step, group) {
    if (step->kind == STEP_TRUSTED || (step->pass && step->pass->from != step->pass->to)) {
      fail(step->name.position, "%s cannot repeat under `fix`: only a pass from a language to itself can",
           step->name.text);
    }
  }
  follow_steps(walk, group);
  int order_count = walk->order.count;
  follow_steps(walk, group);
  walk->order.count = order_count;
}

// The group of a `when` may not run, so it must leave the language as it was, and nothing may rely on it.
static void follow_when(Walk *walk, const Step *when) {
  const Language *language = walk->language;
  if (when->pass->from != language) {
    fail(when->name.position, "%s cannot head a `when`: only a pass from a language to itself can",
         when->name.text);
  }
  VECTOR(const Annotation) valid = {0};
  FOR_EACH(fate, walk->fates) {
    if (!fate->lost_in) {
      PUSH(valid, fate->annotation);
    }
  }
  follow_steps(walk, (Steps){when->group.items, when->group.count});
  if (walk->language != language) {
    fail(when->name.position, "this group may not run, so it must end in %s, and not in %s",
         language->name.text, walk->language->name.text);
  }
  FOR_EACH(fate, walk->fates) {
    if (!fate->lost_in && !CONTAINS(valid, fate->annotation)) {
      fate->lost_in = when->pass;
      fate->how = "may have skipped the group that establishes it";
    }
  }
}

static void follow_steps(Walk *walk, Steps steps) {
  FOR_EACH(step, steps) {
    if (step->kind == STEP_FIX) {
      follow_group(walk, step);
    } else if (step->pass) {
      follow_pass(walk, step);
      if (step->group.count) {
        follow_when(walk, step);
      }
    }
  }
}

static void check_ordering(const Walk *walk, int index, const Ordering *ordering) {
  bool is_earlier = false;
  bool is_later = false;
  for (int i = 0; i < walk->order.count; i++) {
    *(i < index ? &is_earlier : &is_later) |=
        i != index && same(walk->order.items[i]->name.text, ordering->other.text);
  }
  if (ordering->is_after ? !is_earlier : is_earlier && !is_later) {
    report_error(ordering->other.position, "in the pipeline %s, %s must run %s %s: %s",
                 walk->pipeline->name.text, walk->order.items[index]->name.text,
                 ordering->is_after ? "after" : "before", ordering->other.text, ordering->reason);
  }
}

static void follow_pipeline(void *data) {
  Walk *walk = data;
  follow_steps(walk, walk->pipeline->steps);
  for (int i = 0; i < walk->order.count; i++) {
    FOR_EACH(ordering, walk->order.items[i]->orderings) {
      check_ordering(walk, i, ordering);
    }
  }
}

void check_composition(Model *model) {
  FOR_EACH(pass, model->passes) {
    if (pass->from) {
      check_declarations(model, pass);
    }
  }
  FOR_EACH(pipeline, model->pipelines) {
    pipeline->steps = splice(model, pipeline->declared, 0);
  }
  // A pipeline that another includes is checked there, where what comes before it is known.
  FOR_EACH(pipeline, model->pipelines) {
    if (!pipeline->is_included) {
      attempt(follow_pipeline, &(Walk){.model = model, .pipeline = pipeline});
    }
  }
}
