// The type checker for terms. It resolves names, and inserts the rewriting that types imply.
#ifndef PASSGEN_CHECK_TERMS_H
#define PASSGEN_CHECK_TERMS_H

#include "model.h"

typedef struct Scope {
  const Model *model;
  Pass *pass; // NULL in a typing rule
  const Language *from;
  const Language *to;
  Locals locals;
  int pattern_start; // locals from this index on belong to the pattern being checked
  Locals rebindable; // in the right half of `p | q`, the variables of the left half
  int local_count;   // makes C names unique
  bool in_template;
} Scope;

// A function that the definition language provides. builtins.c explains the two notations.
typedef struct Builtin {
  const char *name;
  const char *signature;
  const char *c;
} Builtin;

// scope.c
Local *declare_local(Scope *scope, const char *name, const MetaType *type);
Local *find_local(const Scope *scope, const char *name);
const MetaType *resolve_type(const Scope *scope, const TypeSyntax *syntax);
// Turns `T` or `Ts` into a name, unless it is a production.
void recognise_metavariable(const Scope *scope, Term *term);
// Finds the production that a term names, in `expected` if that is a node type, and its category.
const Category *resolve_constructor(const Scope *scope, Term *term, const MetaType *expected);
const Annotation *find_annotation(const Model *model, const char *name);

// convert.c
// Makes a checked term have the expected type, or fails.
void convert(Scope *scope, Term *term, const MetaType *expected);
// The type that terms of both types convert to.
const MetaType *common_type(Scope *scope, const MetaType *left, const MetaType *right);
void note_rewritten(Scope *scope, const Category *category);

// check_term.c. `expected` may be NULL. The result is the term's type.
const MetaType *check_term(Scope *scope, Term *term, const MetaType *expected);
const MetaType *check_value(Scope *scope, Term *term, const MetaType *expected);
void check_generator(Scope *scope, Term *generator);
// Gives terms that were checked without an expected type the one that they have in common.
const MetaType *reconcile(Scope *scope, Terms terms);

// check_control.c
const MetaType *check_control(Scope *scope, Term *term, const MetaType *expected);
// Also leaves in scope the variables that `is` binds.
void check_condition(Scope *scope, Term *term);
void check_clause(Scope *scope, Clause *clause, const MetaType *subject, const MetaType *result);

// check_operator.c
const MetaType *check_operator(Scope *scope, Term *term, const MetaType *expected);
const MetaType *check_index(Scope *scope, Term *term);
const MetaType *check_field(Scope *scope, Term *term);

// check_pattern.c
void check_pattern(Scope *scope, Term *pattern, const MetaType *type);

// builtins.c
bool is_builtin(const char *name);
Strings builtin_names(void);
const MetaType *check_builtin(Scope *scope, Term *call, const MetaType *expected);

// check_call.c
const MetaType *check_call(Scope *scope, Term *call, const MetaType *expected);

#endif
