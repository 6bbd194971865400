// The hashes that bind a record to its files, and to itself.
#include <nettle/sha2.h>
#include <stdlib.h>

#include "record.h"

const char *hash_of_text(PgContext *context, const char *text, size_t length) {
  struct sha256_ctx state;
  uint8_t digest[SHA256_DIGEST_SIZE];
  sha256_init(&state);
  sha256_update(&state, length, (const uint8_t *)text);
  sha256_digest(&state, sizeof digest, digest);
  PgBuffer hexadecimal = {.arena = &context->arena};
  for (size_t i = 0; i < sizeof digest; i++) {
    pg_printf(&hexadecimal, "%02x", digest[i]);
  }
  return hexadecimal.text;
}

const char *hash_of_file(PgContext *context, const char *path) {
  PgBuffer content = {.arena = &context->arena};
  return pg_load_file(&content, path) ? hash_of_text(context, pg_buffer_text(&content), content.length)
                                      : NULL;
}

const char *digest_of_record(PgContext *context, const json_t *record) {
  json_t *rest = json_copy((json_t *)record);
  json_object_del(rest, "digest");
  char *text = json_dumps(rest, JSON_COMPACT | JSON_SORT_KEYS);
  const char *digest = hash_of_text(context, text, strlen(text));
  free(text);
  json_decref(rest);
  return digest;
}
