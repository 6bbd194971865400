// Prints the evidence for each edge, as a table or as JSON.
#include "model.h"
#include "passgen/version.h"

const char *structure_of(const Pass *pass) { return pass->why_rechecked ? "rechecked" : "certified"; }

static int proved_count(const Pass *pass) {
  int count = 0;
  FOR_EACH(rule, pass->rules) {
    count += rule->is_proved;
  }
  return count;
}

const char *meaning_of(const Pass *pass) {
  return !pass->why_tested ? "proved" : pass->validator ? "validated" : "tested";
}

// What keeps the pass from being certified and proved, or NULL.
static const char *why_of(const Pass *pass) {
  const char *why = pass->why_rechecked ? pass->why_rechecked : pass->why_tested;
  bool is_validated = pass->why_tested && pass->validator;
  return is_validated ? format("trusts %s to check its claims; %s", pass->validator->name.text, why) : why;
}

static void print_steps(Steps steps, int indent) {
  FOR_EACH(step, steps) {
    const Pass *pass = step->pass;
    const char *name =
        format("%*s%s%s", indent, "", pass && step->group.count ? "when " : "", step->name.text);
    if (step->kind == STEP_FIX) {
      printf("%s%s\n", name, step->fuel ? format(" (fuel %d)", step->fuel) : " (has a measure)");
    } else if (step->kind == STEP_TRUSTED) {
      printf("%-28s %-26s %-10s %-9s %7s  %s\n", name, "", "trusted", "trusted", "", step->description);
    } else if (pass) {
      const char *edge = format("%s -> %s", pass->from ? pass->from->name.text : "", pass->to->name.text);
      const char *rules = format("%d/%d", proved_count(pass), pass->rules.count);
      const char *why = why_of(pass);
      printf("%-28s %-26s %-10s %-9s %7s%s%s\n", name, edge, structure_of(pass), meaning_of(pass), rules,
             why ? "  " : "", why ? why : "");
    }
    print_steps((Steps){step->group.items, step->group.count}, indent + 2);
  }
}

void print_edges(const Model *model) {
  FOR_EACH(pipeline, model->pipelines) {
    if (!pipeline->is_included) {
      printf("%-28s %-26s %-10s %-9s %7s  %s\n", format("pipeline %s", pipeline->name.text), "edge",
             "structure", "meaning", "proved", "why");
      print_steps(pipeline->steps, 2);
    }
  }
  int certified = 0;
  int proved = 0;
  int rules = 0;
  FOR_EACH(pass, model->passes) {
    certified += !pass->why_rechecked;
    proved += proved_count(pass);
    rules += pass->rules.count;
  }
  printf("%d of %d passes certified, %d of %d rules proved\n", certified, model->passes.count, proved, rules);
}

static const char *json_string(const char *text) {
  PgBuffer *json = new_buffer();
  for (; *text; text++) {
    bool needs_escape = *text == '"' || *text == '\\' || (unsigned char)*text < ' ';
    pg_printf(json, needs_escape ? "\\u%04x" : "%c", *text);
  }
  return format("\"%s\"", pg_buffer_text(json));
}

static const char *json_names(Strings names) {
  Strings items = {0};
  FOR_EACH(name, names) {
    PUSH(items, json_string(name));
  }
  return format("[%s]", join(items, ", "));
}

static const char *json_file(Name name) { return json_string(file_of(name.position)->path); }

static const char *json_steps(Steps steps) {
  Strings items = {0};
  FOR_EACH(step, steps) {
    if (step->kind == STEP_FIX) {
      PUSH(items,
           format("{\"fix\": %s, \"fuel\": %s}", json_steps((Steps){step->group.items, step->group.count}),
                  step->fuel ? format("%d", step->fuel) : "null"));
    } else if (step->kind == STEP_TRUSTED) {
      PUSH(items, format("{\"trusted\": %s, \"description\": %s}", json_string(step->name.text),
                         json_string(step->description)));
    } else if (step->group.count) {
      PUSH(items, format("{\"when\": %s, \"then\": %s}", json_string(step->name.text),
                         json_steps((Steps){step->group.items, step->group.count})));
    } else {
      PUSH(items, json_string(step->name.text));
    }
  }
  return format("[%s]", join(items, ", "));
}

static const char *json_annotations(const Pass *pass) {
  Strings reads = pass->reads_derived;
  Strings establishes = {0};
  Strings consumes = {0};
  FOR_EACH(annotation, pass->reads) {
    PUSH(reads, annotation->name.text);
  }
  FOR_EACH(name, pass->to->carries) {
    if (!pass->from || !carries(pass->from, name)) {
      PUSH(establishes, name);
    }
  }
  FOR_EACH(name, pass->establishes) {
    if (!carries(pass->to, name->text)) {
      PUSH(establishes, name->text);
    }
  }
  FOR_EACH(name, pass->consumes) {
    PUSH(consumes, name->text);
  }
  Strings pairings = pass->from ? pairings_of(pass->from) : (Strings){0};
  FOR_EACH(name, pairings) {
    if (!has_pairing(pass->to, name)) {
      PUSH(consumes, name);
    }
  }
  return format("\"reads\": %s, \"establishes\": %s, \"preserves\": %s, \"consumes\": %s", json_names(reads),
                json_names(establishes), json_names(pass->preserves), json_names(consumes));
}

static const char *json_pass(const Pass *pass) {
  Strings proved_at = {0};
  FOR_EACH(rule, pass->rules) {
    if (rule->is_proved) {
      PUSH(proved_at, file_and_line(rule->clause->position));
    }
  }
  return format(
      "{\"name\": %s, \"file\": %s, \"from\": %s, \"to\": %s, \"structure\": \"%s\", \"meaning\": \"%s\", "
      "\"rules\": %d, \"rules_proved\": %d, \"proved_at\": %s, \"c_lines\": %d, %s}",
      json_string(pass->name.text), json_file(pass->name),
      pass->from ? json_string(pass->from->name.text) : "null", json_string(pass->to->name.text),
      structure_of(pass), meaning_of(pass), pass->rules.count, proved_count(pass), json_names(proved_at),
      pass->c_lines, json_annotations(pass));
}

void print_json(const Model *model) {
  Strings pipelines = {0};
  Strings languages = {0};
  Strings passes = {0};
  FOR_EACH(pipeline, model->pipelines) {
    PUSH(pipelines, format("{\"name\": %s, \"steps\": %s}", json_string(pipeline->name.text),
                           json_steps(pipeline->steps)));
  }
  FOR_EACH(language, model->languages) {
    PUSH(languages,
         format("{\"name\": %s, \"file\": %s}", json_string(language->name.text), json_file(language->name)));
  }
  FOR_EACH(pass, model->passes) {
    PUSH(passes, json_pass(pass));
  }
  const char *separator = ",\n    ";
  printf("{\n  \"version\": \"%s\",\n  \"pipelines\": [\n    %s\n  ],\n  \"languages\": [\n    %s\n  ],\n  "
         "\"passes\": [\n    %s\n  ]\n}\n",
         PASSGEN_VERSION, join(pipelines, separator), join(languages, separator), join(passes, separator));
}
