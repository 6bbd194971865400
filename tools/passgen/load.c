// Feeds a .def file and those that it includes to the parser, and words its errors.
#include <ctype.h>
#include <errno.h>

#include "grammar.h"
#include "parse.h"

enum { DEEPEST_NESTING = 50 };

PgPosition span_between(const Parser *parser, const char *start, const char *end) {
  return pg_position(parser->file, (size_t)(start - parser->file->text), (size_t)(end - parser->file->text));
}

const char *start_of(const Parser *parser, Token token) {
  return parser->file->text + (pg_position_start(token.position) - parser->file->base);
}

// Tokens that would only continue a term or a type are left out.
static const struct {
  int kind;
  const char *text;
} landmarks[] = {
    {TK_NAME, "a lower-case name"},
    {TK_CAPITALISED, "a capitalised name"},
    {TK_STRING, "a string"},
    {TK_INTEGER, "a number"},
    {TK_BECOMES, "`=>`"},
    {TK_ARROW, "`->`"},
    {TK_COLON, "`:`"},
    {TK_THEN, "`then`"},
    {TK_DO, "`do`"},
    {TK_SEMICOLON, "`;`"},
    {TK_COMMA, "`,`"},
    {TK_OPEN_BRACE, "`{`"},
    {TK_CLOSE_PAREN, "`)`"},
    {TK_CLOSE_BRACKET, "`]`"},
    {TK_CLOSE_BRACE, "`}`"},
};

static const char *describe_choices(const bool *fits) {
  if (fits[TK_FN]) {
    return "a rule, a declaration or `}`";
  }
  if (fits[TK_TILDE]) {
    return "an expression";
  }
  if (fits[TK_PIPELINE] && !fits[TK_NAME]) {
    return "`language`, `annotation`, `source`, `pass`, `pipeline` or `include`";
  }
  Strings choices = {0};
  for (size_t i = 0; i < sizeof landmarks / sizeof *landmarks; i++) {
    if (fits[landmarks[i].kind]) {
      PUSH(choices, landmarks[i].text);
    }
  }
  return join(choices, " or ");
}

void reject_token(Token token, const bool *fits) {
  if (!token.text) {
    fail(token.position, "the text ends too early; is a `;` or a closing bracket missing?");
  }
  // Where the grammar refuses to associate two operators, every other token seems to fit, even this one.
  if (fits[TK_START_MAIN]) {
    fail(token.position, "comparisons do not chain; join them with &&, or add brackets");
  }
  bool is_reserved = fits[TK_NAME] && islower((unsigned char)token.text[0]);
  const char *choices = describe_choices(fits);
  fail(token.position, "unexpected `%.40s`%s%s%s", token.text, is_reserved ? ", a reserved word" : "",
       *choices ? "; expected " : "", choices);
}

static void run_parser(Parser *parser, int start) {
  parser->token = (Token){NULL, span_between(parser, parser->cursor, parser->cursor)};
  if (parser->depth > DEEPEST_NESTING) {
    fail(parser->token.position, "includes nest more than %d deep here; does a file include itself?",
         DEEPEST_NESTING);
  }
  // An engine is large, and is ready for more once it has accepted its input.
  if (parser->depth == parser->model->engines.count) {
    PUSH(parser->model->engines, DefParseAlloc(allocate));
  }
  void *engine = parser->model->engines.items[parser->depth];
  for (int kind = start; kind; kind = next_token(parser)) {
    DefParse(engine, kind, parser->token, parser);
  }
  DefParse(engine, 0, parser->token, parser);
}

Term *parse_expression(const Parser *outer, const char *start, const char *end) {
  Parser parser = {
      .model = outer->model, .file = outer->file, .cursor = start, .limit = end, .depth = outer->depth + 1};
  run_parser(&parser, TK_START_EXPRESSION);
  return parser.result;
}

// Removes `folder/..`, so that each file has one name.
static const char *normalised(const char *path) {
  const char *up = strstr(path, "/../");
  const char *folder = up;
  while (folder && folder > path && folder[-1] != '/') {
    folder--;
  }
  if (!up || folder == up || *folder == '.') {
    return path;
  }
  return normalised(format("%.*s%s", (int)(folder - path), path, up + strlen("/../")));
}

static const PgFile *find_file(const Model *model, const char *path) {
  FOR_EACH(file, model->files) {
    if (same(file->path, path)) {
      return file;
    }
  }
  return NULL;
}

static const PgFile *read_file(const char *path, PgPosition mention) {
  PgBuffer *text = new_buffer();
  if (!pg_load_file(text, path)) {
    fail(mention, "cannot read %s: %s", path, strerror(errno));
  }
  return pg_add_file(&run_context()->diagnostics, path, text->text, text->length);
}

static Parser parser_for(Model *model, const PgFile *file, int depth) {
  size_t zero = strlen(file->text);
  if (zero < file->length) {
    fail(pg_position(file, zero, zero + 1), "a definition file cannot hold a zero byte; save it as UTF-8");
  }
  return (Parser){
      .model = model, .file = file, .cursor = file->text, .limit = file->text + file->length, .depth = depth};
}

// A pass gets its own copy of what it includes, with the types of its own languages.
static void include_part(const Parser *outer, const PgFile *file) {
  FOR_EACH(part, outer->pass->parts) {
    if (part->file == file) {
      return;
    }
  }
  Parser parser = parser_for(outer->model, file, outer->depth + 1);
  parser.pass = outer->pass;
  parser.part = NEW(Part, .file = file);
  PUSH(parser.pass->parts, parser.part);
  run_parser(&parser, TK_START_PART);
}

void include_file(Parser *parser, Token path) {
  const char *name = plain_string(parser, path);
  const char *slash = strrchr(parser->file->path, '/');
  int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - parser->file->path) : 0;
  const char *full = normalised(format("%.*s%s", folder_length, parser->file->path, name));
  const PgFile *known = find_file(parser->model, full);
  const PgFile *file = known ? known : read_file(full, path.position);
  PUSH_NEW(parser->model->files, file);
  if (parser->pass) {
    include_part(parser, file);
  } else if (!known) {
    Parser inner = parser_for(parser->model, file, parser->depth + 1);
    run_parser(&inner, TK_START_FILE);
  }
}

Model *parse_model(const PgFile *file) {
  Model *model = NEW(Model, .path = file->path);
  PUSH(model->files, file);
  Parser parser = parser_for(model, file, 0);
  run_parser(&parser, TK_START_MAIN);
  return model;
}

Model *load_model(const char *path) { return parse_model(read_file(path, 0)); }
