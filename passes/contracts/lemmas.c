// Finds the definitions in the text of the lemma library.
#include "library.h"

// After the parenthesis that closes the one at `start`. Counts those that are directly inside it.
static const char *after_list(const char *start, int64_t *count) {
  int depth = 0;
  do {
    *count += *start == '(' && depth == 1;
    depth += (*start == '(') - (*start == ')');
    start++;
  } while (depth > 0);
  return start;
}

const PgList *lemma_definitions(PgContext *context) {
  static const char opening[] = "\n(define-fun ";
  const PgList *found = &pg_empty_list;
  for (const char *line = strstr(clef_lemmas, opening); line; line = strstr(line + 1, opening)) {
    const char *name = line + strlen(opening);
    int64_t parameters = 0;
    int64_t parts = 0;
    after_list(strchr(name, '('), &parameters);
    size_t length = (size_t)(after_list(line + 1, &parts) - line - 1);
    PgValue row[] = {pg_pointer(pg_string_of_length(context, name, strcspn(name, " "))),
                     pg_integer(parameters), pg_pointer(pg_string_of_length(context, line + 1, length))};
    found = pg_list_append(context, found, pg_pointer(pg_list(context, 3, row)));
  }
  return found;
}
