// A node is its tag, its position and its fields. A list or an optional starts with its count. A string is
// a number, and its bytes follow the first use of that number.
#include "passgen/image.h"

#include "internal.h"

typedef struct {
  PgContext *context;
  PgBuffer *out;
  const PgFile *file;
  PgTable strings; // to their numbers
} Saver;

static void put(Saver *saver, uint64_t value) {
  uint32_t word = (uint32_t)value;
  pg_write(saver->out, (const char *)&word, sizeof word);
}

static size_t padded(size_t length) { return (length + sizeof(uint32_t) - 1) & -sizeof(uint32_t); }

static void save_string(Saver *saver, const PgString *string) {
  const PgValue *number = pg_table_find(&saver->strings, pg_pointer(string));
  put(saver, number ? (uint64_t)number->integer : saver->strings.count);
  if (!number) {
    pg_table_set(&saver->strings, pg_pointer(string), pg_integer((int64_t)saver->strings.count));
    put(saver, string->length);
    pg_write(saver->out, string->text, string->length);
    pg_write(saver->out, "\0\0\0", padded(string->length) - string->length);
  }
}

// Offsets count from 1 at the start of the file, so that 0 is still nowhere.
static void save_position(Saver *saver, PgPosition position) {
  put(saver, position ? pg_position_start(position) - saver->file->base + 1 : 0);
  put(saver, position ? pg_position_end(position) - saver->file->base + 1 : 0);
}

static void save_node(Saver *saver, const PgNode *node);

static void save_item(Saver *saver, PgFieldKind kind, PgValue item) {
  if (kind == PG_FIELD_NODE) {
    save_node(saver, item.pointer);
  } else if (kind == PG_FIELD_STRING) {
    save_string(saver, item.pointer);
  } else if (kind == PG_FIELD_POSITION) {
    save_position(saver, (PgPosition)item.integer);
  } else {
    put(saver, (uint64_t)item.integer >> 32);
    put(saver, (uint64_t)item.integer);
  }
}

static void save_node(Saver *saver, const PgNode *node) {
  if (node->production->variable_fields || node->notes) {
    pg_fault(saver->context, "an image cannot hold this %s", node->production->name);
  }
  put(saver, node->tag);
  save_position(saver, node->position);
  for (int i = 0; i < node->production->field_count; i++) {
    const PgField *field = &node->production->fields[i];
    PgList items = pg_field_items(node, i);
    if (field->arity != PG_ONE) {
      put(saver, (uint64_t)items.count);
    }
    for (int64_t j = 0; j < items.count; j++) {
      save_item(saver, field->kind, items.items[j]);
    }
  }
}

void pg_save_image(PgContext *context, PgBuffer *out, const PgNode *tree, const PgFile *file) {
  PgBuffer words = {.arena = &context->arena};
  Saver saver = {context, &words, file, {.arena = &context->arena}};
  save_node(&saver, tree);
  saver.out = out;
  put(&saver, words.length / sizeof(uint32_t));
  pg_write(out, words.text, words.length);
}

typedef struct {
  PgBuilder *builder;
  const PgLanguage *language;
  const uint32_t *next;
  const PgFile *file;
  const PgList *strings; // by number
} Loader;

static uint32_t take(Loader *loader) { return *loader->next++; }

static const PgString *load_string(Loader *loader) {
  PgContext *context = loader->builder->context;
  uint32_t number = take(loader);
  if (number == loader->strings->count) {
    uint32_t length = take(loader);
    const PgString *string = pg_string_of_length(context, (const char *)loader->next, length);
    loader->strings = pg_list_push(context, loader->strings, pg_pointer(string));
    loader->next += padded(length) / sizeof *loader->next;
  }
  return loader->strings->items[number].pointer;
}

static PgPosition load_position(Loader *loader) {
  uint32_t start = take(loader);
  uint32_t end = take(loader);
  return start ? pg_position(loader->file, start - 1, end - 1) : 0;
}

static const PgNode *load_node(Loader *loader);

static PgValue load_item(Loader *loader, PgFieldKind kind) {
  if (kind == PG_FIELD_NODE) {
    return pg_pointer(load_node(loader));
  }
  if (kind == PG_FIELD_STRING) {
    return pg_pointer(load_string(loader));
  }
  if (kind == PG_FIELD_POSITION) {
    return pg_integer((int64_t)load_position(loader));
  }
  uint64_t high = take(loader);
  return pg_integer((int64_t)(high << 32 | take(loader)));
}

static PgValue load_field(Loader *loader, const PgField *field) {
  uint32_t count = field->arity == PG_ONE ? 1 : take(loader);
  if (field->arity != PG_LIST) {
    return count > 0 ? load_item(loader, field->kind) : pg_pointer(NULL);
  }
  const PgList *items = &pg_empty_list;
  for (uint32_t i = 0; i < count; i++) {
    items = pg_list_push(loader->builder->context, items, load_item(loader, field->kind));
  }
  return pg_pointer(items);
}

static const PgNode *load_node(Loader *loader) {
  const PgProduction *production = loader->language->productions[take(loader)];
  PgPosition position = load_position(loader);
  PgValue fields[PG_MOST_FIELDS];
  for (int i = 0; i < production->field_count; i++) {
    fields[i] = load_field(loader, &production->fields[i]);
  }
  loader->builder->context->position = position;
  PgNode *node = (PgNode *)pg_build(loader->builder, production, fields);
  node->has_checked_grammar = true;
  return node;
}

const PgNode *pg_load_image(PgBuilder *builder, const PgLanguage *language, const PgImage *image,
                            const PgFile *file) {
  return load_node(&(Loader){builder, language, image->words, file, &pg_empty_list});
}
