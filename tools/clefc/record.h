// The record of a build: its inputs, edges and obligations, bound by hash to what it made.
#ifndef CLEFC_RECORD_H
#define CLEFC_RECORD_H

#include <jansson.h>

#include "options.h"
#include "passes/workshop/workshop.h"

enum { RECORD_FORMAT = 1 };

// record.c. Call these before and after a build. The first returns false after reporting why not.
bool begin_record(PgContext *context, const Options *options);
int write_record(PgContext *context, PgDriver *driver, const Options *options);

// record_hashes.c. SHA-256, in hexadecimal.
const char *hash_of_text(PgContext *context, const char *text, size_t length);
// NULL if it cannot be read, with the cause in errno.
const char *hash_of_file(PgContext *context, const char *path);
// Of everything in a record but its `digest`, written compactly with sorted keys.
const char *digest_of_record(PgContext *context, const json_t *record);

// verify.c. Returns an exit status.
int verify_record(PgContext *context, const Options *options);

// Reports that a record does not hold, and returns false.
bool refuse_record(PgContext *context, const char *format, ...) PG_PRINTF(2, 3);
// The empty string, if there is no such text.
const char *text_in(const json_t *object, const char *key);

// verify_replay.c. `solver` is "z3", "cvc5", or NULL for both.
bool replay_obligations(PgContext *context, const json_t *record, Workshop *workshop, const char *solver);

#endif
