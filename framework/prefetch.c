// A large tree is mostly outside the cache, and a traversal waits for each node in turn. Going through a few
// subtrees breadth first, just before, lets the processor fetch many nodes at once.
#include "internal.h"

enum { ROOM = 2048 };

typedef struct {
  int count;
  struct {
    const void *address;
    bool is_list; // of nodes, and otherwise it is one
  } parts[ROOM];
} Queue;

static inline void fetch(Queue *queue, const void *address, bool is_list) {
  if (address && queue->count < ROOM) {
    __builtin_prefetch(address);
    __builtin_prefetch((const char *)address + (is_list ? sizeof(PgList) : sizeof(PgNode)));
    queue->parts[queue->count].address = address;
    queue->parts[queue->count++].is_list = is_list;
  }
}

static inline void fetch_items(Queue *queue, const PgList *nodes) {
  for (int64_t i = 0; i < nodes->count && queue->count < ROOM; i++) {
    fetch(queue, nodes->items[i].pointer, false);
  }
}

static inline void fetch_fields(Queue *queue, const PgNode *node) {
  const PgProduction *production = node->production;
  for (uint32_t set = production->variable_fields; set; set &= set - 1) {
    __builtin_prefetch(node->fields[pg_first_field(set)].pointer);
  }
  for (uint32_t set = production->node_fields; set; set &= set - 1) {
    int index = pg_first_field(set);
    fetch(queue, node->fields[index].pointer, production->fields[index].arity == PG_LIST);
  }
}

void pg_prefetch_subtrees(PgList nodes, PgTagSet wanted) {
  Queue queue;
  queue.count = 0;
  fetch_items(&queue, &nodes);
  for (int i = 0; i < queue.count && queue.count < ROOM; i++) {
    const void *part = queue.parts[i].address;
    if (queue.parts[i].is_list) {
      fetch_items(&queue, part);
    } else if ((pg_node(part)->contains & wanted) && pg_node(part)->mentions_variables) {
      fetch_fields(&queue, part);
    }
  }
}
