// The tokens of a .def file.
#include "grammar.h"
#include "parse.h"

static const struct {
  const char *text;
  int kind;
} keywords[] = {
    {"after", TK_AFTER}, {"annotation", TK_ANNOTATION}, {"before", TK_BEFORE}, {"carries", TK_CARRIES},
    {"closes", TK_CLOSES}, {"opens", TK_OPENS},
    {"commutes", TK_COMMUTES}, {"consumes", TK_CONSUMES}, {"context", TK_CONTEXT}, {"data", TK_DATA},
    {"default", TK_DEFAULT}, {"defines", TK_DEFINES}, {"do", TK_DO}, {"each", TK_EACH},
    {"effect", TK_EFFECT}, {"else", TK_ELSE}, {"establishes", TK_ESTABLISHES},
    {"exported", TK_EXPORTED}, {"extends", TK_EXTENDS}, {"false", TK_FALSE}, {"fix", TK_FIX},
    {"fn", TK_FN}, {"for", TK_FOR}, {"fuel", TK_FUEL}, {"if", TK_IF}, {"in", TK_IN},
    {"include", TK_INCLUDE}, {"invalidates", TK_INVALIDATES}, {"is", TK_IS},
    {"language", TK_LANGUAGE}, {"later", TK_LATER}, {"lemma", TK_LEMMA}, {"let", TK_LET}, {"linear", TK_LINEAR},
    {"match", TK_MATCH}, {"maybe", TK_MAYBE}, {"means", TK_MEANS}, {"mutable", TK_MUTABLE},
    {"none", TK_NONE}, {"of", TK_OF}, {"on", TK_ON}, {"optional", TK_OPTIONAL},
    {"overflows", TK_OVERFLOWS}, {"pass", TK_PASS}, {"passgen", TK_PASSGEN},
    {"pipeline", TK_PIPELINE}, {"root", TK_ROOT}, {"sequential", TK_SEQUENTIAL},
    {"source", TK_SOURCE}, {"state", TK_STATE}, {"stops", TK_STOPS}, {"then", TK_THEN},
    {"top_down", TK_TOP_DOWN}, {"true", TK_TRUE}, {"trusted", TK_TRUSTED},
    {"unproved", TK_UNPROVED}, {"when", TK_WHEN}, {"where", TK_WHERE}, {"while", TK_WHILE},
    {"validates", TK_VALIDATES}, {"with", TK_WITH},
    {"eliminate", TK_ELIMINATE}, {"handles", TK_HANDLES}, {"restarts", TK_RESTARTS}, {"scoped", TK_SCOPED},
};

static int word_kind(const char *start, const char *end) {
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    if (strlen(keywords[i].text) == (size_t)(end - start) && memcmp(keywords[i].text, start, (size_t)(end - start)) == 0) {
      return keywords[i].kind;
    }
  }
  return TK_NAME;
}

static int close_token(Parser *parser, const char *start, const char *end, int kind) {
  if (!end) {
    fail(span_between(parser, start, parser->cursor), "this `%.*s` is never closed", (int)(parser->cursor - start), start);
  }
  parser->cursor = end;
  return kind;
}

// Returns -1 for space and comments.
static int scan(Parser *parser) {
  const char *start = parser->cursor;
  const char *marker = NULL;
  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = parser->cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digits = [0-9]+;
    exponent = [eE] [+-]? digits;

    [ \t\r\n]+ | "//" [^\n\x00]* | "\xEF\xBB\xBF" { return -1; }
    "_" { return TK_UNDERSCORE; }
    [a-z_] [A-Za-z0-9_]* { return word_kind(start, parser->cursor); }
    [A-Z] [A-Za-z0-9_]* { return TK_CAPITALISED; }
    digits | "0x" [0-9a-fA-F]+ { return TK_INTEGER; }
    digits ("." digits exponent? | exponent) { return TK_REAL; }
    "\"" { return close_token(parser, start, skip_string(parser->cursor, parser->limit), TK_STRING); }
    "%{" { return close_token(parser, start, skip_c(parser->cursor, parser->limit, "%}"), TK_C_STATEMENTS); }
    "%(" { return close_token(parser, start, skip_c(parser->cursor, parser->limit, "%)"), TK_C_EXPRESSION); }
    "$(" { return close_token(parser, start, skip_c(parser->cursor, parser->limit, ")"), TK_ANTIQUOTE); }
    "(" { return TK_OPEN_PAREN; }
    ")" { return TK_CLOSE_PAREN; }
    "[" { return TK_OPEN_BRACKET; }
    "]" { return TK_CLOSE_BRACKET; }
    "{" { return TK_OPEN_BRACE; }
    "}" { return TK_CLOSE_BRACE; }
    "," { return TK_COMMA; }
    ";" { return TK_SEMICOLON; }
    ":" { return TK_COLON; }
    "." { return TK_DOT; }
    "..." { return TK_ELLIPSIS; }
    "'" { return TK_PRIME; }
    "->" { return TK_ARROW; }
    "=>" { return TK_BECOMES; }
    "=" { return TK_ASSIGN; }
    "==" { return TK_EQUAL; }
    "!=" { return TK_NOT_EQUAL; }
    "<" { return TK_LESS; }
    ">" { return TK_GREATER; }
    "<=" | ">=" { return TK_ORDER; }
    "<<" | ">>" { return TK_SHIFT; }
    "&&" { return TK_AND; }
    "||" { return TK_OR; }
    "??" { return TK_OTHERWISE; }
    "?" { return TK_QUESTION; }
    "+" | "++" { return TK_PLUS; }
    "-" { return TK_MINUS; }
    "*" { return TK_STAR; }
    "/" | "%" { return TK_DIVIDE; }
    "&" { return TK_BIT_AND; }
    "^" { return TK_BIT_XOR; }
    "|" { return TK_BAR; }
    "!" { return TK_NOT; }
    "~" { return TK_TILDE; }
    "@" { return TK_AT; }
    * { fail(span_between(parser, start, parser->cursor), "this character has no meaning outside a string or a comment"); }
  */
}

int next_token(Parser *parser) {
  while (parser->cursor < parser->limit) {
    const char *start = parser->cursor;
    int kind = scan(parser);
    if (kind == TK_SHIFT && start[0] == '>' && !strchr(" \t", start[-1])) {
      // As in `map<int, map<int, int>>`; a shift has space before it.
      parser->cursor--;
      kind = TK_GREATER;
    }
    if (kind >= 0) {
      PgPosition position = span_between(parser, start, parser->cursor);
      parser->token = (Token){text_at(position), position};
      return kind;
    }
  }
  parser->token = (Token){NULL, span_between(parser, parser->limit, parser->limit)};
  return 0;
}
