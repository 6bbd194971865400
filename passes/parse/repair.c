// For an editor, the lines that do not parse are mended, stood in for or left out, until the rest does.
#include "grammar.h"
#include "parser.h"
#include "passes/editor/editor.h"

enum { MOST_REPAIRS = 60 };

// A line and those that are indented under it.
typedef struct {
  const Token *start;
  const Token *end;
} Region;

typedef struct {
  PgContext *context;
  Editor *editor;
  Token *next; // of the mended tokens
} Mender;

static Region region_at(const Token *tokens, PgPosition position) {
  const Token *start = tokens;
  for (const Token *token = tokens; token->kind != 0; token++) {
    if (token->starts_line && pg_position_start(token->position) <= pg_position_start(position)) {
      start = token;
    }
  }
  const Token *end = start + 1;
  while (end->kind != 0 && (!end->starts_line || end->column > start->column ||
                            (end->column == start->column && bracket_balance(end->kind) < 0))) {
    end++;
  }
  return (Region){start, end};
}

static void keep(Mender *mender, const Token *start, const Token *end) {
  for (; start < end; start++) {
    *mender->next++ = *start;
  }
}

static Token *invent(Mender *mender, int kind, const char *text, const Token *near) {
  *mender->next = (Token){.kind = kind,
                          .column = near->column + 1,
                          .position = near->position,
                          .text = pg_string(mender->context, text)};
  return mender->next++;
}

static int closer_of(int opener) {
  switch (opener) {
  case TK_OPEN_BRACKET:
  case TK_INDEX_BRACKET:
    return TK_CLOSE_BRACKET;
  case TK_OPEN_ARRAY:
    return TK_CLOSE_ARRAY;
  case TK_OPEN_BRACE:
  case TK_OPEN_RECORD:
  case TK_OPEN_COPY:
    return TK_CLOSE_BRACE;
  case TK_OPEN_ANONYMOUS:
  case TK_OPEN_ANONYMOUS_COPY:
    return TK_CLOSE_ANONYMOUS;
  default:
    return TK_CLOSE_PAREN;
  }
}

// Returns false, and adds nothing, if no bracket is open.
static bool close_brackets(Mender *mender, Region region) {
  Token *before = mender->next;
  keep(mender, region.start, region.end);
  const Token *kept = mender->next;
  int closed = 0;
  for (const Token *token = region.end; token > region.start;) {
    closed -= bracket_balance((--token)->kind);
    if (closed < 0) {
      invent(mender, closer_of(token->kind), ")", region.end - 1);
      closed = 0;
    }
  }
  mender->next = mender->next == kept ? before : mender->next;
  return mender->next != before;
}

static const Token *find_name(Region region, const char *name) {
  for (const Token *token = region.start; token < region.end; token++) {
    if (token->kind == TK_NAME && strcmp(token->text->text, name) == 0) {
      return token;
    }
  }
  return NULL;
}

// What a `let` defines stays defined, and a case stays a case.
static void keep_head(Mender *mender, Region region) {
  const Token *name = region.start + 1;
  while (name < region.end && (name->kind == TK_REC || name->kind == TK_MODIFIER)) {
    name++;
  }
  bool is_binding = region.start->kind == TK_LET || region.start->kind == TK_AND;
  if (is_binding && name < region.end && name->kind == TK_NAME) {
    keep(mender, region.start, name + 1);
    invent(mender, TK_EQUAL, "=", name);
  } else if (region.start->kind == TK_BAR) {
    keep(mender, region.start, region.start + 1);
    invent(mender, TK_UNDERSCORE, "_", region.start);
    invent(mender, TK_ARROW, "->", region.start);
  }
}

// The gap is given the path that is being completed, if that is in the region.
static void stand_in(Mender *mender, Region region) {
  Token *first = mender->next;
  keep_head(mender, region);
  const Token *last_kept = region.start + (mender->next > first ? 1 : 0);
  invent(mender, TK_NAME, EDITOR_GAP, last_kept < region.end ? last_kept : region.start)->column += 2;
  const Token *marker = find_name(region, EDITOR_MARKER);
  const Token *path = marker;
  while (path && path - region.start >= 2 && path[-1].kind == TK_DOT && path[-2].kind == TK_NAME) {
    path -= 2;
  }
  if (marker) {
    keep(mender, path, marker + 1);
  }
  for (Token *token = first; token < mender->next; token++) {
    token->starts_line = token == first;
  }
  first->column = region.start->column;
}

static void note_lost_names(Mender *mender, Region region) {
  for (const Token *token = region.start; token < region.end; token++) {
    if (token->kind == TK_NAME) {
      mender->editor->lost_names =
          pg_list_append(mender->context, mender->editor->lost_names, pg_pointer(token->text));
    }
  }
}

// Each time that a region fails, less of it is kept.
static Token *mended(PgContext *context, const Token *tokens, PgPosition fault) {
  Region region = region_at(tokens, fault);
  const Token *end = region.end;
  while (end->kind != 0) {
    end++;
  }
  enum { MOST_INVENTED = 4 };
  size_t room = (size_t)(end - tokens + 1 + (region.end - region.start) + MOST_INVENTED);
  Token *result = pg_allocate(&context->arena, room * sizeof *result);
  Mender mender = {context, editor_of(context), result};
  keep(&mender, tokens, region.start);
  if (!close_brackets(&mender, region)) {
    note_lost_names(&mender, region);
    const Token *gap = find_name(region, EDITOR_GAP);
    if (!gap || region_at(tokens, gap->position).start != region.start) {
      stand_in(&mender, region);
    }
  }
  keep(&mender, region.end, end + 1);
  return result;
}

List parse_with_repairs(Parser *parser, Token *tokens) {
  PgContext *context = parser->builder->context;
  Editor *editor = editor_of(context);
  editor->lost_names = editor->lost_names ? editor->lost_names : &pg_empty_list;
  parser->is_quiet = true;
  for (int attempt = 0; attempt < MOST_REPAIRS && tokens->kind != 0; attempt++) {
    parser->token = tokens;
    if (parses(parser, 0)) {
      return parser->statements;
    }
    tokens = mended(context, tokens, parser->fault);
  }
  return &pg_empty_list;
}
