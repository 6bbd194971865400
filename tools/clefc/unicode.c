#include "unicode.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, LAST_SURROGATE = 0xDFFF, LAST_SCALAR = 0x10FFFF };
enum { SAMPLED_UNITS = 64 };

bool is_scalar(int64_t code) {
  return code >= 0 && code <= LAST_SCALAR && (code < HIGH_SURROGATE || code > LAST_SURROGATE);
}

static int64_t take_unit(Bytes *bytes, Encoding encoding) {
  if ((size_t)(bytes->end - bytes->next) < encoding.unit_size) {
    return NOT_A_SCALAR;
  }
  int64_t unit = 0;
  for (size_t i = 0; i < encoding.unit_size; i++) {
    unit = unit << 8 | bytes->next[encoding.is_big_endian ? i : encoding.unit_size - 1 - i];
  }
  bytes->next += encoding.unit_size;
  return unit;
}

static bool is_mostly_ascii(Bytes bytes, Encoding encoding) {
  int count = 0;
  int ascii_count = 0;
  for (int64_t unit; count < SAMPLED_UNITS && (unit = take_unit(&bytes, encoding)) >= 0; count++) {
    ascii_count += unit > 0 && unit < 0x80;
  }
  return ascii_count * 4 > count;
}

Encoding detect_encoding(Bytes bytes) {
  static const Encoding wide[] = {
      {"UTF-32", 4, false}, {"UTF-32", 4, true}, {"UTF-16", 2, false}, {"UTF-16", 2, true}};
  for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
    Bytes rest = bytes;
    if (take_unit(&rest, wide[i]) == BYTE_ORDER_MARK) {
      return wide[i];
    }
  }
  for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
    if (is_mostly_ascii(bytes, wide[i])) {
      return wide[i];
    }
  }
  return (Encoding){"UTF-8", 1, false};
}

static int64_t finish_utf8(Bytes *bytes, int64_t lead) {
  static const int64_t smallest[] = {0, 0x80, 0x800, 0x10000};
  if (lead < 0xC0 || lead >= 0xF8) {
    return NOT_A_SCALAR;
  }
  int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  int64_t code = lead & 0x3F >> following;
  for (int i = 0; i < following; i++) {
    if (bytes->next == bytes->end || (*bytes->next & 0xC0) != 0x80) {
      return NOT_A_SCALAR;
    }
    code = code << 6 | (*bytes->next++ & 0x3F);
  }
  return code >= smallest[following] ? code : NOT_A_SCALAR;
}

static int64_t finish_surrogate_pair(Bytes *bytes, Encoding encoding, int64_t high) {
  int64_t low = take_unit(bytes, encoding);
  if (low < LOW_SURROGATE || low > LAST_SURROGATE) {
    return NOT_A_SCALAR;
  }
  return 0x10000 + ((high - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

int32_t decode_scalar(Bytes *bytes, Encoding encoding) {
  int64_t code = take_unit(bytes, encoding);
  if (encoding.unit_size == 1 && code >= 0x80) {
    code = finish_utf8(bytes, code);
  } else if (encoding.unit_size == 2 && code >= HIGH_SURROGATE && code < LOW_SURROGATE) {
    code = finish_surrogate_pair(bytes, encoding, code);
  }
  return is_scalar(code) ? (int32_t)code : NOT_A_SCALAR;
}

void write_utf8(PgBuffer *out, int32_t scalar) {
  static const int leads[] = {0, 0xC0, 0xE0, 0xF0};
  int following = (scalar >= 0x80) + (scalar >= 0x800) + (scalar >= 0x10000);
  char bytes[4] = {(char)(leads[following] | scalar >> 6 * following)};
  for (int i = 1; i <= following; i++) {
    bytes[i] = (char)(0x80 | (scalar >> 6 * (following - i) & 0x3F));
  }
  pg_write(out, bytes, (size_t)following + 1);
}
