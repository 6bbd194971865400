// Standard input, output and error. A program has one thread, so the streams need no locks.
#define _GNU_SOURCE
#include <stdio.h>

#include "object.h"

void clef_flush(void) { (void)fflush_unlocked(stdout); }

void clef_write(const ClefArray *text) {
  (void)fwrite_unlocked(text->items, 1, (size_t)text->length, stdout);
}

void clef_write_line(const ClefArray *text) {
  clef_write(text);
  (void)putc_unlocked('\n', stdout);
}

void clef_write_error(const ClefArray *text) {
  clef_flush();
  (void)fwrite_unlocked(text->items, 1, (size_t)text->length, stderr);
}

bool clef_has_input(void) {
  clef_flush();
  return ungetc(getchar_unlocked(), stdin) != EOF;
}

ClefArray *clef_read_line(void) {
  static char *line;
  static size_t capacity;
  clef_flush();
  long length = getline(&line, &capacity, stdin);
  length -= length > 0 && line[length - 1] == '\n';
  length -= length > 0 && line[length - 1] == '\r';
  return length > 0 ? clef_new_string(line, (size_t)length) : clef_new_string("", 0);
}
