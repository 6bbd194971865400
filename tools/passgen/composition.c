// Follows each pipeline: languages must fit, annotations must be there when they are read, and
// stated orders must hold.
#include "model.h"

typedef struct {
  const Model *model;
  const Pipeline *pipeline;
  const Language *language;
  Fates fates; // of the annotations established so far
  VECTOR(const Pass) order;
  const Step *trusted; // the latest such step
} Walk;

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
    follow_annotation(&walk->fates, step, annotation);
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
    if (walk->trusted && step->kind != STEP_TRUSTED) {
      fail(step->name.position, "no pass can follow the trusted step %s, which C runs after the passes",
           walk->trusted->name.text);
    }
    if (step->kind == STEP_TRUSTED) {
      walk->trusted = step;
    } else if (step->kind == STEP_FIX) {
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
    bool is_other = same(walk->order.items[i]->name.text, ordering->other.text);
    is_earlier |= is_other && i < index;
    is_later |= is_other && i > index;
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
      check_declared_annotations(model, pass);
    }
    FOR_EACH(ordering, pass->orderings) {
      if (!find_pass(model, ordering->other.text)) {
        fail(ordering->other.position, "there is no pass %s", ordering->other.text);
      }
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
  FOR_EACH(pass, model->passes) {
    check_validations(model, pass);
  }
}
