// Gives the generic operations on trees the handle types of one language.
#ifndef PASSGEN_HANDLES_H
#define PASSGEN_HANDLES_H

#include "passgen/check.h"
#include "passgen/text.h"
#include "passgen/tree.h"

#define PG_CATEGORY_OPERATIONS(Language, Category) \
  static inline void Language##_visit_##Category(Language##_##Category tree, \
                                                 bool (*visit)(const PgNode *, void *), void *data) { \
    pg_visit(pg_node(tree), visit, data); \
  } \
  static inline const PgZipper *Language##_zipper_##Category(PgContext *context, \
                                                             Language##_##Category tree) { \
    return pg_zipper(context, pg_node(tree)); \
  } \
  static inline void Language##_print_##Category(PgBuffer *out, Language##_##Category tree) { \
    pg_print(out, pg_node(tree)); \
  } \
  static inline bool Language##_equal_##Category(Language##_##Category left, Language##_##Category right) { \
    return pg_equal(pg_node(left), pg_node(right)); \
  } \
  static inline const PgList *Language##_free_##Category(PgContext *context, Language##_##Category tree) { \
    return pg_free_variables(context, pg_node(tree)); \
  }

#define PG_LANGUAGE_OPERATIONS(Language, Root) \
  static inline Language##_##Root Language##_read(PgContext *context, const PgFile *file) { \
    return (Language##_##Root)pg_read(context, &Language##_language, file); \
  } \
  static inline PgVerdict Language##_check(PgContext *context, Language##_##Root tree) { \
    return pg_check(context, &Language##_language, pg_node(tree)); \
  }

#define PG_CATEGORY_COPY(Language, Category) \
  static inline Language##_##Category Language##_copy_##Category(PgBuilder *builder, \
                                                                 Language##_##Category tree) { \
    return (Language##_##Category)pg_substitute(builder, pg_node(tree), &pg_empty_list, &pg_empty_list); \
  }

#endif
