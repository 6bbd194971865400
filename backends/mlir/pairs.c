#include "pairs.h"

#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>

#include "text.h"

typedef struct {
  PgContext *context;
  const PgList *ends;
} Search;

static MlirAttribute pair_of(MlirOperation operation) {
  return mlirOperationGetDiscardableAttributeByName(operation, mlir_text("clef.pair"));
}

static MlirWalkResult note_end(MlirOperation operation, void *data) {
  Search *search = data;
  if (!mlirAttributeIsNull(pair_of(operation))) {
    search->ends = pg_list_append(search->context, search->ends, pg_pointer(operation.ptr));
  }
  return MlirWalkResultAdvance;
}

static const PgList *find_ends(PgContext *context, MlirModule module) {
  Search search = {context, &pg_empty_list};
  mlirOperationWalk(mlirModuleGetOperation(module), note_end, &search, MlirWalkPreOrder);
  return search.ends;
}

static MlirOperation end_at(const PgList *ends, int64_t index) {
  return (MlirOperation){(void *)ends->items[index].pointer};
}

static bool is_opening(MlirOperation end) { return mlirOperationGetNumResults(end) == 1; }

// Where a ticket comes straight from an opening, the line names that one's pair too.
static void describe_end(PgBuffer *out, MlirOperation end) {
  MlirOperation function = mlirOperationGetParentOperation(end);
  MlirStringRef name =
      mlirStringAttrGetValue(mlirOperationGetAttributeByName(function, mlir_text("sym_name")));
  pg_printf(out, "%.*s %s pair %" PRId64, (int)name.length, name.data, is_opening(end) ? "opens" : "closes",
            mlirIntegerAttrGetValueInt(pair_of(end)));
  if (!is_opening(end) && mlirValueIsAOpResult(mlirOperationGetOperand(end, 0))) {
    MlirAttribute source = pair_of(mlirOpResultGetOwner(mlirOperationGetOperand(end, 0)));
    if (!mlirAttributeIsNull(source)) {
      pg_printf(out, " with the ticket of %" PRId64, mlirIntegerAttrGetValueInt(source));
    }
  }
  pg_puts(out, "\n");
}

static bool declares_ends(MlirModule module) {
  MlirOperation item = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  for (; !mlirOperationIsNull(item); item = mlirOperationGetNextInBlock(item)) {
    MlirAttribute name = mlirOperationGetAttributeByName(item, mlir_text("sym_name"));
    if (!mlirAttributeIsNull(name) &&
        (mlirStringRefEqual(mlirStringAttrGetValue(name), mlir_text("clef.owe")) ||
         mlirStringRefEqual(mlirStringAttrGetValue(name), mlir_text("clef.settle")))) {
      return true;
    }
  }
  return false;
}

const PgString *list_pair_ends(PgContext *context, MlirModule module) {
  if (!declares_ends(module)) {
    return NULL;
  }
  PgBuffer text = {.arena = &context->arena};
  const PgList *ends = find_ends(context, module);
  for (int64_t i = 0; i < ends->count; i++) {
    describe_end(&text, end_at(ends, i));
  }
  return pg_string(context, pg_buffer_text(&text));
}

void check_pair_ends(PgContext *context, MlirModule module, const PgString *ends, const char *step) {
  const PgString *now = list_pair_ends(context, module);
  if (now != ends) {
    pg_fault(context, "%s breaks the pairing\nbefore it:\n%safter it:\n%s", step, ends->text,
             now ? now->text : "");
  }
}

static MlirValue blank_ticket(MlirOperation opening) {
  MlirType type = mlirValueGetType(mlirOperationGetResult(opening, 0));
  MlirOperationState state =
      mlirOperationStateGet(mlir_text("llvm.mlir.zero"), mlirOperationGetLocation(opening));
  mlirOperationStateAddResults(&state, 1, &type);
  MlirOperation zero = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(opening), opening, zero);
  return mlirOperationGetResult(zero, 0);
}

void consume_pair_ends(PgContext *context, MlirModule module) {
  const PgList *ends = find_ends(context, module);
  for (int64_t i = 0; i < ends->count; i++) {
    MlirOperation end = end_at(ends, i);
    if (is_opening(end)) {
      mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(end, 0), blank_ticket(end));
    }
    mlirOperationDestroy(end);
  }
}
