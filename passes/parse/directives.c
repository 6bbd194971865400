// Lines that start with `#`. No symbol is defined for `#if`.
#include <ctype.h>

#include "grammar.h"
#include "tokens.h"

static bool take_word(const char **text, const char *word) {
  const char *start = *text + strspn(*text, " ");
  size_t length = strlen(word);
  bool is_next = strncmp(start, word, length) == 0 &&
                 !(isalpha((unsigned char)word[length - 1]) && isalnum((unsigned char)start[length]));
  *text = is_next ? start + length : *text;
  return is_next;
}

static bool read_disjunction(const char **text);

static bool read_operand(const char **text) {
  if (take_word(text, "!")) {
    return !read_operand(text);
  }
  if (take_word(text, "(")) {
    bool value = read_disjunction(text);
    take_word(text, ")");
    return value;
  }
  *text += strcspn(*text, "&|)\n");
  return false;
}

static bool read_conjunction(const char **text) {
  bool value = read_operand(text);
  while (take_word(text, "&&")) {
    value &= read_operand(text);
  }
  return value;
}

static bool read_disjunction(const char **text) {
  bool value = read_conjunction(text);
  while (take_word(text, "||")) {
    value |= read_conjunction(text);
  }
  return value;
}

static void skip_line(Lexer *lexer) { lexer->cursor += strcspn(lexer->cursor, "\n"); }

// Skips to the end of the `#else` or `#endif` line that belongs to the directive just read.
static void skip_branch(Lexer *lexer) {
  for (int depth = 0; skip_line(lexer), *lexer->cursor;) {
    lexer->cursor++;
    if (take_word(&lexer->cursor, "#if")) {
      depth++;
    } else if (take_word(&lexer->cursor, "#endif") && depth-- == 0) {
      lexer->open_conditions--;
      return;
    } else if (depth == 0 && take_word(&lexer->cursor, "#else")) {
      return;
    }
  }
}

static bool take_any(Lexer *lexer, const char *const *words) {
  while (*words && !take_word(&lexer->cursor, *words)) {
    words++;
  }
  return *words != NULL;
}

void lex_directive(Lexer *lexer, const char *start) {
  static const char *const ignored[] = {"nowarn", "warnon", "light", "line", "indent", "time", "!", NULL};
  static const char *const loading[] = {"r", "load", "I", NULL};
  if (take_word(&lexer->cursor, "if")) {
    lexer->open_conditions++;
    if (!read_disjunction(&lexer->cursor)) {
      skip_branch(lexer);
    }
  } else if (lexer->open_conditions > 0 && take_word(&lexer->cursor, "else")) {
    skip_branch(lexer);
  } else if (lexer->open_conditions > 0 && take_word(&lexer->cursor, "endif")) {
    lexer->open_conditions--;
  } else if (take_any(lexer, loading)) {
    add_invalid(lexer, start, DOTNET_CODE,
                "Clef has no `#r` or `#load`\nlist sources and dependencies in a .fidproj file");
  } else if (!take_any(lexer, ignored)) {
    add_token(lexer, TK_HASH, start);
    return;
  }
  skip_line(lexer);
}
