#include "export.h"

#include <ctype.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/SMT.h>
#include <mlir-c/Target/ExportSMTLIB.h>

typedef struct {
  PgContext *context;
  MlirContext mlir;
  MlirBlock block;
  bool is_incremental;
  PgTable unknowns; // variables, to MLIR's values
  int unknown_count;
} Exporter;

static MlirStringRef text_of(const char *text) { return mlirStringRefCreateFromCString(text); }

static MlirOperationState begin(Exporter *exporter, const char *name) {
  return mlirOperationStateGet(text_of(name), mlirLocationUnknownGet(exporter->mlir));
}

static void add_attribute(Exporter *exporter, MlirOperationState *state, const char *name,
                          MlirAttribute value) {
  MlirNamedAttribute named = mlirNamedAttributeGet(mlirIdentifierGet(exporter->mlir, text_of(name)), value);
  mlirOperationStateAddAttributes(state, 1, &named);
}

static MlirAttribute integer_attribute(Exporter *exporter, unsigned bits, int64_t value) {
  return mlirIntegerAttrGet(mlirIntegerTypeGet(exporter->mlir, bits), value);
}

static MlirOperation append(MlirBlock block, MlirOperationState *state) {
  MlirOperation operation = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, operation);
  return operation;
}

static MlirValue finish(Exporter *exporter, MlirOperationState *state, MlirType type) {
  mlirOperationStateAddResults(state, 1, &type);
  return mlirOperationGetResult(append(exporter->block, state), 0);
}

static MlirValue apply(Exporter *exporter, const char *name, MlirType type, int64_t count,
                       const MlirValue *operands) {
  MlirOperationState state = begin(exporter, name);
  mlirOperationStateAddOperands(&state, count, operands);
  return finish(exporter, &state, type);
}

// SMT-LIB has no negative numerals, but MLIR would write one.
static MlirValue build_numeral(Exporter *exporter, int64_t value) {
  MlirType integer = mlirSMTTypeGetInt(exporter->mlir);
  if (value < 0) {
    int64_t start = value == INT64_MIN ? -1 : 0;
    MlirValue operands[] = {build_numeral(exporter, start), build_numeral(exporter, start - value)};
    return apply(exporter, "smt.int.sub", integer, 2, operands);
  }
  MlirOperationState state = begin(exporter, "smt.int.constant");
  add_attribute(exporter, &state, "value", integer_attribute(exporter, 64, value));
  return finish(exporter, &state, integer);
}

static MlirValue build_term(Exporter *exporter, Smt_Term term);

static MlirValue build_binary(Exporter *exporter, const char *name, Smt_Term left, Smt_Term right) {
  MlirValue first = build_term(exporter, left);
  MlirValue operands[] = {first, build_term(exporter, right)};
  return apply(exporter, name, mlirSMTTypeGetInt(exporter->mlir), 2, operands);
}

static MlirValue build_term(Exporter *exporter, Smt_Term term) {
  switch (pg_node(term)->tag) {
  case Smt_Numeral_TAG:
    return build_numeral(exporter, Smt_Numeral_value(term));
  case Smt_Plus_TAG:
    return build_binary(exporter, "smt.int.add", Smt_Plus_left(term), Smt_Plus_right(term));
  case Smt_Minus_TAG:
    return build_binary(exporter, "smt.int.sub", Smt_Minus_left(term), Smt_Minus_right(term));
  case Smt_Times_TAG:
    return build_binary(exporter, "smt.int.mul", Smt_Times_left(term), Smt_Times_right(term));
  default:
    return (MlirValue){pg_table_get(&exporter->unknowns, Smt_Unknown_x(term))};
  }
}

static MlirValue build_comparison(Exporter *exporter, bool is_equality, Smt_Term left, Smt_Term right) {
  MlirValue first = build_term(exporter, left);
  MlirValue operands[] = {first, build_term(exporter, right)};
  MlirOperationState state = begin(exporter, is_equality ? "smt.eq" : "smt.int.cmp");
  mlirOperationStateAddOperands(&state, 2, operands);
  if (!is_equality) {
    add_attribute(exporter, &state, "pred", mlirSMTAttrGetIntPredicate(exporter->mlir, text_of("le")));
  }
  return finish(exporter, &state, mlirSMTTypeGetBool(exporter->mlir));
}

static MlirValue build_formula(Exporter *exporter, Smt_Formula formula);

// The dialect's connectives take at least two operands.
static MlirValue build_connective(Exporter *exporter, const char *name, bool identity, const PgList *parts) {
  MlirType truth = mlirSMTTypeGetBool(exporter->mlir);
  if (parts->count == 0) {
    MlirOperationState state = begin(exporter, "smt.constant");
    add_attribute(exporter, &state, "value", mlirBoolAttrGet(exporter->mlir, identity));
    return finish(exporter, &state, truth);
  }
  MlirValue *operands = pg_allocate(&exporter->context->arena, (size_t)parts->count * sizeof *operands);
  for (int64_t i = 0; i < parts->count; i++) {
    operands[i] = build_formula(exporter, parts->items[i].pointer);
  }
  return parts->count == 1 ? operands[0] : apply(exporter, name, truth, parts->count, operands);
}

static MlirValue build_negation(Exporter *exporter, Smt_Formula formula) {
  MlirValue operand = build_formula(exporter, formula);
  return apply(exporter, "smt.not", mlirSMTTypeGetBool(exporter->mlir), 1, &operand);
}

static MlirValue build_formula(Exporter *exporter, Smt_Formula formula) {
  switch (pg_node(formula)->tag) {
  case Smt_AtMost_TAG:
    return build_comparison(exporter, false, Smt_AtMost_left(formula), Smt_AtMost_right(formula));
  case Smt_Same_TAG:
    return build_comparison(exporter, true, Smt_Same_left(formula), Smt_Same_right(formula));
  case Smt_Every_TAG:
    return build_connective(exporter, "smt.and", true, Smt_Every_formulas(formula));
  case Smt_Some_TAG:
    return build_connective(exporter, "smt.or", false, Smt_Some_formulas(formula));
  default:
    return build_negation(exporter, Smt_Negation_formula(formula));
  }
}

// A name keeps its letters, and a number sets it apart from the others and from SMT-LIB's own.
static void declare(Exporter *exporter, const PgVar *variable) {
  PgBuffer name = {.arena = &exporter->context->arena};
  for (const char *letter = variable->name->text; *letter; letter++) {
    if (isalpha((unsigned char)*letter)) {
      pg_write(&name, letter, 1);
    }
  }
  pg_printf(&name, "_%d", exporter->unknown_count++);
  MlirOperationState state = begin(exporter, "smt.declare_fun");
  add_attribute(exporter, &state, "namePrefix", mlirStringAttrGet(exporter->mlir, text_of(name.text)));
  pg_table_put(&exporter->unknowns, variable,
               finish(exporter, &state, mlirSMTTypeGetInt(exporter->mlir)).ptr);
}

static void assert_value(Exporter *exporter, MlirValue fact) {
  MlirOperationState state = begin(exporter, "smt.assert");
  mlirOperationStateAddOperands(&state, 1, &fact);
  append(exporter->block, &state);
}

static void change_scope(Exporter *exporter, const char *push_or_pop) {
  if (exporter->is_incremental) {
    MlirOperationState state = begin(exporter, push_or_pop);
    add_attribute(exporter, &state, "count", integer_attribute(exporter, 32, 1));
    append(exporter->block, &state);
  }
}

static void add_region(Exporter *exporter, MlirOperationState *state, MlirBlock block) {
  MlirOperationState yield = begin(exporter, "smt.yield");
  MlirRegion region = mlirRegionCreate();
  append(block, &yield);
  mlirRegionAppendOwnedBlock(region, block);
  mlirOperationStateAddOwnedRegions(state, 1, &region);
}

static void check_goal(Exporter *exporter, Smt_Formula goal) {
  enum { OUTCOMES = 3 };
  change_scope(exporter, "smt.push");
  assert_value(exporter, build_negation(exporter, goal));
  MlirOperationState state = begin(exporter, "smt.check");
  for (int i = 0; i < OUTCOMES; i++) {
    add_region(exporter, &state, mlirBlockCreate(0, NULL, NULL));
  }
  append(exporter->block, &state);
  change_scope(exporter, "smt.pop");
}

static void build_commands(Exporter *exporter, const PgList *commands) {
  for (int64_t i = 0; i < commands->count; i++) {
    Smt_Command command = commands->items[i].pointer;
    switch (pg_node(command)->tag) {
    case Smt_Declare_TAG:
      declare(exporter, Smt_Declare_x(command));
      break;
    case Smt_Assume_TAG:
      assert_value(exporter, build_formula(exporter, Smt_Assume_fact(command)));
      break;
    case Smt_Prove_TAG:
      check_goal(exporter, Smt_Prove_goal(command));
      break;
    default:
      change_scope(exporter, "smt.push");
      build_commands(exporter, Smt_Scope_commands(command));
      change_scope(exporter, "smt.pop");
    }
  }
}

MlirContext new_smt_context(void) {
  MlirContext mlir = mlirContextCreateWithThreading(false);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__smt__(), mlir);
  return mlir;
}

static void append_text(MlirStringRef text, void *out) { pg_write(out, text.data, text.length); }

void export_problem(PgContext *context, MlirContext mlir, Smt_Problem problem, bool is_incremental,
                    PgBuffer *out) {
  Exporter exporter = {.context = context,
                       .mlir = mlir,
                       .block = mlirBlockCreate(0, NULL, NULL),
                       .is_incremental = is_incremental,
                       .unknowns = {.arena = &context->arena}};
  if (!is_incremental) {
    MlirOperationState logic = begin(&exporter, "smt.set_logic");
    add_attribute(&exporter, &logic, "logic", mlirStringAttrGet(mlir, text_of("ALL")));
    append(exporter.block, &logic);
  }
  build_commands(&exporter, Smt_Problem_commands(problem));
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(mlir));
  MlirOperationState solver = begin(&exporter, "smt.solver");
  add_region(&exporter, &solver, exporter.block);
  append(mlirModuleGetBody(module), &solver);
  if (!mlirOperationVerify(mlirModuleGetOperation(module)) ||
      mlirLogicalResultIsFailure(mlirTranslateModuleToSMTLIB(module, append_text, out, true, false))) {
    pg_fault(context, "MLIR refuses the obligations of %s", Smt_Problem_title(problem)->text);
  }
  mlirModuleDestroy(module);
}
