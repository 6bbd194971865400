// The values that nodes hold and passes compute with. All are immutable and fit one word.
#ifndef PASSGEN_VALUE_H
#define PASSGEN_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct PgContext PgContext;
typedef struct PgNode PgNode;

typedef union PgValue {
  int64_t integer; // also bools and positions
  double real;
  const void *pointer;
} PgValue;

// Strings are interned, so equal strings are the same pointer.
typedef struct PgString {
  size_t length;
  char text[]; // ends in NUL, and may also hold NULs
} PgString;

// A variable is its address: a binder and all its uses point at one PgVar.
typedef struct PgVar {
  const PgString *name;
  const PgNode *type; // NULL for an untyped variable
  uint32_t id;
  // The rest is the framework's own.
  uint32_t serial; // counts only variables
  uint32_t census; // which count of a whole tree `uses` is from
  uint32_t uses;
  uint32_t check;         // which run of the checker the next two are from
  int32_t depth : 31;     // how many open scopes bind it
  bool is_of_root : 1;    // the root has it in scope
  struct PgSummary *home; // the part of a tree where the checker last saw it bound
  const PgNode *wholes;   // the first of the types whose newest part it is
} PgVar;

// Also represents tuples.
typedef struct PgList {
  int64_t count;
  const PgValue *items;
  struct PgListStore *store; // spare room after the items, which makes appending cheap
} PgList;

typedef struct PgFactor {
  const PgVar *atom;
  int64_t exponent; // never 0
} PgFactor;

// An element of the free abelian group over variables. Interned, like strings.
typedef struct PgDimension {
  int64_t count;
  PgFactor factors[]; // by increasing variable id
} PgDimension;

static inline PgValue pg_integer(int64_t integer) { return (PgValue){.integer = integer}; }
static inline PgValue pg_real(double real) { return (PgValue){.real = real}; }
static inline PgValue pg_pointer(const void *pointer) { return (PgValue){.pointer = pointer}; }
const PgValue *pg_box(PgContext *context, PgValue value);

const PgString *pg_string(PgContext *context, const char *text);
// The same, but quicker, for text that never changes or moves.
const PgString *pg_literal(PgContext *context, const char *text);
const PgString *pg_string_of_length(PgContext *context, const char *text, size_t length);
const PgString *pg_string_of_integer(PgContext *context, int64_t integer);
const PgString *pg_string_join(PgContext *context, const PgList *strings, const PgString *separator);
const PgString *pg_string_slice(PgContext *context, const PgString *string, int64_t start, int64_t end);
int64_t pg_string_byte(PgContext *context, const PgString *string, int64_t index);
int pg_string_compare(const PgString *left, const PgString *right);

static inline bool pg_string_is(const PgString *string, const char *text, size_t length) {
  return string->length == length && memcmp(string->text, text, length) == 0;
}

const PgVar *pg_fresh(PgContext *context, const PgString *name, const PgNode *type);

extern const PgList pg_empty_list;
const PgList *pg_list(PgContext *context, int64_t count, const PgValue *items);
const PgList *pg_list_append(PgContext *context, const PgList *list, PgValue item);
// Appends in place, to a list that only this function has added to and that nothing else has seen.
const PgList *pg_list_push(PgContext *context, const PgList *list, PgValue item);
const PgList *pg_list_concat(PgContext *context, const PgList *front, const PgList *back);
const PgList *pg_list_slice(PgContext *context, const PgList *list, int64_t start, int64_t end);
const PgList *pg_list_reverse(PgContext *context, const PgList *list);
// Pairs up items until the shorter list ends.
const PgList *pg_list_zip(PgContext *context, const PgList *left, const PgList *right);
const PgList *pg_list_range(PgContext *context, int64_t start, int64_t end);
PgValue pg_list_at(PgContext *context, const PgList *list, int64_t index);

const PgDimension *pg_dimension_one(PgContext *context);
const PgDimension *pg_dimension_atom(PgContext *context, const PgVar *atom);
// left * right^exponent
const PgDimension *pg_dimension_multiply(PgContext *context, const PgDimension *left,
                                         const PgDimension *right, int64_t exponent);
// A list of (atom, exponent) tuples.
const PgList *pg_dimension_factors(PgContext *context, const PgDimension *dimension);

// A shape describes a value to generic code: "w" is a word, compared by its bits; "n" a node,
// compared by structure; "*X" a list of X; "(XY)" a tuple; "?X" X or NULL; "&X" a boxed X.
bool pg_values_equal(const char *shape, PgValue left, PgValue right);
int64_t pg_list_index(const char *shape, const PgList *list, PgValue item); // -1 if absent
const PgList *pg_list_distinct(PgContext *context, const char *shape, const PgList *list);
// Stably sorts tuples by their first item, an integer or a string.
const PgList *pg_list_sort(PgContext *context, const PgList *tuples, bool keys_are_strings);

#endif
