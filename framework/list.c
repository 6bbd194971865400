// Immutable lists. Slices share their items, and the first append to a list extends it in place.
#include <inttypes.h>
#include <stdlib.h>

#include "internal.h"

struct PgListStore {
  PgValue *used_end; // no list sees the items from here on
  PgValue *end;
};

const PgList pg_empty_list = {0};

static const PgList *view(PgContext *context, PgList list) {
  PgList *copy = pg_allocate(&context->arena, sizeof *copy);
  *copy = list;
  return copy;
}

static PgValue *allocate_items(PgContext *context, int64_t count) {
  return pg_allocate(&context->arena, (size_t)count * sizeof(PgValue));
}

// The items follow the list itself.
static PgList *allocate_list(PgContext *context, int64_t count, int64_t capacity, const PgValue *items) {
  PgList *list = pg_allocate(&context->arena, sizeof *list + (size_t)capacity * sizeof *items);
  PgValue *copy = (PgValue *)(list + 1);
  for (int64_t i = 0; i < count; i++) {
    copy[i] = items[i];
  }
  *list = (PgList){count, copy, NULL};
  return list;
}

const PgList *pg_list(PgContext *context, int64_t count, const PgValue *items) {
  return count == 0 ? &pg_empty_list : allocate_list(context, count, count, items);
}

// Its capacity is the next power of two, from 2 up.
const PgList *pg_list_push(PgContext *context, const PgList *list, PgValue item) {
  int64_t count = list->count;
  bool is_full = count != 1 && (count & (count - 1)) == 0;
  PgList *grown =
      is_full ? allocate_list(context, count, count ? 2 * count : 2, list->items) : (PgList *)list;
  if (is_full) {
    pg_discard(&context->arena, list, sizeof *list + (size_t)count * sizeof item);
  }
  ((PgValue *)grown->items)[grown->count++] = item;
  return grown;
}

static bool can_grow_in_place(const PgList *list, int64_t extra) {
  const struct PgListStore *store = list->store;
  return store && store->used_end == list->items + list->count && store->end - store->used_end >= extra;
}

static const PgList *extend(PgContext *context, const PgList *front, const PgValue *items, int64_t count) {
  PgList result = *front;
  if (!can_grow_in_place(front, count)) {
    int64_t capacity = 2 * (front->count + count);
    PgValue *room = allocate_items(context, capacity);
    for (int64_t i = 0; i < front->count; i++) {
      room[i] = front->items[i];
    }
    result.items = room;
    result.store = pg_allocate(&context->arena, sizeof *result.store);
    *result.store = (struct PgListStore){room + front->count, room + capacity};
  }
  memcpy(result.store->used_end, items, (size_t)count * sizeof *items);
  result.store->used_end += count;
  result.count += count;
  return view(context, result);
}

const PgList *pg_list_append(PgContext *context, const PgList *list, PgValue item) {
  return list->count == 0 ? pg_list(context, 1, &item) : extend(context, list, &item, 1);
}

const PgList *pg_list_concat(PgContext *context, const PgList *front, const PgList *back) {
  if (front->count == 0 || back->count == 0) {
    return front->count == 0 ? back : front;
  }
  return extend(context, front, back->items, back->count);
}

const PgList *pg_list_slice(PgContext *context, const PgList *list, int64_t start, int64_t end) {
  if (start < 0 || end < start || end > list->count) {
    pg_fault(context, "slice %" PRId64 "..%" PRId64 " is outside a list of %" PRId64, start, end,
             list->count);
  }
  return start == end ? &pg_empty_list
                      : view(context, (PgList){end - start, list->items + start, list->store});
}

const PgList *pg_list_reverse(PgContext *context, const PgList *list) {
  if (list->count < 2) {
    return list;
  }
  PgValue *items = allocate_items(context, list->count);
  for (int64_t i = 0; i < list->count; i++) {
    items[i] = list->items[list->count - 1 - i];
  }
  return view(context, (PgList){list->count, items, NULL});
}

const PgList *pg_list_zip(PgContext *context, const PgList *left, const PgList *right) {
  int64_t count = left->count < right->count ? left->count : right->count;
  PgValue *pairs = allocate_items(context, count);
  for (int64_t i = 0; i < count; i++) {
    pairs[i] = pg_pointer(pg_list(context, 2, (PgValue[]){left->items[i], right->items[i]}));
  }
  return view(context, (PgList){count, pairs, NULL});
}

const PgList *pg_list_range(PgContext *context, int64_t start, int64_t end) {
  int64_t count = end > start ? end - start : 0;
  PgValue *items = allocate_items(context, count);
  for (int64_t i = 0; i < count; i++) {
    items[i] = pg_integer(start + i);
  }
  return view(context, (PgList){count, items, NULL});
}

PgValue pg_list_at(PgContext *context, const PgList *list, int64_t index) {
  if (index < 0 || index >= list->count) {
    pg_fault(context, "index %" PRId64 " is outside a list of %" PRId64, index, list->count);
  }
  return list->items[index];
}

int64_t pg_list_index(const char *shape, const PgList *list, PgValue item) {
  for (int64_t i = 0; i < list->count; i++) {
    if (pg_values_equal(shape, list->items[i], item)) {
      return i;
    }
  }
  return -1;
}

const PgList *pg_list_distinct(PgContext *context, const char *shape, const PgList *list) {
  if (list->count < 2) {
    return list;
  }
  PgScratch scratch;
  PgTable seen = {.arena = pg_open_scratch(&scratch), .shape = shape};
  const PgList *result = &pg_empty_list;
  for (int64_t i = 0; i < list->count; i++) {
    if (!pg_table_find(&seen, list->items[i])) {
      pg_table_set(&seen, list->items[i], pg_integer(1));
      result = pg_list_push(context, result, list->items[i]);
    }
  }
  pg_arena_release(seen.arena);
  return result;
}

typedef struct {
  const PgList *tuple;
  int64_t index; // breaks ties
} Ranked;

static int compare_integers(int64_t left, int64_t right) { return (left > right) - (left < right); }

static int by_integer_key(const void *first, const void *second) {
  const Ranked *left = first;
  const Ranked *right = second;
  int order = compare_integers(left->tuple->items[0].integer, right->tuple->items[0].integer);
  return order ? order : compare_integers(left->index, right->index);
}

static int by_string_key(const void *first, const void *second) {
  const Ranked *left = first;
  const Ranked *right = second;
  int order = pg_string_compare(left->tuple->items[0].pointer, right->tuple->items[0].pointer);
  return order ? order : compare_integers(left->index, right->index);
}

const PgList *pg_list_sort(PgContext *context, const PgList *tuples, bool keys_are_strings) {
  Ranked *ranked = pg_allocate(&context->arena, (size_t)tuples->count * sizeof *ranked);
  for (int64_t i = 0; i < tuples->count; i++) {
    ranked[i] = (Ranked){tuples->items[i].pointer, i};
  }
  qsort(ranked, (size_t)tuples->count, sizeof *ranked, keys_are_strings ? by_string_key : by_integer_key);
  PgValue *items = allocate_items(context, tuples->count);
  for (int64_t i = 0; i < tuples->count; i++) {
    items[i] = pg_pointer(ranked[i].tuple);
  }
  return view(context, (PgList){tuples->count, items, NULL});
}
