// Writes C. A term becomes statements, and a pattern becomes tests that jump away when they fail.
#ifndef PASSGEN_EMIT_H
#define PASSGEN_EMIT_H

#include "check.h"

typedef struct Emitter {
  PgBuffer *file; // finished functions
  PgBuffer *body; // of the function being written
  Locals locals;  // that it must declare
  const Pass *pass;
  const Language *from;
  const Language *to;
  int *counter; // makes names unique in the file
  int indent;
  PgPosition position; // of the term being written, for #line
  uint32_t next_line;  // the line that the C compiler takes the next one for
  bool skips_comparisons;
  Terms swappable;   // the patterns of a rule that try both orders of their operands
  bool checks_sizes; // the rule is proved only at the sizes that its language lists
  Terms antiquotes;  // of the template being written
} Emitter;

// emit_c.c: the vocabulary.
Emitter new_emitter(const Pass *pass, const Language *from, const Language *to);
Emitter begin_function(const Emitter *outer, PgPosition position);
void end_function(Emitter *emitter, const char *signature, PgPosition position);
void line(Emitter *emitter, const char *pattern, ...) PG_PRINTF(2, 3);
const char *line_directive(PgPosition position);
const char *unique(Emitter *emitter, const char *stem);
// Declares a variable that holds `value`, and returns its name.
const char *temporary(Emitter *emitter, const MetaType *type, const char *value);
const char *prefix_of(const Emitter *emitter, const Category *category);
const char *c_type(const Emitter *emitter, const MetaType *type);
const char *c_declaration(const Emitter *emitter, const MetaType *type, const char *name);
const char *c_parameters(const Emitter *emitter, Locals locals, bool uses_plain_names);
const char *boxed(const MetaType *type, const char *value);
const char *unboxed(const Emitter *emitter, const MetaType *type, const char *word);
const char *wrapped(const MetaType *type, const char *value);
const char *unwrapped(const Emitter *emitter, const MetaType *type, const char *optional);
const char *c_equal(const MetaType *type, const char *left, const char *right);
const char *c_literal(const Term *term);
const char *c_list(Strings words);
// The C that reaches a value's `tag` and `fields`.
const char *c_header(const Category *category, const char *value);
const char *c_field(const Emitter *emitter, const Category *category, const Production *production, int index,
                    const char *node);

// emit_term.c
const char *emit_value(Emitter *emitter, const Term *term);
// emit_conversion.c
const char *emit_conversion(Emitter *emitter, const char *value, const MetaType *from, const MetaType *to);
// emit_control.c. `target` is NULL to discard the value.
void emit_into(Emitter *emitter, const Term *term, const char *target);
const char *emit_comprehension(Emitter *emitter, const Term *term);
const char *emit_append(Emitter *emitter, const char *list, const Term *item);
// `any` or `all` of a comprehension, without its list.
const char *emit_quantifier(Emitter *emitter, const Term *call);
// emit_loop.c. Opens a block that runs for each item of a generator that its pattern matches.
void open_loop(Emitter *emitter, const Term *generator);
// emit_call.c
const char *emit_call(Emitter *emitter, const Term *call);
const char *emit_embedded_c(Emitter *outer, const Term *term);
// emit_pattern.c
void emit_pattern(Emitter *emitter, const Term *pattern, const char *value, const char *on_failure);
// The same for a term. A tuple that is written out and taken apart is never built.
void emit_test(Emitter *emitter, const Term *pattern, const Term *subject, const char *on_failure);
void emit_condition(Emitter *emitter, const Term *condition, const char *on_failure);
const char *go_to(const char *label);

// emit_rule.c
void emit_rule_match(Emitter *emitter, const Rule *rule, const char *node);
// The C function that tells whether a node's types have sizes at which rules are proved.
void emit_size_test(PgBuffer *out, const Pass *pass);

// emit_shortcut.c. `always_seen` has the productions that the pass visits even without a rule.
void emit_shortcut(PgBuffer *out, const Pass *pass, PgTagSet always_seen);
PgTagSet tag_bit(const Production *production);
const char *c_tag_set(PgTagSet set);

// emit_language.c
void emit_language(const Model *model, const Language *language, const char *directory, Strings *sources);
void emit_accessors(const Emitter *emitter, const char *prefix, const Category *category);
void emit_constructors(const Emitter *emitter, const char *prefix, const Category *category);
const char *field_initialiser(const PgField *field);
// emit_typing.c. Returns the initialisers of `derive` and `check`.
const char *emit_typing_rule(const Emitter *emitter, const Production *production);
// emit_pass.c
void emit_pass(const Pass *pass, const char *directory, Strings *sources);
// emit_model.c. Leaves a file alone if it already has this text, so that make rebuilds little.
void save_output(const char *directory, const char *name, const char *origin, const PgBuffer *text,
                 Strings *sources);
const char *stem_of(const char *path);

#endif
