// Standard input, output and error.
#include <stdio.h>
#include <stdlib.h>

#include "object.h"

void clef_flush(void) { fflush(stdout); }

void clef_write(const ClefArray *text) { fwrite(text->items, 1, (size_t)text->length, stdout); }

void clef_write_error(const ClefArray *text) {
  clef_flush();
  fwrite(text->items, 1, (size_t)text->length, stderr);
}

bool clef_has_input(void) {
  clef_flush();
  return ungetc(getchar(), stdin) != EOF;
}

ClefArray *clef_read_line(void) {
  clef_flush();
  char *line = NULL;
  size_t capacity = 0;
  long length = getline(&line, &capacity, stdin);
  length -= length > 0 && line[length - 1] == '\n';
  length -= length > 0 && line[length - 1] == '\r';
  ClefArray *text = length > 0 ? clef_new_string(line, (size_t)length) : clef_new_string("", 0);
  free(line);
  return text;
}
