#include "builder.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Dialect/ControlFlow.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/LLVM.h>

#include "text.h"

typedef struct {
  PgContext *context;
  MlirContext mlir;
  PgTable handles; // MLIR's pointer for each type, value, block and parsed attribute
} Builder;

static MlirOperation build_operation(Builder *builder, Mlir_Operation operation);
static MlirType build_type(Builder *builder, Mlir_Type type);
static MlirAttribute build_attribute(Builder *builder, Mlir_Attribute attribute);

static MlirStringRef string_ref(const PgString *string) {
  return mlirStringRefCreate(string->text, string->length);
}

static void *room_for(Builder *builder, const PgList *list, size_t size) {
  return pg_allocate(&builder->context->arena, (size_t)list->count * size);
}

static MlirType *build_types(Builder *builder, const PgList *types) {
  MlirType *built = room_for(builder, types, sizeof *built);
  for (int64_t i = 0; i < types->count; i++) {
    built[i] = build_type(builder, types->items[i].pointer);
  }
  return built;
}

static MlirType create_type(Builder *builder, Mlir_Type type) {
  MlirContext mlir = builder->mlir;
  switch (pg_node(type)->tag) {
  case Mlir_IntegerType_TAG:
    return mlirIntegerTypeGet(mlir, (unsigned)Mlir_IntegerType_bits(type));
  case Mlir_FloatType_TAG:
    return Mlir_FloatType_bits(type) == 32 ? mlirF32TypeGet(mlir) : mlirF64TypeGet(mlir);
  case Mlir_StructType_TAG:
    return mlirLLVMStructTypeLiteralGet(mlir, Mlir_StructType_parts(type)->count,
                                        build_types(builder, Mlir_StructType_parts(type)), false);
  case Mlir_ArrayType_TAG:
    return mlirLLVMArrayTypeGet(build_type(builder, Mlir_ArrayType_item(type)),
                                (unsigned)Mlir_ArrayType_count(type));
  case Mlir_FunctionType_TAG: {
    const PgList *parameters = Mlir_FunctionType_parameters(type);
    const PgList *results = Mlir_FunctionType_results(type);
    return mlirFunctionTypeGet(mlir, parameters->count, build_types(builder, parameters), results->count,
                               build_types(builder, results));
  }
  case Mlir_LlvmFunctionType_TAG: {
    const PgList *parameters = Mlir_LlvmFunctionType_parameters(type);
    Mlir_Type result = Mlir_LlvmFunctionType_result(type);
    return mlirLLVMFunctionTypeGet(result ? build_type(builder, result) : mlirLLVMVoidTypeGet(mlir),
                                   parameters->count, build_types(builder, parameters), false);
  }
  case Mlir_DialectType_TAG:
    return mlirTypeParseGet(mlir, string_ref(Mlir_DialectType_text(type)));
  default:
    return mlirLLVMPointerTypeGet(mlir, 0);
  }
}

static MlirType build_type(Builder *builder, Mlir_Type type) {
  MlirType built = {pg_table_get(&builder->handles, type)};
  if (!built.ptr) {
    built = create_type(builder, type);
    pg_table_put(&builder->handles, type, built.ptr);
  }
  return built;
}

static MlirAttribute build_dense_array(Builder *builder, int64_t bits, const PgList *items) {
  int32_t *narrow = room_for(builder, items, sizeof *narrow);
  int64_t *wide = room_for(builder, items, sizeof *wide);
  for (int64_t i = 0; i < items->count; i++) {
    wide[i] = items->items[i].integer;
    narrow[i] = (int32_t)wide[i];
  }
  return bits == 32 ? mlirDenseI32ArrayGet(builder->mlir, items->count, narrow)
                    : mlirDenseI64ArrayGet(builder->mlir, items->count, wide);
}

// MLIR wants the value of a narrow signless integer to fit it as a signed number.
static MlirAttribute build_integer(MlirType type, int64_t value) {
  unsigned spare = 64 - mlirIntegerTypeGetWidth(type);
  return mlirIntegerAttrGet(type, (int64_t)((uint64_t)value << spare) >> spare);
}

static MlirAttribute build_dense_vector(Builder *builder, MlirType item, const PgList *items) {
  MlirAttribute *built = room_for(builder, items, sizeof *built);
  for (int64_t i = 0; i < items->count; i++) {
    built[i] = build_integer(item, items->items[i].integer);
  }
  return mlirDenseElementsAttrGet(mlirVectorTypeGet(1, &items->count, item), items->count, built);
}

// The C API has no constructor for most of a dialect's attributes, and parsing one is slow.
static MlirAttribute build_dialect_attribute(Builder *builder, Mlir_Attribute attribute) {
  const PgString *kind = Mlir_DialectAttribute_kind(attribute);
  const PgString *parameters = Mlir_DialectAttribute_parameters(attribute);
  MlirAttribute built = {pg_table_get(&builder->handles, parameters)};
  if (!built.ptr || pg_table_get(&builder->handles, built.ptr) != kind) {
    PgBuffer text = {.arena = &builder->context->arena};
    pg_printf(&text, "#%s<%s>", kind->text, parameters->text);
    built = mlirAttributeParseGet(builder->mlir, mlir_text(text.text));
    pg_table_put(&builder->handles, parameters, built.ptr);
    pg_table_put(&builder->handles, built.ptr, kind);
  }
  return built;
}

static MlirAttribute build_list(Builder *builder, const PgList *items) {
  MlirAttribute *built = room_for(builder, items, sizeof *built);
  for (int64_t i = 0; i < items->count; i++) {
    built[i] = build_attribute(builder, items->items[i].pointer);
  }
  return mlirArrayAttrGet(builder->mlir, items->count, built);
}

static MlirAttribute build_attribute(Builder *builder, Mlir_Attribute attribute) {
  MlirContext mlir = builder->mlir;
  switch (pg_node(attribute)->tag) {
  case Mlir_IntegerAttribute_TAG:
    return build_integer(build_type(builder, Mlir_IntegerAttribute_type(attribute)),
                         Mlir_IntegerAttribute_value(attribute));
  case Mlir_FloatAttribute_TAG:
    return mlirFloatAttrDoubleGet(mlir, build_type(builder, Mlir_FloatAttribute_type(attribute)),
                                  Mlir_FloatAttribute_value(attribute));
  case Mlir_StringAttribute_TAG:
    return mlirStringAttrGet(mlir, string_ref(Mlir_StringAttribute_text(attribute)));
  case Mlir_SymbolAttribute_TAG:
    return mlirFlatSymbolRefAttrGet(mlir, string_ref(Mlir_SymbolAttribute_name(attribute)));
  case Mlir_TypeAttribute_TAG:
    return mlirTypeAttrGet(build_type(builder, Mlir_TypeAttribute_type(attribute)));
  case Mlir_DenseArray_TAG:
    return build_dense_array(builder, Mlir_DenseArray_bits(attribute), Mlir_DenseArray_items(attribute));
  case Mlir_DenseVector_TAG:
    return build_dense_vector(builder, build_type(builder, Mlir_DenseVector_item(attribute)),
                              Mlir_DenseVector_items(attribute));
  case Mlir_ListAttribute_TAG:
    return build_list(builder, Mlir_ListAttribute_items(attribute));
  case Mlir_DialectAttribute_TAG:
    return build_dialect_attribute(builder, attribute);
  default:
    return mlirUnitAttrGet(mlir);
  }
}

static MlirLocation build_location(Builder *builder, const void *node) {
  PgLocation location = pg_locate(&builder->context->diagnostics, pg_node(node)->position);
  return location.file ? mlirLocationFileLineColGet(builder->mlir, mlir_text(location.file->path),
                                                    location.line, location.column)
                       : mlirLocationUnknownGet(builder->mlir);
}

static MlirType type_of(Builder *builder, PgValue variable) {
  return build_type(builder, (Mlir_Type)((const PgVar *)variable.pointer)->type);
}

static void *handle_of(Builder *builder, PgValue variable) {
  const void *handle = pg_table_get(&builder->handles, variable.pointer);
  if (!handle) {
    pg_fault(builder->context, "%s is used before it is defined",
             ((const PgVar *)variable.pointer)->name->text);
  }
  return (void *)handle;
}

static void declare_block(Builder *builder, MlirRegion region, Mlir_Block block) {
  MlirBlock built = mlirBlockCreate(0, NULL, NULL);
  const PgList *parameters = Mlir_Block_parameters(block);
  for (int64_t i = 0; i < parameters->count; i++) {
    MlirValue value =
        mlirBlockAddArgument(built, type_of(builder, parameters->items[i]), build_location(builder, block));
    pg_table_put(&builder->handles, parameters->items[i].pointer, value.ptr);
  }
  pg_table_put(&builder->handles, Mlir_Block_label(block), built.ptr);
  mlirRegionAppendOwnedBlock(region, built);
}

// A witness may leave marks for its lift, which are not for MLIR.
static bool is_mark(Mlir_Operation operation) {
  return strncmp(Mlir_Operation_name(operation)->text, "mark.", strlen("mark.")) == 0;
}

static void fill_block(Builder *builder, MlirBlock block, const PgList *operations) {
  for (int64_t i = 0; i < operations->count; i++) {
    if (!is_mark(operations->items[i].pointer)) {
      mlirBlockAppendOwnedOperation(block, build_operation(builder, operations->items[i].pointer));
    }
  }
}

static MlirRegion build_region(Builder *builder, const PgList *blocks) {
  MlirRegion region = mlirRegionCreate();
  for (int64_t i = 0; i < blocks->count; i++) {
    declare_block(builder, region, blocks->items[i].pointer);
  }
  for (int64_t i = 0; i < blocks->count; i++) {
    Mlir_Block block = blocks->items[i].pointer;
    fill_block(builder, (MlirBlock){handle_of(builder, pg_pointer(Mlir_Block_label(block)))},
               Mlir_Block_operations(block));
  }
  return region;
}

static void add_inputs(Builder *builder, MlirOperationState *state, Mlir_Operation operation) {
  const PgList *operands = Mlir_Operation_operands(operation);
  const PgList *successors = Mlir_Operation_successors(operation);
  const PgList *properties = Mlir_Operation_properties(operation);
  const PgList *bodies = Mlir_Operation_bodies(operation);
  for (int64_t i = 0; i < operands->count; i++) {
    mlirOperationStateAddOperands(state, 1, &(MlirValue){handle_of(builder, operands->items[i])});
  }
  for (int64_t i = 0; i < successors->count; i++) {
    mlirOperationStateAddSuccessors(state, 1, &(MlirBlock){handle_of(builder, successors->items[i])});
  }
  for (int64_t i = 0; i < properties->count; i++) {
    Mlir_Property property = properties->items[i].pointer;
    MlirIdentifier name = mlirIdentifierGet(builder->mlir, string_ref(Mlir_Property_name(property)));
    MlirNamedAttribute attribute =
        mlirNamedAttributeGet(name, build_attribute(builder, Mlir_Property_value(property)));
    mlirOperationStateAddAttributes(state, 1, &attribute);
  }
  for (int64_t i = 0; i < bodies->count; i++) {
    MlirRegion region = build_region(builder, Mlir_Body_blocks(bodies->items[i].pointer));
    mlirOperationStateAddOwnedRegions(state, 1, &region);
  }
}

static MlirOperation build_operation(Builder *builder, Mlir_Operation operation) {
  MlirOperationState state =
      mlirOperationStateGet(string_ref(Mlir_Operation_name(operation)), build_location(builder, operation));
  const PgList *results = Mlir_Operation_results(operation);
  builder->context->position = pg_node(operation)->position;
  add_inputs(builder, &state, operation);
  for (int64_t i = 0; i < results->count; i++) {
    MlirType type = type_of(builder, results->items[i]);
    mlirOperationStateAddResults(&state, 1, &type);
  }
  MlirOperation built = mlirOperationCreate(&state);
  if (mlirOperationIsNull(built)) {
    pg_fault(builder->context, "MLIR cannot create %s", Mlir_Operation_name(operation)->text);
  }
  for (int64_t i = 0; i < results->count; i++) {
    pg_table_put(&builder->handles, results->items[i].pointer, mlirOperationGetResult(built, i).ptr);
  }
  return built;
}

MlirContext new_mlir_context(void) {
  MlirContext mlir = mlirContextCreateWithThreading(false);
  MlirDialectHandle dialects[] = {mlirGetDialectHandle__func__(), mlirGetDialectHandle__arith__(),
                                  mlirGetDialectHandle__cf__(), mlirGetDialectHandle__llvm__()};
  for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++) {
    mlirDialectHandleLoadDialect(dialects[i], mlir);
  }
  return mlir;
}

MlirModule build_mlir(PgContext *context, MlirContext mlir, Mlir_Module module) {
  Builder builder = {context, mlir, {.arena = &context->arena}};
  MlirModule built = mlirModuleCreateEmpty(build_location(&builder, module));
  fill_block(&builder, mlirModuleGetBody(built), Mlir_Module_operations(module));
  context->position = 0;
  if (!mlirOperationVerify(mlirModuleGetOperation(built))) {
    pg_fault(context, "MLIR's verifier refuses the module");
  }
  return built;
}

void print_mlir(MlirModule module, bool shows_locations, PgBuffer *out) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsEnableDebugInfo(flags, shows_locations, false);
  mlirOperationPrintWithFlags(mlirModuleGetOperation(module), flags, append_mlir_text, out);
  mlirOpPrintingFlagsDestroy(flags);
}
