// Resolves a pass's declarations, and checks its rules and the functions that they reach.
#include "check.h"

typedef struct {
  const Model *model;
  Pass *pass;
  Rule *rule;
  Function *function;
} Job;

bool is_translation(const Pass *pass) { return pass->from->root->canonical != pass->to->root->canonical; }

bool is_bottom_up(const Pass *pass) { return !is_translation(pass) && !pass->is_top_down; }

const Category *target_category(const Pass *pass, const Category *source) {
  const Category *own = find_category(pass->from, source->name.text);
  if (!own || own->canonical != source->canonical) {
    return NULL;
  }
  const Category *target =
      own == pass->from->root ? pass->to->root : find_category(pass->to, source->name.text);
  return target ? target->canonical : NULL;
}

static bool has_same_fields(const Production *left, const Production *right) {
  bool is_same = left->fields.count == right->fields.count;
  for (int i = 0; is_same && i < left->fields.count; i++) {
    const PgField *ours = &left->fields.items[i]->shape;
    const PgField *theirs = &right->fields.items[i]->shape;
    is_same = ours->kind == theirs->kind && ours->arity == theirs->arity &&
              (!ours->category || same(ours->category, theirs->category));
  }
  return is_same;
}

const Production *default_target(const Pass *pass, const Production *production) {
  const Category *category = target_category(pass, find_category(pass->from, production->category));
  const Production *target = category ? find_in_category(category, production->name.text) : NULL;
  return target && has_same_fields(production, target) ? target : NULL;
}

static Scope scope_of(const Job *job) {
  return (Scope){.model = job->model, .pass = job->pass, .from = job->pass->from, .to = job->pass->to};
}

static void declare_data(const Scope *scope, Category *data, Names *constructors) {
  FOR_EACH(production, data->declared) {
    require_distinct(constructors, &production->name, "constructor");
    if (production->is_removal || production->result || production->means) {
      fail(production->name.position, "a `data` constructor has only fields");
    }
    production->category = data->name.text;
    production->tag = data->productions.count;
    Names fields = {0};
    FOR_EACH(field, production->fields) {
      require_distinct(&fields, &field->name, "field");
      field->data_type = resolve_type(scope, field->syntax);
    }
    PUSH(data->productions, production);
  }
}

static void declare_function(const Job *job, Function *function) {
  Scope scope = scope_of(job);
  Names seen = {0};
  FOR_EACH(parameter, function->parameters) {
    require_distinct(&seen, &parameter->name, "parameter");
    declare_local(&scope, parameter->name.text, resolve_type(&scope, parameter->syntax));
  }
  function->locals = scope.locals;
  function->result =
      function->result_syntax ? resolve_type(&scope, function->result_syntax) : plain_type(META_VOID);
}

static void declare_members(void *data) {
  const Job *job = data;
  Pass *pass = job->pass;
  Scope scope = scope_of(job);
  Names types = {0};
  Names constructors = {0};
  Names functions = {0};
  Names variables = {0};
  FOR_EACH(category, pass->data) {
    require_distinct(&types, &category->name, "data type");
    category->canonical = category;
    category->pass = pass;
  }
  FOR_EACH(category, pass->data) {
    declare_data(&scope, category, &constructors);
  }
  FOR_EACH(function, pass->functions) {
    require_distinct(&functions, &function->name, "function");
    declare_function(job, function);
    // An included file may serve several passes, so only what this pass calls must fit it.
    function->is_used = function->is_lemma || file_of(function->name.position) == pass->parts.items[0]->file;
  }
  FOR_EACH(variable, pass->variables) {
    require_distinct(&variables, &variable->name, "variable");
    variable->local.type = resolve_type(&scope, variable->syntax);
    variable->local.c_name = format("STATE->%s_", variable->name.text);
  }
  FOR_EACH(variable, pass->variables) {
    const Term *initial = variable->initial;
    bool is_empty = initial->kind == TERM_NONE || is_call_of(initial, "map") ||
                    (initial->kind == TERM_LIST && initial->operands.count == 0);
    if (variable->local.is_scoped && !is_empty) {
      fail(initial->position, "a `scoped` context starts as none, [] or map()");
    }
    check_term(&scope, variable->initial, variable->local.type);
  }
  FOR_EACH(part, pass->parts) {
    FOR_EACH(block, part->c_blocks) {
      if (block->operands.count > 1) {
        fail(operand(block, 1)->position, "a template needs a builder; put this C in the body of a `fn`");
      }
    }
  }
}

static void find_roots(const Scope *scope, Term *pattern, Productions *roots) {
  if (pattern->kind == TERM_ALIAS) {
    find_roots(scope, operand(pattern, 1), roots);
  } else if (is_operator(pattern, "|")) {
    FOR_EACH(side, pattern->operands) {
      find_roots(scope, side, roots);
    }
  } else if (pattern->kind != TERM_CONSTRUCT) {
    fail(pattern->position, "a rule starts with a production or a category of %s", scope->from->name.text);
  } else if (find_production(scope->from, pattern->name)) {
    PUSH_NEW(*roots, find_production(scope->from, pattern->name));
  } else if (pattern->operands.count == 0 && find_category(scope->from, pattern->name)) {
    FOR_EACH(production, find_category(scope->from, pattern->name)->productions) {
      PUSH_NEW(*roots, production);
    }
    pattern->kind = TERM_WILDCARD;
  } else {
    Strings known = {0};
    FOR_EACH(category, scope->from->categories) {
      FOR_EACH(production, category->productions) {
        PUSH(known, production->name.text);
      }
    }
    fail(pattern->position, "this clause is impossible: %s has no production %s%s", scope->from->name.text,
         pattern->name, suggestion(pattern->name, known));
  }
}

static void check_rule(void *data) {
  const Job *job = data;
  Rule *rule = job->rule;
  Scope scope = scope_of(job);
  find_roots(&scope, rule->clause->pattern, &rule->roots);
  if (rule->roots.count == 0) {
    fail(rule->clause->position, "this clause is impossible: the category has no productions");
  }
  rule->category = find_category(scope.from, rule->roots.items[0]->category)->canonical;
  const Category *target = target_category(job->pass, rule->category);
  const char *name = rule->category->name.text;
  if (!target) {
    fail(rule->clause->position, "%s has no category %s for this rule to give; write a `fn` instead",
         scope.to->name.text, name);
  }
  if (is_translation(job->pass) && target == rule->category) {
    fail(rule->clause->position, "%s is the same in %s and %s, so this pass does not visit it", name,
         scope.from->name.text, scope.to->name.text);
  }
  job->pass->translates_types |= rule->roots.items[0]->is_type;
  check_clause(&scope, rule->clause, node_type(rule->category), node_type(target));
}

static void check_function(void *data) {
  const Job *job = data;
  Scope scope = scope_of(job);
  scope.locals = job->function->locals;
  scope.local_count = scope.locals.count;
  check_term(&scope, job->function->body, job->function->result);
}

static void check_used_functions(Job *job) {
  for (bool has_progressed = true; has_progressed;) {
    has_progressed = false;
    FOR_EACH(function, job->pass->functions) {
      if (function->is_used && !function->is_checked) {
        function->is_checked = has_progressed = true;
        job->function = function;
        attempt(check_function, job);
      }
    }
  }
}

// A target language that only adds types leaves those of the source as they are.
static bool changes_type_productions(const Pass *pass) {
  const Category *types = type_category(pass->from);
  bool changes = false;
  FOR_EACH(category, pass->from->categories) {
    FOR_EACH(production, category->productions) {
      changes |= production->is_type && default_target(pass, production) != production;
    }
  }
  return changes && types && target_category(pass, types) && target_category(pass, types) != types->canonical;
}

// Where a pass is skipped, an annotation of its own reads as its default.
static bool establishes_without_default(const Model *model, const Pass *pass) {
  bool is_found = false;
  FOR_EACH(annotation, model->annotations) {
    is_found |= !annotation->default_value && find_name(pass->establishes, annotation->name.text);
  }
  return is_found;
}

static void check_pass(void *data) {
  Job *job = data;
  Pass *pass = job->pass;
  pass->to = find_language(job->model, pass->to_name);
  if (!pass->from_name.text) {
    pass->why_rechecked = "it is a source";
    return;
  }
  pass->from = find_language(job->model, pass->from_name);
  if (pass->is_optional && (is_translation(pass) || establishes_without_default(job->model, pass))) {
    fail(pass->name.position,
         "%s cannot be optional: later passes rely on the language or the annotations that it gives",
         pass->name.text);
  }
  pass->translates_types = changes_type_productions(pass);
  size_t errors = run_context()->diagnostics.error_count;
  declare_members(job);
  FOR_EACH(rule, pass->rules) {
    job->rule = rule;
    attempt(check_rule, job);
  }
  check_used_functions(job);
  if (run_context()->diagnostics.error_count == errors) {
    check_coverage(pass);
  }
  if (run_context()->diagnostics.error_count == errors) {
    certify_pass(pass);
  }
}

void check_made_up_pass(const Model *model, Pass *pass) {
  attempt(check_pass, &(Job){.model = model, .pass = pass});
}

void check_passes(Model *model) {
  Names seen = {0};
  FOR_EACH(pass, model->passes) {
    require_distinct(&seen, &pass->name, "pass");
    attempt(check_pass, &(Job){.model = model, .pass = pass});
  }
  FOR_EACH(pipeline, model->pipelines) {
    require_distinct(&seen, &pipeline->name, "name");
  }
}
