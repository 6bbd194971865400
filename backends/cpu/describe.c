// Facts about functions that LLVM could not work out for itself.
#include "runtime/object.h"
#include "steps.h"

// LLVM's optimiser takes more than linear time over a function. One with a loop is worth more of it.
enum {
  MOST_INSTRUCTIONS = 20000,
  MOST_INSTRUCTIONS_WITH_A_LOOP = 100000,
  MOST_UNMEASURED_INSTRUCTIONS = 4000
};

static LLVMAttributeRef attribute_named(LLVMValueRef value, const char *name) {
  unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  return LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(value)), kind, 0);
}

static void add_attribute(LLVMValueRef function, const char *name) {
  LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                          attribute_named(function, name));
}

static bool is_named(LLVMValueRef function, const char *name) {
  size_t length;
  return strcmp(LLVMGetValueName2(function, &length), name) == 0;
}

static void bound_length(LLVMValueRef function) {
  LLVMContextRef llvm = LLVMGetTypeContext(LLVMTypeOf(function));
  LLVMTypeRef word = LLVMInt64TypeInContext(llvm);
  LLVMValueRef bounds[] = {LLVMConstInt(word, 0, false), LLVMConstInt(word, 1ULL << CLEF_LENGTH_BITS, false)};
  LLVMValueRef load = LLVMGetOperand(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)), 0);
  LLVMSetMetadata(load, LLVMGetMDKindIDInContext(llvm, "range", strlen("range")),
                  LLVMMDNodeInContext(llvm, bounds, 2));
}

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef first_step(LLVMValueRef function) { return first_from(LLVMGetFirstBasicBlock(function)); }

LLVMValueRef next_step(LLVMValueRef step) {
  LLVMValueRef next = LLVMGetNextInstruction(step);
  return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(step)));
}

static size_t size_of(LLVMValueRef function) {
  size_t size = 0;
  for (LLVMValueRef step = first_step(function); step; step = next_step(step)) {
    size++;
  }
  return size;
}

size_t module_size(LLVMModuleRef module) {
  size_t size = 0;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    size += size_of(function);
  }
  return size;
}

static bool is_too_large(LLVMValueRef function, bool has_loop) {
  return size_of(function) > (has_loop ? MOST_INSTRUCTIONS_WITH_A_LOOP : MOST_INSTRUCTIONS);
}

void keep_as_a_call(LLVMValueRef call) {
  LLVMAddCallSiteAttribute(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                           attribute_named(call, "noinline"));
}

static void leave_unoptimised(LLVMValueRef function) {
  add_attribute(function, "optnone");
  add_attribute(function, "noinline");
  for (LLVMValueRef step = first_step(function); step; step = next_step(step)) {
    if (LLVMIsACallInst(step)) {
      keep_as_a_call(step);
    }
  }
}

// Every address is at or after the start of its object, and inside it. MLIR's C API cannot say so.
static void bound_addresses(LLVMValueRef function) {
  for (LLVMValueRef step = first_step(function); step; step = next_step(step)) {
    if (LLVMIsAGetElementPtrInst(step)) {
      LLVMGEPSetNoWrapFlags(step, LLVMGEPFlagInBounds | LLVMGEPFlagNUSW | LLVMGEPFlagNUW);
    }
  }
}

// RISC-V's C functions take every 32-bit integer, signed or not, with its sign extended.
static void extend_arguments(LLVMValueRef function) {
  for (LLVMValueRef step = first_step(function); step; step = next_step(step)) {
    LLVMValueRef callee = LLVMIsACallInst(step) ? LLVMIsAFunction(LLVMGetCalledValue(step)) : NULL;
    bool is_c = callee && LLVMIsDeclaration(callee) && !LLVMGetIntrinsicID(callee);
    for (unsigned i = 0; is_c && i < LLVMGetNumArgOperands(step); i++) {
      LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(step, i));
      if (type == LLVMInt32TypeInContext(LLVMGetTypeContext(type))) {
        LLVMAddCallSiteAttribute(step, i + 1, attribute_named(function, "signext"));
      }
    }
  }
}

// Only the entry point is visible, nothing unwinds, and a stop is rare.
static void describe(PgContext *context, LLVMValueRef function, bool has_loop) {
  add_attribute(function, "nounwind");
  bound_addresses(function);
  if (!LLVMIsDeclaration(function) && !is_named(function, "clef_main")) {
    LLVMSetLinkage(function, LLVMInternalLinkage);
  }
  if (is_named(function, "clef_stop")) {
    add_attribute(function, "cold");
    add_attribute(function, "noreturn");
  } else if (is_named(function, "clef_new_array") || is_named(function, "clef_allocate")) {
    LLVMAddAttributeAtIndex(function, LLVMAttributeReturnIndex, attribute_named(function, "noalias"));
  } else if (is_named(function, "clef_length")) {
    bound_length(function);
  } else if (size_of(function) > MOST_UNMEASURED_INSTRUCTIONS && keeps_too_many_values(function)) {
    keep_values_in_memory(context, function);
    leave_unoptimised(function);
  } else if (is_too_large(function, has_loop)) {
    leave_unoptimised(function);
  }
}

void describe_functions(PgContext *context, LLVMModuleRef module) {
  PgTable looping = {.arena = &context->arena};
  bool is_riscv = strstr(LLVMGetTarget(module), "riscv64") != NULL;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    describe(context, function, find_looping_blocks(function, &looping));
    if (is_riscv) {
      extend_arguments(function);
    }
  }
  keep_rare_calls(context, module, &looping);
}
