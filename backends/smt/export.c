#include "export.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/SMT.h>

typedef struct {
  PgContext *context;
  SmtBuilder builder;
  bool is_incremental;
  PgTable unknowns; // variables, to MLIR's values
} Exporter;

static MlirAttribute integer_attribute(Exporter *exporter, unsigned bits, int64_t value) {
  return mlirIntegerAttrGet(mlirIntegerTypeGet(exporter->builder.mlir, bits), value);
}

// SMT-LIB has no negative numerals, but MLIR would write one.
static MlirValue build_numeral(Exporter *exporter, int64_t value) {
  MlirType integer = mlirSMTTypeGetInt(exporter->builder.mlir);
  if (value < 0) {
    int64_t start = value == INT64_MIN ? -1 : 0;
    MlirValue operands[] = {build_numeral(exporter, start), build_numeral(exporter, start - value)};
    return smt_apply(&exporter->builder, "smt.int.sub", integer, 2, operands);
  }
  MlirOperationState state = smt_begin(&exporter->builder, "smt.int.constant");
  smt_add_attribute(&exporter->builder, &state, "value", integer_attribute(exporter, 64, value));
  return smt_finish(&exporter->builder, &state, integer);
}

static MlirValue build_term(Exporter *exporter, Smt_Term term);

static MlirValue build_binary(Exporter *exporter, const char *name, Smt_Term left, Smt_Term right) {
  MlirValue first = build_term(exporter, left);
  MlirValue operands[] = {first, build_term(exporter, right)};
  return smt_apply(&exporter->builder, name, mlirSMTTypeGetInt(exporter->builder.mlir), 2, operands);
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
  MlirOperationState state = smt_begin(&exporter->builder, is_equality ? "smt.eq" : "smt.int.cmp");
  mlirOperationStateAddOperands(&state, 2, operands);
  if (!is_equality) {
    smt_add_attribute(&exporter->builder, &state, "pred",
                      mlirSMTAttrGetIntPredicate(exporter->builder.mlir, mlir_text("le")));
  }
  return smt_finish(&exporter->builder, &state, mlirSMTTypeGetBool(exporter->builder.mlir));
}

static MlirValue build_formula(Exporter *exporter, Smt_Formula formula);

static MlirValue build_connective(Exporter *exporter, bool is_conjunction, const PgList *parts) {
  MlirValue *operands = pg_allocate(&exporter->context->arena, (size_t)parts->count * sizeof *operands);
  for (int64_t i = 0; i < parts->count; i++) {
    operands[i] = build_formula(exporter, parts->items[i].pointer);
  }
  return smt_connect(&exporter->builder, is_conjunction, parts->count, operands);
}

static MlirValue build_negation(Exporter *exporter, Smt_Formula formula) {
  MlirValue operand = build_formula(exporter, formula);
  return smt_apply(&exporter->builder, "smt.not", mlirSMTTypeGetBool(exporter->builder.mlir), 1, &operand);
}

static MlirValue build_formula(Exporter *exporter, Smt_Formula formula) {
  switch (pg_node(formula)->tag) {
  case Smt_AtMost_TAG:
    return build_comparison(exporter, false, Smt_AtMost_left(formula), Smt_AtMost_right(formula));
  case Smt_Same_TAG:
    return build_comparison(exporter, true, Smt_Same_left(formula), Smt_Same_right(formula));
  case Smt_Every_TAG:
    return build_connective(exporter, true, Smt_Every_formulas(formula));
  case Smt_Some_TAG:
    return build_connective(exporter, false, Smt_Some_formulas(formula));
  default:
    return build_negation(exporter, Smt_Negation_formula(formula));
  }
}

static void declare(Exporter *exporter, const PgVar *variable) {
  MlirType integer = mlirSMTTypeGetInt(exporter->builder.mlir);
  pg_table_put(&exporter->unknowns, variable,
               smt_declare(&exporter->builder, exporter->context, variable, integer).ptr);
}

static void change_scope(Exporter *exporter, const char *push_or_pop) {
  if (exporter->is_incremental) {
    MlirOperationState state = smt_begin(&exporter->builder, push_or_pop);
    smt_add_attribute(&exporter->builder, &state, "count", integer_attribute(exporter, 32, 1));
    smt_append(&exporter->builder, &state);
  }
}

static void check_goal(Exporter *exporter, Smt_Formula goal) {
  change_scope(exporter, "smt.push");
  smt_assert(&exporter->builder, build_negation(exporter, goal));
  smt_check(&exporter->builder);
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
      smt_assert(&exporter->builder, build_formula(exporter, Smt_Assume_fact(command)));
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

const char *export_problem(PgContext *context, MlirContext mlir, Smt_Problem problem, bool is_incremental) {
  Exporter exporter = {.context = context,
                       .builder = {.mlir = mlir, .block = mlirBlockCreate(0, NULL, NULL)},
                       .is_incremental = is_incremental,
                       .unknowns = {.arena = &context->arena}};
  if (!is_incremental) {
    MlirOperationState logic = smt_begin(&exporter.builder, "smt.set_logic");
    smt_add_attribute(&exporter.builder, &logic, "logic", mlirStringAttrGet(mlir, mlir_text("ALL")));
    smt_append(&exporter.builder, &logic);
  }
  build_commands(&exporter, Smt_Problem_commands(problem));
  const char *text = smt_export(&exporter.builder, context);
  if (!text) {
    pg_fault(context, "MLIR refuses the obligations of %s", Smt_Problem_title(problem)->text);
  }
  return text;
}
