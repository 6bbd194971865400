// Addresses, clocks and files.
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "object.h"

enum { MILLI = 1000, MICRO = 1000000, NANO = 1000000000, FIRST_CAPACITY = 1 << 16 };

uint64_t clef_identity(const ClefObject *object) { return (uintptr_t)object; }

bool clef_are_same(const ClefObject *first, const ClefObject *second) { return first == second; }

static int64_t nanoseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (now.tv_sec * NANO) + now.tv_nsec;
}

int64_t clef_steady_time(void) { return nanoseconds_on(CLOCK_MONOTONIC); }

int64_t clef_now(void) { return nanoseconds_on(CLOCK_REALTIME) / MICRO; }

int64_t clef_utc_offset(int64_t instant) {
  time_t seconds = instant / MILLI;
  struct tm local;
  return localtime_r(&seconds, &local) ? local.tm_gmtoff : 0;
}

void clef_sleep(int64_t nanoseconds) {
  clef_flush();
  struct timespec left = {nanoseconds / NANO, nanoseconds % NANO};
  while (nanosleep(&left, &left) != 0 && errno == EINTR) {
  }
}

// Why the latest read or write failed, or 0.
static int file_error;

ClefArray *clef_file_error(void) {
  const char *reason = file_error ? strerror(file_error) : "";
  return clef_new_string(reason, strlen(reason));
}

static FILE *open_file(const ClefArray *path, const char *mode) {
  if (strlen(path->items) != (size_t)path->length) {
    file_error = EINVAL;
    return NULL;
  }
  FILE *file = fopen(path->items, mode);
  file_error = file ? 0 : errno;
  return file;
}

static void close_file(FILE *file) {
  file_error = ferror(file) ? errno : 0;
  if (fclose(file) != 0) {
    file_error = errno;
  }
}

// A pipe has no size to ask for, so the buffer grows until a read leaves room in it.
ClefArray *clef_read_file(const ClefArray *path) {
  FILE *file = open_file(path, "rb");
  if (!file) {
    return clef_new_string("", 0);
  }
  char *bytes = NULL;
  size_t length = 0;
  for (size_t capacity = FIRST_CAPACITY; !feof(file) && !ferror(file); capacity *= 2) {
    char *larger = realloc(bytes, capacity);
    if (!larger) {
      clef_fail(NULL, "out of memory");
    }
    bytes = larger;
    length += fread(bytes + length, 1, capacity - length, file);
  }
  close_file(file);
  ClefArray *text = clef_new_string(bytes ? bytes : "", length);
  free(bytes);
  return text;
}

void clef_write_file(const ClefArray *path, const ClefArray *text) {
  FILE *file = open_file(path, "wb");
  if (file) {
    (void)fwrite(text->items, 1, (size_t)text->length, file);
    close_file(file);
  }
}
