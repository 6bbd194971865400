#include "text_file.h"

#include <errno.h>

#include "unicode.h"

enum { MOST_MEBIBYTES = 64, END_OF_FILE_MARK = 0x1A, REPLACEMENT_CHARACTER = 0xFFFD };

// Returns what went wrong, or NULL. It reads rather than asks for the size, since a pipe has none.
static const char *load_bytes(PgBuffer *bytes, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    return strerror(errno);
  }
  const char *problem = NULL;
  char block[BUFSIZ];
  while (!problem && !feof(file) && !ferror(file)) {
    pg_write(bytes, block, fread(block, 1, sizeof block, file));
    if (ferror(file)) {
      problem = errno == EISDIR ? "it is a directory" : strerror(errno);
    } else if (bytes->length > (size_t)MOST_MEBIBYTES << 20) {
      PgBuffer message = {.arena = bytes->arena};
      pg_printf(&message, "it is larger than the limit of %d MiB", MOST_MEBIBYTES);
      problem = message.text;
    }
  }
  fclose(file);
  return problem;
}

// Points just past the text that could be decoded.
static PgPosition position_after(PgContext *context, const char *path, PgBuffer *text) {
  size_t offset = text->length;
  write_utf8(text, REPLACEMENT_CHARACTER);
  return pg_position(pg_add_file(&context->diagnostics, path, text->text, text->length), offset, offset + 1);
}

static void report_undecodable(PgContext *context, PgPosition position, Encoding encoding, int32_t scalar,
                               unsigned byte) {
  if (scalar == 0) {
    pg_report(&context->diagnostics, PG_ERROR, position, "CCS0001",
              "a NUL byte cannot be used in a text file\nthe file may be binary, or damaged");
  } else {
    pg_report(&context->diagnostics, PG_ERROR, position, "CCS0001",
              "invalid %s, at a byte 0x%02X\nsave the file as UTF-8%s", encoding.name, byte,
              encoding.unit_size == 1 ? "; it may be in Latin-1 or Windows-1252 now" : "");
  }
}

// Such text would decode to itself.
static bool is_plain(Bytes bytes) {
  bool all_are = true;
  for (; bytes.next < bytes.end; bytes.next++) {
    all_are &= (*bytes.next >= ' ' && *bytes.next <= '~') || *bytes.next == '\n';
  }
  return all_are;
}

static const PgFile *decode(PgContext *context, const char *path, Bytes bytes) {
  if (is_plain(bytes)) {
    return pg_add_file(&context->diagnostics, path, (const char *)bytes.next,
                       (size_t)(bytes.end - bytes.next));
  }
  Encoding encoding = detect_encoding(bytes);
  PgBuffer text = {.arena = &context->arena};
  size_t returns = 0;
  for (int32_t previous = '\n'; bytes.next < bytes.end;) {
    unsigned first_byte = *bytes.next;
    int32_t scalar = decode_scalar(&bytes, encoding);
    // Any number of CRs before an LF belong to it: converting a file twice doubles them.
    for (; scalar != '\r' && returns > 0; returns--) {
      pg_puts(&text, scalar == '\n' ? "" : "\n");
    }
    if (scalar == NOT_A_SCALAR || scalar == 0) {
      report_undecodable(context, position_after(context, path, &text), encoding, scalar, first_byte);
      return NULL;
    }
    // Files that were joined together have a byte-order mark at the start of a later line.
    if (scalar == BYTE_ORDER_MARK && previous == '\n') {
      continue;
    }
    if (scalar == '\r') {
      returns++;
    } else if (scalar != END_OF_FILE_MARK || bytes.next < bytes.end) {
      write_utf8(&text, scalar);
    }
    previous = scalar;
  }
  return pg_add_file(&context->diagnostics, path, pg_buffer_text(&text), text.length);
}

const PgFile *decode_text(PgContext *context, const char *path, const char *text, size_t length) {
  const unsigned char *start = (const unsigned char *)text;
  return decode(context, path, (Bytes){start, start + length});
}

const PgFile *read_text_file(PgContext *context, const char *path, PgPosition named_at) {
  PgBuffer loaded = {.arena = &context->arena};
  const char *problem = load_bytes(&loaded, path);
  if (problem) {
    pg_report(&context->diagnostics, PG_ERROR, named_at, "CCS0001", "cannot read %s: %s", path, problem);
    return NULL;
  }
  return decode_text(context, path, pg_buffer_text(&loaded), loaded.length);
}
