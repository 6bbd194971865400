// Nodes, and the generated tables that describe them.
#ifndef PASSGEN_NODE_H
#define PASSGEN_NODE_H

#include "passgen/context.h"

typedef struct PgBuilder PgBuilder;
typedef struct PgChecker PgChecker;

typedef enum {
  PG_FIELD_INT,
  PG_FIELD_BOOL,
  PG_FIELD_REAL,
  PG_FIELD_STRING,
  PG_FIELD_POSITION,
  PG_FIELD_DIMENSION,
  PG_FIELD_BIND,
  PG_FIELD_USE,
  PG_FIELD_VAR, // a variable whose scope is not checked
  PG_FIELD_NODE,
} PgFieldKind;

typedef enum { PG_ONE, PG_LIST, PG_OPTIONAL } PgArity;

typedef enum {
  PG_STRICT, // once, in the order of the fields
  PG_MAYBE,  // at most once, as one of the node's alternatives
  PG_LATER,  // any number of times, perhaps after the node has given its value
} PgEvaluation;

typedef struct PgField {
  const char *name;
  PgFieldKind kind;
  PgArity arity;
  PgEvaluation evaluation;
  const char *category; // of a node field
  uint32_t scope;       // a bit for each field whose binders are visible in this one
  uint32_t defines;     // the bit of the binder whose value this field is
  bool is_sequential;   // each item sees the binders of the items before it
  bool is_exported;     // its binders count as the node's own
  bool is_linear;
} PgField;

typedef struct PgProduction {
  const char *name;
  const char *category;
  uint32_t tag; // unique within a language, and the same in those that inherit it
  int field_count;
  const PgField *fields;
  uint32_t node_fields;     // a bit for each field that holds nodes
  uint32_t variable_fields; // and for each that holds variables or dimensions
  bool is_type;             // interned, and without a position
  bool is_variable;         // stands for its only field, so substitution replaces it
  bool is_constant;
  bool has_effect; // or may stop the program
  // Both are NULL without a typing rule. `check` returns the premise that fails, or NULL.
  const PgNode *(*derive)(PgBuilder *builder, const PgNode *node);
  const char *(*check)(PgBuilder *builder, const PgNode *node);
  // Its own copies of the operations in production.h.
  const PgNode *(*build)(PgBuilder *builder, const PgNode *old, const PgValue *fields);
  const PgNode *(*descend)(PgBuilder *builder, const PgNode *node);
  void (*check_fields)(PgChecker *checker, const PgNode *node);
} PgProduction;

typedef struct PgAnnotation {
  PgField field; // its name and the kind of its value
  bool is_of_value;
  bool has_default;
  const char *const *carriers; // names of categories and productions, ending in NULL
} PgAnnotation;

typedef struct PgNote {
  const PgAnnotation *annotation;
  PgValue value;
  const struct PgNote *next;
} PgNote;

typedef struct PgLanguage {
  const char *name;
  const char *root; // a category
  bool carries_type;
  uint32_t tag_count;
  const PgProduction *const *productions; // by tag; NULL where one was removed
  const PgAnnotation *const *annotations; // ends in NULL
} PgLanguage;

// A bit for each production. In a language with more tags than bits, some share one.
__extension__ typedef unsigned __int128 PgTagSet __attribute__((aligned(8)));

struct PgNode {
  const PgProduction *production;
  const PgNode *type; // derived by the typing rule; NULL without one
  const PgNote *notes;
  PgPosition position;
  PgTagSet contains; // pg_tag_bit of every production in the subtree
  uint32_t id;       // kept when a default clause rebuilds the node
  uint32_t size;     // in nodes, not counting types
  uint32_t run;      // of the last bottom-up pass that gave this term, or the last work on this type
  uint16_t tag;
  bool is_pure : 1;
  bool mentions_variables : 1;
  // What the checker has accepted of the subtree. Neither depends on where the node stands.
  bool has_checked_grammar : 1;
  bool has_checked_types : 1;
  PgValue fields[];
};

// A value of one of a pass's own `data` types.
typedef struct PgDatum {
  int64_t tag;
  PgValue fields[];
} PgDatum;

// The type of a node whose typing rule does not apply. It matches no production.
extern const PgNode pg_ill_typed;

// Generated handles are pointers to nodes under a type of their own.
static inline const PgNode *pg_node(const void *handle) { return handle; }
static inline const PgDatum *pg_datum(const void *handle) { return handle; }
static inline PgTagSet pg_tag_bit(uint32_t tag) { return (PgTagSet)1 << (tag % 128); }
static inline const PgNode *pg_type_or_ill(const PgNode *type) { return type ? type : &pg_ill_typed; }

static inline size_t pg_node_bytes(const PgProduction *production) {
  return sizeof(PgNode) + (size_t)production->field_count * sizeof(PgValue);
}

// The items of a field, whatever its arity.
static inline PgList pg_items(const PgField *field, const PgValue *value) {
  if (field->arity == PG_LIST) {
    return *(const PgList *)value->pointer;
  }
  return (PgList){.count = field->arity == PG_ONE || value->pointer, .items = value};
}

static inline PgList pg_field_items(const PgNode *node, int index) {
  return pg_items(&node->production->fields[index], &node->fields[index]);
}

const PgValue *pg_find_note(const PgNode *node, const PgAnnotation *annotation);

#endif
