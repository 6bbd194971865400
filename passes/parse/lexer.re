// The tokens of Clef.
#include "grammar.h"
#include "tokens.h"

static void add_name(Lexer *lexer, const char *start, const char *from, const char *to) {
  from += strspn(from, " ");
  while (to[-1] == ' ') {
    to--;
  }
  add_token(lexer, TK_NAME, start)->text = pg_string_of_length(lexer->errors->context, from, (size_t)(to - from));
}

// In `Map<int,List<int>>.Empty` and `float<m/s^-2>`, each symbol stands alone.
static bool lex_type_symbol(Lexer *lexer) {
  static const char symbols[] = "<>*/^-";
  static const int kinds[] = {TK_TYPE_OPEN, TK_TYPE_CLOSE, TK_STAR, TK_SLASH, TK_HAT, TK_MINUS};
  const char *start = lexer->cursor;
  const char *found = *start ? strchr(symbols, *start) : NULL;
  bool ends_attribute = lexer->count >= 2 && lexer->tokens[lexer->count - 2].kind == TK_OPEN_ATTRIBUTE;
  if (!found || ends_attribute || strncmp(start, "->", 2) == 0 || (lexer->type_depth == 0 && !opens_type_arguments(lexer, start))) {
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
    letters = ([g-zG-Z] [A-Za-z]*)?;
    symbol = [!%&*+./<=>?@^|~$-];
    hex = [0-9a-fA-F];
    escape = "\\" ([^\n\x00] | [0-9]{3} | "x" hex{2} | "u" hex{4} | "U" hex{8});
    scalar = [^\\\n\x00\x80-\xFF] | [\xC0-\xFF] [\x80-\xBF]+;

    [ \r]+ | "//" [^\n\x00]* { return; }
    "\n" { lexer->is_at_line_start = true; return; }
    "\t" { syntax_error(lexer->errors, span_from(lexer, start), "a tab cannot be used here; indent with spaces"); }
    "(*" { skip_comment(lexer, start); return; }

    "_" { add_token(lexer, TK_UNDERSCORE, start); return; }
    word | ("let" | "do" | "yield" | "return" | "match" | "use" | "and") "!" { add_word(lexer, start); return; }
    "``" ([^`\n\x00] | "`" [^`\n\x00])+ "``" { add_name(lexer, start, start + 2, lexer->cursor - 2); return; }
    "(*)" | "(" " "+ symbol+ " "* ")" | "(" (symbol \ [*]) symbol* " "* ")" | "(" " "* ("::" | ":=") " "* ")"
      | "(" " "* "|" (word "|")+ " "* ")" { add_name(lexer, start, start + 1, lexer->cursor - 1); return; }
    "'" (scalar | escape) "'" "B"? { add_character(lexer, start); return; }
    "'" letter (letter | [0-9])* { add_token(lexer, TK_TYPE_VARIABLE, start); return; }

    (digits | based) @suffix letters { add_number(lexer, start, suffix, false); return; }
    digits ".." { lexer->cursor -= 2; add_number(lexer, start, lexer->cursor, false); return; }
    digits ("." digits? exponent? | exponent) @suffix [fFmM]? { add_number(lexer, start, suffix, true); return; }
    digits @suffix [fF] { add_number(lexer, start, suffix, true); return; }

    "\"" { lex_string(lexer, start, (StringForm){0}); return; }
    "@\"" { lex_string(lexer, start, (StringForm){.is_verbatim = true}); return; }
    "\"\"\"" { lex_string(lexer, start, (StringForm){.is_triple = true}); return; }
    "$\"" { lex_string(lexer, start, (StringForm){.is_interpolated = true}); return; }
    "$@\"" | "@$\"" { lex_string(lexer, start, (StringForm){.is_verbatim = true, .is_interpolated = true}); return; }
    "$\"\"\"" { lex_string(lexer, start, (StringForm){.is_triple = true, .is_interpolated = true}); return; }

    "(" { add_bracket(lexer, start, TK_OPEN_PAREN, TK_CALL_PAREN); return; }
    "[" { add_bracket(lexer, start, TK_OPEN_BRACKET, TK_INDEX_BRACKET); return; }
    ".[" { add_token(lexer, TK_INDEX_BRACKET, start); return; }
    "[|" { add_token(lexer, TK_OPEN_ARRAY, start); return; }
    "[<" { add_token(lexer, TK_OPEN_ATTRIBUTE, start); return; }
    "{" { add_token(lexer, TK_OPEN_BRACE, start); return; }
    ")" { add_token(lexer, TK_CLOSE_PAREN, start); return; }
    "]" { add_token(lexer, TK_CLOSE_BRACKET, start); return; }
    "|]" { add_token(lexer, TK_CLOSE_ARRAY, start); return; }
    ">]" { add_token(lexer, TK_CLOSE_ATTRIBUTE, start); return; }
    "}" { add_token(lexer, TK_CLOSE_BRACE, start); return; }
    "#" { add_token(lexer, TK_HASH, start); return; }
    ";" ";"? { add_token(lexer, TK_SEMICOLON, start)->is_infix = true; return; }
    "," { add_token(lexer, TK_COMMA, start)->is_infix = true; return; }
    ":" { add_token(lexer, TK_COLON, start); return; }
    ("^" | "..") "-" [0-9] { lexer->cursor -= 2; add_operator(lexer, start); return; }
    symbol+ | "::" | ":=" | ":>" | ":?" | ":?>" { add_operator(lexer, start); return; }
    * { syntax_error(lexer->errors, span_from(lexer, start), "this character has no meaning here"); }
  */
}

Token *lex_file(Errors *errors, const PgFile *file) {
  Lexer lexer = {.errors = errors, .file = file, .cursor = file->text, .counted = file->text, .is_at_line_start = true};
  while (lexer.cursor < file->text + file->length) {
    lex_next(&lexer);
  }
  add_token(&lexer, 0, lexer.cursor);
  return lexer.tokens;
}
