// A library's C functions. Each puts its arguments in word-sized slots and calls runtime/serve.c.
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdlib.h>

#include "cross.h"

typedef struct Writer {
  LLVMContextRef llvm;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef word;
  LLVMTypeRef serve_type;
  LLVMValueRef serve;
} Writer;

typedef struct CType {
  LLVMTypeRef own;
  LLVMTypeRef in_slot;
  bool is_signed;
} CType;

static CType c_type(const Writer *writer, const PgString *spelling) {
  const char *name = spelling->text;
  LLVMTypeRef real = LLVMDoubleTypeInContext(writer->llvm);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(writer->llvm, 0);
  if (strcmp(name, "void") == 0) {
    return (CType){.own = LLVMVoidTypeInContext(writer->llvm)};
  }
  if (strchr(name, '*')) {
    return (CType){.own = pointer, .in_slot = pointer};
  }
  if (strcmp(name, "double") == 0 || strcmp(name, "float") == 0) {
    return (CType){.own = name[0] == 'd' ? real : LLVMFloatTypeInContext(writer->llvm), .in_slot = real};
  }
  const char *digits = strpbrk(name, "123456789");
  size_t width = digits ? strtoul(digits, NULL, 10) : 8 * (name[0] == 'b' ? sizeof(bool) : sizeof(intptr_t));
  return (CType){LLVMIntTypeInContext(writer->llvm, (unsigned)width), writer->word, name[0] == 'i'};
}

static LLVMValueRef cast(const Writer *writer, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
  return LLVMBuildCast(writer->builder, LLVMGetCastOpcode(value, is_signed, type, is_signed), value, type,
                       "");
}

static LLVMValueRef declare(PgContext *context, const Writer *writer, const Export *export) {
  const PgList *spellings = export->parameter_types;
  LLVMTypeRef *types =
      (LLVMTypeRef *)pg_allocate(&context->arena, (size_t)spellings->count * sizeof(LLVMTypeRef));
  for (int64_t i = 0; i < spellings->count; i++) {
    types[i] = c_type(writer, spellings->items[i].pointer).own;
  }
  CType result = c_type(writer, export->result);
  LLVMValueRef function =
      LLVMAddFunction(writer->module, export->symbol->text,
                      LLVMFunctionType(result.own, types, (unsigned)spellings->count, false));
  if (result.in_slot == writer->word) {
    const char *extension = result.is_signed ? "signext" : "zeroext";
    unsigned kind = LLVMGetEnumAttributeKindForName(extension, strlen(extension));
    LLVMAddAttributeAtIndex(function, LLVMAttributeReturnIndex,
                            LLVMCreateEnumAttribute(writer->llvm, kind, 0));
  }
  return function;
}

static void define(const Writer *writer, LLVMValueRef function, const Export *export, int64_t index) {
  LLVMBuilderRef builder = writer->builder;
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(writer->llvm, function, ""));
  unsigned count = LLVMCountParams(function);
  LLVMValueRef slots = LLVMBuildAlloca(builder, LLVMArrayType2(writer->word, count + 1), "");
  for (unsigned i = 0; i < count; i++) {
    CType type = c_type(writer, export->parameter_types->items[i].pointer);
    LLVMValueRef offset = LLVMConstInt(writer->word, i, false);
    LLVMBuildStore(builder, cast(writer, LLVMGetParam(function, i), type.in_slot, type.is_signed),
                   LLVMBuildGEP2(builder, writer->word, slots, &offset, 1, ""));
  }
  LLVMValueRef arguments[] = {LLVMConstInt(writer->word, (uint64_t)index, false), slots};
  LLVMBuildCall2(builder, writer->serve_type, writer->serve, arguments, 2, "");
  CType result = c_type(writer, export->result);
  if (result.in_slot) {
    LLVMBuildRet(builder,
                 cast(writer, LLVMBuildLoad2(builder, result.in_slot, slots, ""), result.own, false));
  } else {
    LLVMBuildRetVoid(builder);
  }
}

// Generating the library's own code has already initialised the target.
static void emit_object(PgContext *context, LLVMModuleRef module, PgBuffer *object) {
  char *triple = LLVMGetDefaultTargetTriple();
  char *problem = NULL;
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, &problem)) {
    pg_fault(context, "%s", problem);
  }
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelLess,
                                                         LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMSetTarget(module, triple);
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &problem, &code)) {
    pg_fault(context, "%s", problem);
  }
  pg_write(object, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
  LLVMDisposeMemoryBuffer(code);
  LLVMDisposeTargetMachine(machine);
  LLVMDisposeMessage(triple);
}

void write_entry_points(PgContext *context, const PgList *exports, PgBuffer *object) {
  LLVMContextRef llvm = LLVMContextCreate();
  Writer writer = {.llvm = llvm,
                   .module = LLVMModuleCreateWithNameInContext("entry_points", llvm),
                   .builder = LLVMCreateBuilderInContext(llvm),
                   .word = LLVMInt64TypeInContext(llvm)};
  LLVMTypeRef parameters[] = {writer.word, LLVMPointerTypeInContext(llvm, 0)};
  writer.serve_type = LLVMFunctionType(LLVMVoidTypeInContext(llvm), parameters, 2, false);
  writer.serve = LLVMAddFunction(writer.module, "clef_serve", writer.serve_type);
  for (int64_t i = 0; i < exports->count; i++) {
    const Export *export = exports->items[i].pointer;
    define(&writer, declare(context, &writer, export), export, i);
  }
  if (is_cross(platform_of(context))) {
    char *text = LLVMPrintModuleToString(writer.module);
    pg_puts(object, text);
    LLVMDisposeMessage(text);
  } else {
    emit_object(context, writer.module, object);
  }
  LLVMDisposeBuilder(writer.builder);
  LLVMContextDispose(llvm);
}
