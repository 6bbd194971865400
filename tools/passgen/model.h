// What a .def file declares: languages, annotations, passes and pipelines.
#ifndef PASSGEN_MODEL_H
#define PASSGEN_MODEL_H

#include "passgen/node.h"
#include "term.h"

typedef struct Language Language;
typedef struct Pass Pass;
typedef VECTOR(const Category) Categories;
typedef VECTOR(const Production) Productions;

typedef struct Field {
  Name name;
  TypeSyntax *syntax;
  Term *typing;    // the pattern after the colon, or NULL
  bool types_each; // `: each T`
  Names scope;
  Name defines;
  Name handles; // or restarts
  bool restarts;
  Terms sizes;               // in a type, the values of this field at which rules are proved
  PgField shape;             // as the framework sees it
  const MetaType *data_type; // in a `data` declaration
  Local *local;              // its name in the typing rule
} Field;
typedef VECTOR(Field) Fields;

struct Production {
  Name name;
  Fields fields;
  bool is_removal;
  Term *result; // the typing rule's conclusion, or NULL
  Terms premises;
  Term *means;
  Term *stops;
  bool overflows;
  bool has_effect;
  bool commutes;
  const char *pairing; // that it opens or closes, or NULL
  bool opens;

  const Language *origin; // NULL in a `data` declaration
  const char *category;
  int tag;
  bool is_type;
};

struct Category {
  Name name;
  VECTOR(Production) declared;
  bool is_removal;

  const Language *language; // NULL in a `data` declaration
  const Pass *pass;         // of a `data` declaration
  Productions productions;  // with the inherited ones
  // The category of the earliest ancestor that is the same all the way down. Types use only these.
  const Category *canonical;
};

struct Language {
  Name name;
  Name parent_name;
  Name root_name;
  Names carried; // derived annotations that it adds, and that it drops
  Names dropped;
  VECTOR(Category) declared;

  const Language *parent;
  VECTOR(Category) categories;
  const Category *root;
  Strings carries;
  int tag_count;
};

typedef struct Annotation {
  Name name;
  TypeSyntax *syntax;
  Name travel; // `value` or `context`
  Names carriers;
  Term *default_value; // may be NULL
  const MetaType *type;
  PgField shape;
} Annotation;
typedef VECTOR(const Annotation) Annotations;

typedef struct Function {
  Name name;
  Fields parameters;
  TypeSyntax *result_syntax; // NULL for none
  Term *body;

  Pass *pass;
  Locals locals;
  const MetaType *result;
  bool is_lemma; // it must be true for all arguments, and is never called
  bool is_used;
  bool is_checked;
} Function;

typedef struct Variable {
  Name name;
  TypeSyntax *syntax;
  Term *initial;
  Local local;
} Variable;

typedef struct Ordering {
  Name other;
  bool is_after;
  const char *reason;
} Ordering;

typedef struct Rule {
  Clause *clause;
  Pass *pass;
  const Category *category;
  Productions roots; // that its pattern can match
  bool is_proved;
  const char *why_tested; // NULL when proved
} Rule;

typedef struct Part {
  const PgFile *file;
  Terms c_blocks;
} Part;

struct Pass {
  Name name;
  Name from_name; // no text in a source
  Name to_name;
  bool is_optional;
  bool is_top_down;
  Names establishes;
  Names consumes;
  Names invalidates;
  Names validates; // the passes whose work on each program this one puts to the solver
  VECTOR(Ordering) orderings;
  VECTOR(Rule) rules;
  VECTOR(Function) functions;
  VECTOR(Variable) variables;
  VECTOR(Category) data;
  VECTOR(Part) parts; // its own file, then those that it includes

  const Language *from;
  const Language *to;
  Categories rewritten; // the source categories that the traversal reaches
  Categories descended; // those given to `descend`
  Annotations reads;    // stored annotations; derived ones are in `reads_derived`
  Annotations writes;
  Strings reads_derived;
  bool translates_types;
  bool uses_globals;
  bool uses_declarations;
  bool may_move_code;        // across a branch or a binder
  const char *why_rechecked; // NULL when certified
  const char *why_tested;    // NULL when proved
  const Pass *validator;     // that says it `validates` this one, or NULL
  int c_lines;
  Strings preserves;
};

typedef enum { STEP_NAMED, STEP_FIX, STEP_TRUSTED } StepKind;

typedef struct Step {
  StepKind kind;
  Name name;
  const char *description; // of a trusted step
  int fuel;
  VECTOR(struct Step) group;
  Pass *pass;
  Annotations established;
  Annotations preserved;
} Step;
typedef VECTOR(Step) Steps;

typedef struct Pipeline {
  Name name;
  Steps declared;
  Steps steps; // with other pipelines spliced in
  bool is_included;
} Pipeline;

typedef struct Model {
  const char *path;
  const char *proof_cache; // a file, or NULL
  VECTOR(const PgFile) files;
  VECTOR(void) engines; // of the parser, by depth of nesting
  VECTOR(Language) languages;
  VECTOR(Annotation) annotations;
  VECTOR(Pass) passes;
  VECTOR(Pipeline) pipelines;
} Model;

// load.c
Model *load_model(const char *path);
Model *parse_model(const PgFile *file);

// language.c
void resolve_languages(Model *model);

// model.c
const Language *find_language(const Model *model, Name name);
const Name *find_name(Names names, const char *text);
Pass *find_pass(const Model *model, const char *name);
const Category *find_category(const Language *language, const char *name);
const Production *find_production(const Language *language, const char *name);
const Production *find_in_category(const Category *category, const char *name);
const Category *type_category(const Language *language);
const MetaType *field_type(const Language *language, const Field *field);
int find_field(const Production *production, const char *name); // -1 if absent
bool has_field(const Production *production, PgFieldKind kind);
bool holds_variable(const Field *field);
bool carries(const Language *language, const char *annotation);
bool is_variable_production(const Production *production);
bool is_constant_production(const Production *production);
PgField describe_field(const char *name, const TypeSyntax *syntax);
void require_distinct(Names *seen, Name *name, const char *kind);

// check_pass.c
void check_passes(Model *model);
// Checks a pass that passgen has made up, to state something about a language.
void check_made_up_pass(const Model *model, Pass *pass);
bool is_translation(const Pass *pass);
bool is_bottom_up(const Pass *pass);
static inline bool looks_beyond_its_match(const Pass *pass) {
  return pass->uses_globals || pass->uses_declarations;
}
// The category that the pass turns one of its source categories into, or NULL.
const Category *target_category(const Pass *pass, const Category *source);
// What the default clause rebuilds a production as, or NULL if there is none.
const Production *default_target(const Pass *pass, const Production *production);

// typing_rule.c
void check_typing_rules(Model *model);
bool has_typing_rule(const Production *production);

// usefulness.c
void check_match_coverage(const Term *match);
void report_shadowed_clauses(Clauses clauses);
// A node of the production that no clause is sure to match, as a pattern, or NULL if there is none.
const char *unmatched_node(Clauses clauses, const Category *category, const Production *production);

// coverage.c
void check_coverage(Pass *pass);
bool always_handles(const Pass *pass, const Category *category, const Production *production);

// certifier/
void certify_pass(Pass *pass);

// prover/
void check_meaning_clauses(Production *production);
bool has_meaning(const Production *production);
void check_meanings(Model *model);

// annotation.c
// What has become of an annotation at some point of a pipeline.
typedef struct {
  const Annotation *annotation;
  const Pass *lost_in; // NULL while it is valid
  const char *how;
} Fate;
typedef VECTOR(Fate) Fates;
// What a pass says about annotations must agree with what it does.
void check_declared_annotations(const Model *model, Pass *pass);
void follow_annotation(Fates *fates, Step *step, const Annotation *annotation);

// validation.c
void check_validations(const Model *model, const Pass *validator);

// composition.c
void check_composition(Model *model);

// certifier/pairing.c
Strings pairings_of(const Language *language);
bool has_pairing(const Language *language, const char *name);
void check_ends(const Language *language);

// report.c
const char *meaning_of(const Pass *pass);
void print_edges(const Model *model);
void print_json(const Model *model);
const char *structure_of(const Pass *pass);

// graph.c
void print_graph(const Model *model);

// emit_model.c
void make_directories(const char *path);
void emit_model(const Model *model, const char *directory);

#endif
