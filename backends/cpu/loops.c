// Finds the blocks of an LLVM function that lie on a cycle, by Tarjan's strongly connected components.
#include "steps.h"

typedef struct Visit {
  LLVMBasicBlockRef block;
  size_t earliest;     // the least number of an open block that it can reach
  bool is_open;        // its component is not complete
  struct Visit *below; // on the stack of open blocks
} Visit;

typedef struct {
  PgArena *arena;
  PgTable visits; // by block
  Visit *top;
  PgTable *looping;
} Search;

static void close_component(Search *search, const Visit *root) {
  bool is_cycle = search->top != root;
  for (const Visit *end = root->below; search->top != end; search->top = search->top->below) {
    search->top->is_open = false;
    if (is_cycle) {
      pg_table_put(search->looping, search->top->block, search->top->block);
    }
  }
}

static const Visit *visit(Search *search, LLVMBasicBlockRef block) {
  const Visit *known = pg_table_get(&search->visits, block);
  if (known) {
    return known;
  }
  size_t number = search->visits.count;
  Visit *own = pg_allocate(search->arena, sizeof *own);
  *own = (Visit){block, number, true, search->top};
  search->top = own;
  pg_table_put(&search->visits, block, own);
  LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
  for (unsigned i = 0; i < LLVMGetNumSuccessors(exit); i++) {
    const Visit *next = visit(search, LLVMGetSuccessor(exit, i));
    own->earliest = next->is_open && next->earliest < own->earliest ? next->earliest : own->earliest;
    if (next == own) {
      pg_table_put(search->looping, block, block);
    }
  }
  if (own->earliest == number) {
    close_component(search, own);
  }
  return own;
}

bool find_looping_blocks(LLVMValueRef function, PgTable *looping) {
  size_t before = looping->count;
  PgArena scratch = {0};
  if (!LLVMIsDeclaration(function)) {
    visit(&(Search){&scratch, {.arena = &scratch}, NULL, looping}, LLVMGetEntryBasicBlock(function));
  }
  pg_arena_release(&scratch);
  return looping->count > before;
}
