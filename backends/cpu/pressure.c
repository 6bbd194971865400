// LLVM's register allocator takes quadratic time over a function that keeps thousands of values alive.
#include <llvm-c/Transforms/PassBuilder.h>

#include "steps.h"

enum { MOST_LIVE_VALUES = 1000, LONGEST_BLOCK = 200 };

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

// Moves the steps from `first` to the end of its block into a new block after it, and jumps there.
static void cut_before(LLVMBuilderRef builder, LLVMValueRef first) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(first);
  LLVMContextRef llvm = LLVMGetTypeContext(LLVMTypeOf(first));
  LLVMBasicBlockRef rest = LLVMAppendBasicBlockInContext(llvm, LLVMGetBasicBlockParent(block), "");
  LLVMMoveBasicBlockAfter(rest, block);
  LLVMPositionBuilderAtEnd(builder, rest);
  for (LLVMValueRef step = first, next; step; step = next) {
    next = LLVMGetNextInstruction(step);
    LLVMInstructionRemoveFromParent(step);
    LLVMInsertIntoBuilder(builder, step);
  }
  LLVMPositionBuilderAtEnd(builder, block);
  LLVMBuildBr(builder, rest);
}

// The function must have no phis, which name the blocks that they come from. Going backward moves each step
// once, and leaves a tail call with its return. The stack slots stay where they are.
static void cut_long_blocks(LLVMValueRef function) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)));
  for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
       block = LLVMGetPreviousBasicBlock(block)) {
    int count = 0;
    for (LLVMValueRef step = LLVMGetLastInstruction(block), previous; step && !LLVMIsAAllocaInst(step);
         step = previous) {
      previous = LLVMGetPreviousInstruction(step);
      if (++count % LONGEST_BLOCK == 0) {
        cut_before(builder, step);
      }
    }
  }
  LLVMDisposeBuilder(builder);
}

// LLVM's own pass takes away the phis, and the values that cross from one block to another.
static void demote(PgContext *context, LLVMValueRef function) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPassesOnFunction(function, "reg2mem", NULL, options);
  if (error) {
    pg_fault(context, "%s", LLVMGetErrorMessage(error));
  }
  LLVMDisposePassBuilderOptions(options);
}

void keep_values_in_memory(PgContext *context, LLVMValueRef function) {
  demote(context, function);
  cut_long_blocks(function);
  demote(context, function);
}
