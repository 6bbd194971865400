// LLVM's register allocator takes quadratic time over a function that keeps thousands of values alive.
#include <llvm-c/Transforms/PassBuilder.h>

#include "steps.h"

enum { MOST_LIVE_VALUES = 1000, LONGEST_LIFE = 100 };

static int64_t count_uses(LLVMValueRef value) {
  int64_t count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    count++;
  }
  return count;
}

// Returns by how many the step changes the number of values that have uses to come.
static int64_t take_step(LLVMValueRef step, PgTable *uses_left) {
  int64_t change = 0;
  for (int i = 0; i < LLVMGetNumOperands(step); i++) {
    PgValue *left = pg_table_find(uses_left, pg_pointer(LLVMGetOperand(step, (unsigned)i)));
    change -= left && --left->integer == 0;
  }
  int64_t uses = LLVMIsAAllocaInst(step) ? 0 : count_uses(step);
  if (uses > 0) {
    pg_table_set(uses_left, pg_pointer(step), pg_integer(uses));
  }
  return change + (uses > 0);
}

// It goes by the order of the blocks, which is close enough to tell thousands from tens.
bool keeps_too_many_values(LLVMValueRef function) {
  PgArena arena = {0};
  PgTable uses_left = {.arena = &arena};
  int64_t live = 0;
  for (LLVMValueRef step = first_step(function); step && live <= MOST_LIVE_VALUES; step = next_step(step)) {
    live += take_step(step, &uses_left);
  }
  pg_arena_release(&arena);
  return live > MOST_LIVE_VALUES;
}

static LLVMValueRef slot_for(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef value,
                             PgTable *slots) {
  if (!pg_table_get(slots, value)) {
    LLVMPositionBuilderBefore(builder, first_step(function));
    LLVMValueRef slot = LLVMBuildAlloca(builder, LLVMTypeOf(value), "");
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(LLVMIsAArgument(value) ? slot : value));
    LLVMBuildStore(builder, value, slot);
    pg_table_put(slots, value, slot);
  }
  return (LLVMValueRef)pg_table_get(slots, value);
}

// Each use that is far from its value reads it from the stack.
static void shorten_lives(LLVMValueRef function) {
  PgArena arena = {0};
  PgTable births = {.arena = &arena};
  PgTable slots = {.arena = &arena};
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)));
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    pg_table_set(&births, pg_pointer(LLVMGetParam(function, i)), pg_integer(0));
  }
  int64_t now = 0;
  for (LLVMValueRef step = first_step(function); step; step = next_step(step), now++) {
    for (int i = 0; i < LLVMGetNumOperands(step); i++) {
      LLVMValueRef value = LLVMGetOperand(step, (unsigned)i);
      const PgValue *birth = pg_table_find(&births, pg_pointer(value));
      if (birth && now - birth->integer > LONGEST_LIFE) {
        LLVMValueRef slot = slot_for(builder, function, value, &slots);
        LLVMPositionBuilderBefore(builder, step);
        LLVMSetOperand(step, (unsigned)i, LLVMBuildLoad2(builder, LLVMTypeOf(value), slot, ""));
      }
    }
    if (!LLVMIsAAllocaInst(step)) {
      pg_table_set(&births, pg_pointer(step), pg_integer(now));
    }
  }
  LLVMDisposeBuilder(builder);
  pg_arena_release(&arena);
}

// LLVM's own pass takes away the phis, and the values that cross from one block to another.
void keep_values_in_memory(PgContext *context, LLVMValueRef function) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPassesOnFunction(function, "reg2mem", NULL, options);
  if (error) {
    pg_fault(context, "%s", LLVMGetErrorMessage(error));
  }
  LLVMDisposePassBuilderOptions(options);
  shorten_lives(function);
}
