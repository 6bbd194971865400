// Everything that one compilation owns.
#ifndef PASSGEN_CONTEXT_H
#define PASSGEN_CONTEXT_H

#include <setjmp.h>

#include "passgen/diagnostics.h"
#include "passgen/table.h"

enum { PG_CACHED_LITERALS = 4096 };

struct PgContext {
  PgArena arena;
  PgArena trees; // nodes and variables, kept together so that a traversal reads little else
  PgDiagnostics diagnostics;
  PgTable strings;
  PgTable dimensions;
  PgTable types;
  PgTable use_counts;    // of large nodes
  const PgNode *counted; // the tree of the latest census
  uint32_t census;
  uint64_t census_questions; // how often a rule has asked about the whole tree
  uint32_t last_id;          // of nodes and variables
  uint32_t variable_count;
  jmp_buf *reader;     // while a tree is being read, a fault is in the input, and goes here
  const char *pass;    // the step that is running, for faults
  PgPosition position; // what that step is working on; new nodes take it
  void *user;          // the compiler's own inputs
  struct {
    const char *text;
    const PgString *string;
  } literals[PG_CACHED_LITERALS];
};

PgContext *pg_context_create(void);
void pg_context_destroy(PgContext *context);

// Writes a product to a file, or to standard output if `output` is NULL. Returns an exit status.
int pg_deliver(PgContext *context, const PgBuffer *product, const char *output);

// Reports a fault in the compiler, naming the running pass and the position, and exits with 3.
_Noreturn void pg_fault(PgContext *context, const char *format, ...) PG_PRINTF(2, 3);

#endif
