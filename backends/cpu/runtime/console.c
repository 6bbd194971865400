// Standard input, output and error. A program has one thread, so the streams need no locks.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "object.h"

enum { READ_BYTES = 1 << 16 };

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

// Input is buffered here and not by stdio, so that the output is flushed only when the program must wait.
static struct {
  char *bytes;
  size_t start; // of what the program has not taken yet
  size_t end;
  size_t capacity;
} input;

static void make_room(void) {
  if (input.start > 0) {
    memmove(input.bytes, input.bytes + input.start, input.end - input.start);
    input.end -= input.start;
    input.start = 0;
  }
  if (input.capacity - input.end < READ_BYTES) {
    input.capacity = (2 * input.end) + READ_BYTES;
    char *larger = realloc(input.bytes, input.capacity);
    if (!larger) {
      clef_fail(NULL, "out of memory");
    }
    input.bytes = larger;
  }
}

// False at the end of the input.
static bool read_more(void) {
  clef_flush();
  make_room();
  ssize_t count = 0;
  do {
    count = read(STDIN_FILENO, input.bytes + input.end, READ_BYTES);
  } while (count < 0 && errno == EINTR);
  input.end += count > 0 ? (size_t)count : 0;
  return count > 0;
}

bool clef_has_input(void) { return input.start < input.end || read_more(); }

// The length of the next line, with its newline if it has one.
static size_t buffer_line(void) {
  size_t searched = 0;
  while (input.start + searched < input.end || read_more()) {
    const char *line = input.bytes + input.start;
    const char *newline = memchr(line + searched, '\n', input.end - input.start - searched);
    if (newline) {
      return (size_t)(newline - line) + 1;
    }
    searched = input.end - input.start;
  }
  return searched;
}

ClefArray *clef_read_line(void) {
  size_t length = buffer_line();
  const char *line = input.bytes + input.start;
  input.start += length;
  length -= length > 0 && line[length - 1] == '\n';
  length -= length > 0 && line[length - 1] == '\r';
  return clef_new_string(line, length);
}

ClefArray *clef_read_to_end(void) {
  while (read_more()) {
  }
  ClefArray *text = clef_new_string(input.bytes + input.start, input.end - input.start);
  input.start = input.end;
  return text;
}
