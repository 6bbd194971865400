// Terms: the patterns, templates and expressions of a .def file, and their types.
#ifndef PASSGEN_TERM_H
#define PASSGEN_TERM_H

#include "support.h"

typedef struct Category Category;
typedef struct Production Production;
typedef struct Term Term;
typedef struct MetaType MetaType;
typedef VECTOR(Term) Terms;
typedef VECTOR(const MetaType) MetaTypes;

typedef struct Name {
  const char *text;
  PgPosition position;
} Name;
typedef VECTOR(Name) Names;

typedef enum {
  META_VOID,
  META_NEVER, // of `fault(…)`, and of the items of `[]`
  META_INT,
  META_BOOL,
  META_REAL,
  META_STRING,
  META_POSITION,
  META_DIMENSION,
  META_VAR,
  META_NODE,
  META_LIST,
  META_OPTIONAL,
  META_TUPLE,
  META_TABLE,
  META_MAP,
} MetaKind;

// The type of a term, as opposed to a type of the language being compiled.
struct MetaType {
  MetaKind kind;
  const Category *category; // of a node; for a variable, that of its type, if it can have one
  MetaTypes parts;
};

typedef struct TypeSyntax {
  MetaKind kind; // META_NODE for any plain name
  Name name;
  const char *language; // in `Core.Expr`
  bool is_primed;
  VECTOR(struct TypeSyntax) parts;
} TypeSyntax;

// A parameter, a pattern variable, or one of a pass's `state` and `context` variables.
typedef struct Local {
  const char *name;
  const char *c_name;
  const MetaType *type;
  bool is_mutable;
  bool is_context;
  bool is_scoped; // a context whose variables are in scope wherever it is read
  bool is_state;
} Local;
typedef VECTOR(Local) Locals;

typedef struct Clause {
  Term *pattern;
  Term *guard; // may be NULL
  Term *body;
  const char *unproved; // the author's reason, or NULL
  PgPosition position;
} Clause;
typedef VECTOR(Clause) Clauses;

// Each kind is shown with its operands.
typedef enum {
  TERM_INTEGER,
  TERM_REAL,
  TERM_STRING,
  TERM_BOOL,
  TERM_NONE,
  TERM_WILDCARD,
  TERM_NAME,
  TERM_CONSTRUCT,     // Name(0, 1, …)
  TERM_CALL,          // name(0, 1, …)
  TERM_LIST,          // [0, 1, …]
  TERM_SPREAD,        // ...0
  TERM_TUPLE,         // (0, 1, …)
  TERM_COMPREHENSION, // [0 1 2 …], where 1 and later are generators and conditions
  TERM_GENERATOR,     // for 0 in 1
  TERM_INTERPOLATION, // "{0}{1}…"
  TERM_UNARY,         // name 0
  TERM_BINARY,        // 0 name 1
  TERM_INDEX,         // 0[1]
  TERM_FIELD,         // 0.name
  TERM_IS,            // 0 is 1
  TERM_IF,            // if 0 then 1 else 2, where 2 may be absent
  TERM_MATCH,         // match 0 { clauses }
  TERM_ELIMINATE,     // eliminate 0 in 1 { clauses }
  TERM_BLOCK,         // { 0; 1; … }
  TERM_LET,           // let 0 = 1
  TERM_MUTABLE,       // mutable 0 = 1
  TERM_FOR,           // 0 do 1, where 0 is a generator
  TERM_WHILE,         // while 0 do 1
  TERM_ASSIGN,        // 0 = 1
  TERM_WITH,          // with 0 = 1 in 2
  TERM_C_EXPRESSION,  // %( 0 1 … %), a run of C text and templates
  TERM_C_STATEMENTS,  // %{ 0 1 … %}
  TERM_C_TEXT,
  TERM_ANTIQUOTE, // $(name), C inside a template
  // Patterns only.
  TERM_ALIAS,   // 0 @ 1
  TERM_THROUGH, // ~0
  TERM_SAME,    // ==0
  // Made by the checker.
  TERM_BIND,    // a name that a pattern binds
  TERM_EITHER,  // the pattern 0 | 1
  TERM_SOME,    // the pattern some(0)
  TERM_CONVERT, // 0, rewritten or wrapped to have this term's type
} TermKind;

struct Term {
  TermKind kind;
  PgPosition position;
  const char *name; // or the operator, or the text of a string
  Terms operands;
  Clauses clauses;
  TypeSyntax *declared_type; // of a `let`
  int64_t integer;           // also a bool, and the index of a field
  double real;

  // Filled in by the checker.
  const MetaType *type;
  Local *local;
  const Production *production;
  struct Function *function;
  const struct Builtin *builtin;
  const struct Annotation *annotation;
  Locals captured; // by embedded C
};

static inline Term *operand(const Term *term, int index) { return term->operands.items[index]; }
Term *new_term(TermKind kind, PgPosition position, Term *first, Term *second, Term *third);
// Calls `visit` on a term and everything in it, parents first.
void walk_term(Term *term, void (*visit)(Term *term, void *data), void *data);
void walk_clause(const Clause *clause, void (*visit)(Term *term, void *data), void *data);
bool is_call_of(const Term *term, const char *builtin);
bool is_operator(const Term *term, const char *symbol);

const MetaType *plain_type(MetaKind kind);
const MetaType *node_type(const Category *category);
const MetaType *var_type(const Category *types);
const MetaType *compound_type(MetaKind kind, const MetaType *first, const MetaType *second);
static inline const MetaType *part(const MetaType *type, int index) { return type->parts.items[index]; }
bool same_type(const MetaType *left, const MetaType *right);
// Whether nothing has said what `[]` or `none` holds.
bool is_vague(const MetaType *type);
// Whether a value of the type can hold a variable, other than inside a node of a language.
bool holds_variables(const MetaType *type);
// Whether it can hold a node other than one of a language's types.
bool holds_terms(const MetaType *type);
// An optional of such a type is the same pointer or NULL. Any other is boxed.
bool is_pointer(const MetaType *type);
const char *type_text(const MetaType *type);
const char *shape_of(const MetaType *type, bool compares_structure);

#endif
