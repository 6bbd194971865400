// Unicode's encodings.
#ifndef CLEFC_UNICODE_H
#define CLEFC_UNICODE_H

#include <stdint.h>

#include "passgen/buffer.h"

typedef struct Encoding {
  const char *name;
  size_t unit_size; // in bytes
  bool is_big_endian;
} Encoding;

// The part of a file that is still to be decoded.
typedef struct Bytes {
  const unsigned char *next;
  const unsigned char *end;
} Bytes;

enum { NOT_A_SCALAR = -1, BYTE_ORDER_MARK = 0xFEFF };

bool is_scalar(int64_t code);
// Goes by a byte-order mark, or else by where the zero bytes of the first ASCII characters fall.
Encoding detect_encoding(Bytes bytes);
// Takes one character from bytes that are not empty. Returns NOT_A_SCALAR if they are malformed.
int32_t decode_scalar(Bytes *bytes, Encoding encoding);
void write_utf8(PgBuffer *out, int32_t scalar);

#endif
