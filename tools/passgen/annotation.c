// Checks what each pass does to annotations, and that each is there when it is read.
#include "check.h"

static void check_declared_names(const Model *model, const Pass *pass, Names names) {
  FOR_EACH(name, names) {
    if (!find_annotation(model, name->text) && !carries(pass->from, name->text) &&
        !carries(pass->to, name->text) && !has_pairing(pass->to, name->text)) {
      fail(name->position, "there is no annotation %s in %s or %s", name->text, pass->from->name.text,
           pass->to->name.text);
    }
  }
}

void check_declared_annotations(const Model *model, Pass *pass) {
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
}

static Fate *fate_of(const Fates *fates, const Annotation *annotation) {
  FOR_EACH(fate, *fates) {
    if (fate->annotation == annotation) {
      return fate;
    }
  }
  return NULL;
}

static void require_valid(const Fates *fates, const Step *step, const Annotation *annotation,
                          const char *verb) {
  const Fate *fate = fate_of(fates, annotation);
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
  Loss loss = {.annotation = annotation};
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

static void establish(Fates *fates, Step *step, const Annotation *annotation) {
  if (!fate_of(fates, annotation)) {
    PUSH(*fates, NEW(Fate, .annotation = annotation));
  }
  fate_of(fates, annotation)->lost_in = NULL;
  PUSH_NEW(step->established, annotation);
}

// How the pass loses the annotation, or NULL if it keeps it.
static const char *how_lost(const Pass *pass, const Annotation *annotation) {
  if (find_name(pass->consumes, annotation->name.text)) {
    return "consumed it";
  }
  if (find_name(pass->invalidates, annotation->name.text)) {
    return "invalidated it";
  }
  bool is_moved = pass->may_move_code && same(annotation->travel.text, "context");
  return is_moved ? "invalidated it: it is of the context, and that pass may move code" : NULL;
}

void follow_annotation(Fates *fates, Step *step, const Annotation *annotation) {
  Pass *pass = step->pass;
  const char *name = annotation->name.text;
  if (find_name(pass->consumes, name)) {
    require_valid(fates, step, annotation, "consumes");
  }
  if (find_name(pass->establishes, name)) {
    establish(fates, step, annotation);
    return;
  }
  if (CONTAINS(pass->reads, annotation) || CONTAINS(pass->writes, annotation)) {
    require_valid(fates, step, annotation, CONTAINS(pass->reads, annotation) ? "reads" : "writes");
  }
  Fate *fate = fate_of(fates, annotation);
  if (!fate || fate->lost_in) {
    return;
  }
  fate->how = how_lost(pass, annotation);
  if (fate->how) {
    fate->lost_in = pass;
    return;
  }
  if (!annotation->default_value) {
    require_kept(pass, annotation);
  }
  PUSH_NEW(step->preserved, annotation);
  PUSH_NEW(pass->preserves, name);
}
