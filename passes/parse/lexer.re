// The tokens of Clef.
#include <ctype.h>

#include "grammar.h"
#include "tokens.h"

// An operator or an active pattern in parentheses is a name, without its spaces.
static void add_symbolic_name(Lexer *lexer, const char *start) {
  PgBuffer name = {.arena = &lexer->context->arena};
  for (const char *next = start + 1; next < lexer->cursor - 1; next++) {
    pg_write(&name, next, *next != ' ');
  }
  add_token_with_text(lexer, TK_NAME, start, pg_string(lexer->context, name.text));
}

static void add_quoted_name(Lexer *lexer, const char *start) {
  size_t length = (size_t)(lexer->cursor - start) - strlen("````");
  add_token_with_text(lexer, TK_NAME, start, pg_string_of_length(lexer->context, start + 2, length));
}

// `^a` is the same type variable as `'a`, except directly after an operand, as in `a^b`.
static void add_hat(Lexer *lexer, const char *start) {
  if (follows_operand(lexer, start)) {
    lexer->cursor = start + 1;
    add_operator(lexer, start);
    return;
  }
  char *name = pg_copy_text(&lexer->context->arena, start, (size_t)(lexer->cursor - start));
  name[0] = '\'';
  add_token_with_text(lexer, TK_TYPE_VARIABLE, start, pg_string(lexer->context, name));
}

static void add_hash(Lexer *lexer, const char *start) {
  if (lexer->is_at_line_start) {
    lex_directive(lexer, start);
  } else {
    add_token(lexer, TK_HASH, start);
  }
}

// In `Map<int,List<int>>.Empty` and `float<m/s^-2>`, each symbol stands alone.
static bool lex_type_symbol(Lexer *lexer) {
  static const char symbols[] = "<>*/^-";
  static const int kinds[] = {TK_TYPE_OPEN, TK_TYPE_CLOSE, TK_STAR, TK_SLASH, TK_HAT, TK_MINUS};
  const char *start = lexer->cursor;
  if (lexer->type_depth == 0 && !opens_type_arguments(lexer, start)) {
    return false;
  }
  const char *found = *start ? strchr(symbols, *start) : NULL;
  bool ends_attribute = strncmp(start, ">]", 2) == 0 && lexer->count >= 2 &&
                        lexer->tokens[lexer->count - 2].kind == TK_OPEN_ATTRIBUTE;
  bool starts_variable = *start == '^' && isalpha((unsigned char)start[1]);
  if (!found || ends_attribute || starts_variable || strncmp(start, "->", 2) == 0) {
    return false;
  }
  lexer->cursor++;
  lexer->type_depth += (*start == '<') - (*start == '>');
  add_token(lexer, kinds[found - symbols], start);
  return true;
}

void lex_next(Lexer *lexer) {
  const char *start = lexer->cursor;
  const char *marker = NULL;
  const char *suffix = NULL;
  /*!stags:re2c format = "const char *@@ = NULL;"; */
  if (lex_type_symbol(lexer)) {
    return;
  }
  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = lexer->cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:tags = 1;

    letter = [A-Za-z_\x80-\xFF];
    word = letter (letter | [0-9'])*;
    digits = [0-9] ([0-9_]* [0-9])?;
    based = "0" ([xX] [0-9a-fA-F_]+ | [oO] [0-7_]+ | [bB] [01_]+);
    exponent = [eE] [+-]? digits;
    letters = ([g-np-wyzG-NP-WYZ] [A-Za-z]*)?;
    symbol = [!%&*+./<=>?@^|~$-];
    hex = [0-9a-fA-F];
    escape = "\\" ([^\n\x00] | [0-9]{3} | "x" hex{2} | "u" hex{4} | "U" hex{8});
    scalar = [^\\\n\x00\x80-\xFF] | [\xC0-\xFF] [\x80-\xBF]+;

    [ \r]+ | "//" [^\n\x00]* { return; }
    "\n" { lexer->is_at_line_start = true; return; }
    "\t"+ { add_invalid(lexer, start, SYNTAX_CODE, "a tab cannot be used here\nindent with spaces"); return; }
    "\x1B" {
      add_invalid(lexer, start, SYNTAX_CODE, "this is a terminal's colour code\ncopy the text without it");
      return;
    }
    "(*" { skip_comment(lexer, start); return; }

    "_" { add_token(lexer, TK_UNDERSCORE, start); return; }
    word | ("let" | "do" | "yield" | "return" | "match" | "use" | "and" | "while") "!" {
      add_word(lexer, start);
      return;
    }
    "``" ([^`\n\x00] | "`" [^`\n\x00])+ "``" { add_quoted_name(lexer, start); return; }
    "(*)" | "(" " "+ symbol+ " "* ")" | "(" (symbol \ [*]) symbol* " "* ")" | "(" " "* ("::" | ":=") " "* ")"
      | "(" " "* "|" (" "* word " "* "|")+ " "* ")" { add_symbolic_name(lexer, start); return; }
    "'" (scalar | escape) "'" "B"? { add_character(lexer, start); return; }
    "'" letter (letter | [0-9])* { add_token(lexer, TK_TYPE_VARIABLE, start); return; }
    "^" [A-Za-z] (letter | [0-9])* { add_hat(lexer, start); return; }

    (digits | based) @suffix letters { add_number(lexer, start, suffix, false); return; }
    digits ".." { lexer->cursor -= 2; add_number(lexer, start, lexer->cursor, false); return; }
    digits ("." digits? exponent? | exponent) @suffix [fFmM]? { add_number(lexer, start, suffix, true); return; }
    digits @suffix [fFmM] { add_number(lexer, start, suffix, true); return; }

    "\"" { lex_string(lexer, start, (StringForm){0}); return; }
    "@\"" { lex_string(lexer, start, (StringForm){.is_verbatim = true}); return; }
    "\"\"\"" { lex_string(lexer, start, (StringForm){.is_triple = true}); return; }
    "$\"" { lex_string(lexer, start, (StringForm){.dollars = 1}); return; }
    "$@\"" | "@$\"" { lex_string(lexer, start, (StringForm){.is_verbatim = true, .dollars = 1}); return; }
    "$"+ "\"\"\"" {
      lex_string(lexer, start, (StringForm){.is_triple = true, .dollars = strspn(start, "$")});
      return;
    }

    "(" { add_parenthesis(lexer, start); return; }
    "[" { add_square_bracket(lexer, start); return; }
    ".[" { add_token(lexer, TK_INDEX_BRACKET, start); return; }
    "[|" { add_token(lexer, TK_OPEN_ARRAY, start); return; }
    "[<" { add_token(lexer, TK_OPEN_ATTRIBUTE, start); return; }
    "{" { add_token(lexer, TK_OPEN_BRACE, start); return; }
    "{|" { add_token(lexer, TK_OPEN_ANONYMOUS, start); return; }
    "|}" { add_token(lexer, TK_CLOSE_ANONYMOUS, start); return; }
    ")" { add_token(lexer, TK_CLOSE_PAREN, start); return; }
    "]" { add_token(lexer, TK_CLOSE_BRACKET, start); return; }
    "|]" { add_token(lexer, TK_CLOSE_ARRAY, start); return; }
    ">]" { add_token(lexer, TK_CLOSE_ATTRIBUTE, start); return; }
    "}" { add_token(lexer, TK_CLOSE_BRACE, start); return; }
    "#" { add_hash(lexer, start); return; }
    ";" ";"? { add_token(lexer, TK_SEMICOLON, start)->is_infix = true; return; }
    "," { add_token(lexer, TK_COMMA, start)->is_infix = true; return; }
    ":" { add_token(lexer, TK_COLON, start); return; }
    ("^" | "..") "-" [0-9] { lexer->cursor -= 2; add_operator(lexer, start); return; }
    symbol+ | "::" | ":=" | ":>" | ":?" | ":?>" { add_operator(lexer, start); return; }
    * { add_invalid(lexer, start, SYNTAX_CODE, "this character has no meaning here"); return; }
  */
}

Token *lex_file(PgContext *context, const PgFile *file, PgArena *room) {
  Lexer lexer = {.context = context, .file = file, .cursor = file->text, .counted = file->text, .room = room};
  lexer.keywords = keyword_table(context);
  lexer.absent_words = absent_word_table(context);
  lexer.is_at_line_start = true;
  while (!is_at_end(&lexer)) {
    lex_next(&lexer);
  }
  if (lexer.open_conditions > 0) {
    add_invalid(&lexer, lexer.cursor, SYNTAX_CODE, "the file ends before the `#endif` of an `#if`");
  }
  add_token(&lexer, 0, lexer.cursor);
  return lexer.tokens;
}
