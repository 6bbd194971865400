// Most of a program's text runs a few times at most. Inlining there gains nothing, and costs much of a build.
#include "steps.h"

enum { OFTEN = 256 };

typedef struct {
  const PgTable *looping;
  PgTable runs; // of each function: the most times that it can be called, or OFTEN
} Counts;

static int64_t runs_of_function(Counts *counts, LLVMValueRef function);

static int64_t runs_of_step(Counts *counts, LLVMValueRef step) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(step);
  if (LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(block))) {
    return 1;
  }
  return pg_table_get(counts->looping, block) ? OFTEN
                                              : runs_of_function(counts, LLVMGetBasicBlockParent(block));
}

static bool is_call_by(LLVMUseRef use) {
  LLVMValueRef user = LLVMGetUser(use);
  return LLVMIsACallInst(user) && LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1) == use;
}

// A function that is met again while it is being counted is recursive.
static int64_t runs_of_function(Counts *counts, LLVMValueRef function) {
  const PgValue *known = pg_table_find(&counts->runs, pg_pointer(function));
  if (known) {
    return known->integer;
  }
  pg_table_set(&counts->runs, pg_pointer(function), pg_integer(OFTEN));
  int64_t runs = LLVMGetLinkage(function) != LLVMInternalLinkage;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use && runs < OFTEN; use = LLVMGetNextUse(use)) {
    runs += is_call_by(use) ? runs_of_step(counts, LLVMGetUser(use)) : OFTEN;
  }
  pg_table_set(&counts->runs, pg_pointer(function), pg_integer(runs));
  return runs;
}

// A function of one block may be no larger than its call, and one with one call is moved rather than copied.
static bool is_costly_to_inline(LLVMValueRef function) {
  LLVMUseRef first = LLVMGetFirstUse(function);
  return LLVMCountBasicBlocks(function) > 1 && first && LLVMGetNextUse(first);
}

void keep_rare_calls(PgContext *context, LLVMModuleRef module, const PgTable *looping) {
  Counts counts = {looping, {.arena = &context->arena}};
  for (LLVMValueRef callee = LLVMGetFirstFunction(module); callee; callee = LLVMGetNextFunction(callee)) {
    for (LLVMUseRef use = is_costly_to_inline(callee) ? LLVMGetFirstUse(callee) : NULL; use;
         use = LLVMGetNextUse(use)) {
      if (is_call_by(use) && runs_of_step(&counts, LLVMGetUser(use)) < OFTEN) {
        keep_as_a_call(LLVMGetUser(use));
      }
    }
  }
}
