// A tree as words, which load much faster than its source parses. An image is good only for the build of
// the language that saved it, on the same machine. The tree has no variables, dimensions or annotations.
#ifndef PASSGEN_IMAGE_H
#define PASSGEN_IMAGE_H

#include "passgen/node.h"

typedef struct PgImage {
  uint32_t word_count;
  uint32_t words[];
} PgImage;

// Appends a PgImage. The tree has passed its language's checker, and its positions are in `file`.
void pg_save_image(PgContext *context, PgBuffer *out, const PgNode *tree, const PgFile *file);
// The checker takes the result as checked.
const PgNode *pg_load_image(PgBuilder *builder, const PgLanguage *language, const PgImage *image,
                            const PgFile *file);

// The image that was saved after this one.
static inline const PgImage *pg_next_image(const PgImage *image) {
  return (const PgImage *)&image->words[image->word_count];
}

#endif
