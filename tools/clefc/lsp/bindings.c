#include "bindings.h"

#include <string.h>

void bindings_renew(Bindings *bindings, const json_t *files, const json_t *rows_by_uri) {
  for (size_t i = 0; i < json_array_size(files); i++) {
    const char *uri = json_string_value(json_array_get(files, i));
    json_t *rows = json_object_get(rows_by_uri, uri);
    json_object_set_new(bindings->rows, uri, rows ? json_incref(rows) : json_array());
    json_object_set_new(bindings->current, uri, json_true());
  }
}

static json_int_t line_breaks_in(const char *text, size_t length) {
  json_int_t count = 0;
  for (size_t i = 0; i < length; i++) {
    count += text[i] == '\n';
  }
  return count;
}

// The lines from `first` up to `end` are replaced, and those after them move by `shift`.
typedef struct {
  json_int_t first;
  json_int_t end;
  json_int_t shift;
} Edit;

static bool starts_line(const char *text, size_t offset) { return offset == 0 || text[offset - 1] == '\n'; }

static Edit edit_between(const char *before, const char *after) {
  size_t start = 0;
  while (before[start] && before[start] == after[start]) {
    start++;
  }
  while (!starts_line(before, start)) {
    start--;
  }
  size_t old_end = strlen(before);
  size_t new_end = strlen(after);
  while (old_end > start && new_end > start && before[old_end - 1] == after[new_end - 1]) {
    old_end--;
    new_end--;
  }
  json_int_t last = line_breaks_in(before, old_end);
  bool is_last_kept = starts_line(before, old_end) && starts_line(after, new_end);
  return (Edit){line_breaks_in(before, start), last + !is_last_kept, line_breaks_in(after, new_end) - last};
}

static void move(json_t *position, json_int_t lines) {
  json_object_set_new(position, "line", json_integer(integer_at(position, "line") + lines));
}

void bindings_follow_edit(Bindings *bindings, const char *uri, const char *before, const char *after) {
  Edit edit = edit_between(before, after);
  json_t *rows = json_object_get(bindings->rows, uri);
  for (size_t i = json_array_size(rows); i-- > 0;) {
    json_t *place = json_object_get(json_array_get(rows, i), "place");
    json_int_t line = integer_at(json_object_get(place, "start"), "line");
    if (line >= edit.end) {
      move(json_object_get(place, "start"), edit.shift);
      move(json_object_get(place, "end"), edit.shift);
    } else if (line >= edit.first) {
      json_array_remove(rows, i);
    }
  }
}
