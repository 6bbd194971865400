// The functions that the definition language provides, and the checking of calls against their signatures.
//
// A signature is the parameters, `>`, and the result. Each is one of: i int, b bool, r real,
// s string, p position, d dim, 0 no value, ! never; *X a list, ?X an optional, (XY) a pair,
// tXY a table, mXY a map; A and B any type; N and M any node; V any variable; W a variable of N's
// language; U a variable without a type.
//
// In the C, $0 is the first argument, #0 the same as a PgValue, and @0 as a PgNode. %0 is the shape
// of its items, ^0 the same with nodes as words, and ^r that of the keys of the result.
#include "check.h"

static const Builtin builtins[] = {
    {"len", "*A>i", "$0->count"},
    {"len", "s>i", "(int64_t)$0->length"},
    {"slice", "*Aii>*A", "pg_list_slice(context, $0, $1, $2)"},
    {"slice", "sii>s", "pg_string_slice(context, $0, $1, $2)"},
    {"reverse", "*A>*A", "pg_list_reverse(context, $0)"},
    {"zip", "*A*B>*(AB)", "pg_list_zip(context, $0, $1)"},
    {"indexed", "*A>*(iA)", "pg_list_zip(context, pg_list_range(context, 0, $0->count), $0)"},
    {"range", "ii>*i", "pg_list_range(context, $0, $1)"},
    {"any", "*b>b", "pg_list_index(\"w\", $0, pg_integer(1)) >= 0"},
    {"all", "*b>b", "pg_list_index(\"w\", $0, pg_integer(0)) < 0"},
    {"contains", "*AA>b", "pg_list_index(%0, $0, #1) >= 0"},
    {"index_of", "*AA>i", "pg_list_index(%0, $0, #1)"},
    {"distinct", "*A>*A", "pg_list_distinct(context, ^0, $0)"},
    {"sort", "*(iA)>*(iA)", "pg_list_sort(context, $0, false)"},
    {"sort", "*(sA)>*(sA)", "pg_list_sort(context, $0, true)"},
    {"join", "*ss>s", "pg_string_join(context, $0, $1)"},
    {"min", "ii>i", "$0 < $1 ? $0 : $1"},
    {"max", "ii>i", "$0 > $1 ? $0 : $1"},
    {"in_range", "i>b", NULL},

    // prover/primitives.c has the formula for each of these.
    {"wrap", "iib>i", "pg_wrap($0, $1, $2)"},
    {"wrapping_add", "ii>i", "(int64_t)((uint64_t)$0 + (uint64_t)$1)"},
    {"wrapping_sub", "ii>i", "(int64_t)((uint64_t)$0 - (uint64_t)$1)"},
    {"wrapping_mul", "ii>i", "(int64_t)((uint64_t)$0 * (uint64_t)$1)"},
    {"wrapping_shift", "ii>i", "pg_wrapping_shift($0, $1)"},
    {"is_power_of_two", "i>b", "$0 > 0 && __builtin_popcountll((uint64_t)$0) == 1"},
    {"trailing_zeros", "i>i", "$0 ? __builtin_ctzll((uint64_t)$0) : 64"},
    {"to_real", "i>r", "(double)$0"},
    {"to_int", "r>i", "pg_saturate($0)"},
    {"round32", "r>r", "(double)(float)$0"},
    {"add32", "rr>r", "(double)((float)$0 + (float)$1)"},
    {"sub32", "rr>r", "(double)((float)$0 - (float)$1)"},
    {"mul32", "rr>r", "(double)((float)$0 * (float)$1)"},
    {"div32", "rr>r", "(double)((float)$0 / (float)$1)"},

    {"table", ">tAB", "pg_table(&context->arena, ^r)"},
    {"map", ">mAB", "pg_map(context, ^r)"},
    {"put", "mABAB>mAB", "pg_map_put(context, $0, #1, #2)"},
    {"entries", "tAB>*(AB)", "pg_table_entries(context, $0)"},
    {"entries", "mAB>*(AB)", "pg_map_entries(context, $0)"},

    {"atom", "V>d", "pg_dimension_atom(context, $0)"},
    {"power", "di>d", "pg_dimension_multiply(context, pg_dimension_one(context), $0, $1)"},
    {"factors", "d>*(Ui)", "pg_dimension_factors(context, $0)"},

    {"fresh", "s>U", "pg_fresh(context, $0, NULL)"},
    {"fresh", "sN>W", "pg_fresh(context, $0, @1)"},
    {"pure", "N>b", "@0->is_pure"},
    {"constant", "N>b", "@0->production->is_constant"},
    {"occurs", "VN>b", "pg_uses(context, $0, @1) > 0"},
    {"uses", "VN>i", "pg_uses(context, $0, @1)"},
    {"uses", "V>i", "pg_uses_in_tree(context, $0, builder->root)"},
    {"free", "N>*W", "pg_free_variables(context, @0)"},
    {"is_global", "V>b", "pg_is_global(builder, $0)"},
    {"needed", "*NM>*N", "pg_needed(context, $0, @1)"},
    {"exports", "N>*W", "pg_exports(context, @0)"},
    {"size", "N>i", "pg_size(@0)"},
    {"copy", "N>N", "pg_substitute(builder, @0, &pg_empty_list, &pg_empty_list)"},
    {"relocate", "N>N", "pg_relocate(builder, @0)"},
    {"subst", "N*W*M>N", "pg_substitute(builder, @0, $1, $2)"},
    {"rename", "N*W*W>N", "pg_rename(builder, @0, $1, $2)"},
    {"replace", "NWM>N", "pg_replace(builder, @0, $1, @2)"},

    {"error", "ss>0",
     "pg_report(&context->diagnostics, PG_ERROR, context->position, $0->text, \"%s\", $1->text)"},
    {"warning", "ss>0",
     "pg_report(&context->diagnostics, PG_WARNING, context->position, $0->text, \"%s\", $1->text)"},
    {"fault", "s>!", "pg_fault(context, \"%s\", $0->text)"},
    {"trace", "s>0", "fprintf(stderr, \"%s\\n\", $0->text)"},
};

enum { BUILTIN_COUNT = sizeof builtins / sizeof *builtins };

typedef struct {
  const MetaType *bound['Z' + 1];
} Instance;

static int part_count(char letter) { return strchr("*?", letter) ? 1 : strchr("(tm", letter) ? 2 : 0; }

static MetaKind kind_of(char letter) {
  static const char letters[] = "0!ibrspdVN*?(tm"; // in the order of MetaKind
  const char *found = strchr(letters, letter == 'M' ? 'N' : strchr("WU", letter) ? 'V' : letter);
  return found ? (MetaKind)(found - letters) : META_VOID;
}

static const char *skip(const char *signature) {
  const char *next = signature + 1;
  for (int i = 0; i < part_count(*signature); i++) {
    next = skip(next);
  }
  return next + (*signature == '(');
}

static int parameter_count(const Builtin *builtin) {
  int count = 0;
  for (const char *next = builtin->signature; *next != '>'; next = skip(next)) {
    count++;
  }
  return count;
}

// The type that a signature stands for, or NULL while a letter in it is unbound.
static const MetaType *instantiate(const Instance *instance, const char *signature) {
  char letter = *signature;
  if (letter == 'W') {
    return var_type(type_category(instance->bound['N']->category->language));
  }
  if (letter >= 'A' && letter <= 'Z') {
    return letter == 'U' ? var_type(NULL) : instance->bound[(int)letter];
  }
  MetaType *type = NEW(MetaType, .kind = kind_of(letter));
  signature++;
  for (int i = 0; i < part_count(letter); i++, signature = skip(signature)) {
    const MetaType *inner = instantiate(instance, signature);
    if (!inner) {
      return NULL;
    }
    PUSH(type->parts, inner);
  }
  return type;
}

static bool bind_letters(Instance *instance, const char *signature, const MetaType *type) {
  char letter = *signature;
  bool fits = strchr("AB", letter) ? type->kind != META_VOID
                                   : type->kind == kind_of(letter) && type->parts.count == part_count(letter);
  if (letter >= 'A' && letter <= 'Z') {
    instance->bound[(int)letter] = type;
    return fits && (!strchr("NM", letter) || type->category->language);
  }
  signature++;
  for (int i = 0; fits && i < type->parts.count; i++, signature = skip(signature)) {
    fits = bind_letters(instance, signature, part(type, i));
  }
  return fits;
}

static const Builtin *choose_builtin(Scope *scope, Term *call, bool *has_checked_first) {
  VECTOR(const Builtin) candidates = {0};
  for (const Builtin *builtin = builtins; builtin < builtins + BUILTIN_COUNT; builtin++) {
    if (same(builtin->name, call->name) && parameter_count(builtin) == call->operands.count) {
      PUSH(candidates, builtin);
    }
  }
  *has_checked_first = candidates.count > 1;
  const MetaType *first = *has_checked_first ? check_term(scope, operand(call, 0), NULL) : NULL;
  FOR_EACH(builtin, candidates) {
    if (!first || bind_letters(&(Instance){0}, builtin->signature, first)) {
      return builtin;
    }
  }
  if (first) {
    fail(operand(call, 0)->position, "%s does not work on %s", call->name, type_text(first));
  }
  fail(call->position, "%s does not take %d argument%s", call->name, call->operands.count,
       call->operands.count == 1 ? "" : "s");
}

const MetaType *check_builtin(Scope *scope, Term *call, const MetaType *expected) {
  bool has_checked_first;
  call->builtin = choose_builtin(scope, call, &has_checked_first);
  if (same(call->name, "is_global")) {
    if (!scope->pass) {
      fail(call->position, "a typing rule cannot ask is_global");
    }
    scope->pass->uses_globals = true;
  }
  Instance instance = {0};
  const char *signature = call->builtin->signature;
  for (int i = 0; i < call->operands.count; i++, signature = skip(signature)) {
    Term *argument = operand(call, i);
    const MetaType *wanted = instantiate(&instance, signature);
    const MetaType *type = i == 0 && has_checked_first ? argument->type : check_term(scope, argument, wanted);
    if (!wanted && !bind_letters(&instance, signature, type)) {
      fail(argument->position, "%s does not work on %s", call->name, type_text(type));
    }
  }
  const char *result = signature + 1;
  if (!instantiate(&instance, result) && !(expected && bind_letters(&instance, result, expected))) {
    fail(call->position, "the type of this %s is not clear; state it, as in `name: %s<var, int> = %s()`",
         call->name, call->name, call->name);
  }
  return instantiate(&instance, result);
}

bool is_builtin(const char *name) {
  for (int i = 0; i < BUILTIN_COUNT; i++) {
    if (same(builtins[i].name, name)) {
      return true;
    }
  }
  return false;
}

Strings builtin_names(void) {
  Strings names = {0};
  for (int i = 0; i < BUILTIN_COUNT; i++) {
    PUSH(names, builtins[i].name);
  }
  return names;
}
