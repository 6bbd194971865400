// Tells the `<` of `f<int>` and `1.0<m/s>` from the one that compares.
#include <ctype.h>

#include "grammar.h"
#include "tokens.h"

static bool starts_with_keyword(const Lexer *lexer, const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') {
    length++;
  }
  int kind = keyword_kind(lexer, pg_string_of_length(lexer->context, text, length));
  return kind && kind != TK_STRUCT;
}

// Whether a `>` on the same line directly follows a type, with only the characters of types between.
static bool is_closed_as_type(const Lexer *lexer, const char *less) {
  int angles = 1;
  int brackets = 0;
  int records = 0;
  for (const char *next = less + 1; brackets >= 0; next++) {
    if (strncmp(next, "->", 2) == 0 || strncmp(next, "{|", 2) == 0 || strncmp(next, "|}", 2) == 0) {
      records += (*next == '{') - (*next == '|');
      next++;
    } else if (*next == '<' || *next == '>') {
      angles += *next == '<' ? 1 : -1;
      if (next[-1] == ' ' && next[1] != ']' && next[-2] != '>' && *next == '>') {
        return false;
      }
      if (angles == 0) {
        return brackets == 0 && !isalnum((unsigned char)next[1]);
      }
    } else if (!*next ||
               !(isalnum((unsigned char)*next) || *next & 0x80 || strchr("_' ^*/,.()[]#:-", *next) ||
                 (*next == ';' && records > 0)) ||
               (*next == ' ' && starts_with_keyword(lexer, next + 1))) {
      return false;
    }
    brackets += (*next == '(' || *next == '[') - (*next == ')' || *next == ']');
  }
  return false;
}

static bool starts_type_variable(const char *text) {
  text += strspn(text, " ");
  return (*text == '^' || *text == '\'') && isalpha((unsigned char)text[1]) && text[2] != '\'';
}

// Only a `<` directly after a name or a number can.
bool opens_type_arguments(const Lexer *lexer, const char *less) {
  return *less == '<' && follows_operand(lexer, less) && !strchr("<>-", less[1]) &&
         (starts_type_variable(less + 1) || strncmp(less + 1, "[<", 2) == 0 ||
          is_closed_as_type(lexer, less));
}
