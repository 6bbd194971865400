// Forms that Syntax spells with its other productions.
#define _XOPEN_SOURCE 700
#include <stdlib.h>

#include "grammar.h"
#include "parser.h"

// The space keeps these names from any that a program can write.
Syntax_Term function_term(Parser *parser, const Token *keyword, List rules) {
  const PgString *name = text_of(parser, " argument");
  Syntax_Pat parameter = name_pattern(parser, keyword->position, name, &pg_empty_list);
  PgBuilder *builder = at(parser, keyword->position);
  return Syntax_make_Abstraction(builder, single(parser, parameter),
                                 Syntax_make_Matching(builder, Syntax_make_Name(builder, name), rules));
}

Syntax_Term match_term(Parser *parser, const Token *keyword, Syntax_Term subject, List rules) {
  const PgString *name = text_of(parser, " subject");
  Syntax_Pat pattern = name_pattern(parser, keyword->position, name, &pg_empty_list);
  PgBuilder *builder = at(parser, pg_position_join(keyword->position, start_of(subject)));
  if (!strchr(keyword->text->text, '!')) {
    return Syntax_make_Matching(builder, subject, rules);
  }
  Syntax_Statement match =
      Syntax_make_Evaluate(builder, Syntax_make_Matching(builder, Syntax_make_Name(builder, name), rules));
  return Syntax_make_Sequence(
      builder, append(parser, single(parser, Syntax_make_LetBang(builder, pattern, subject)), match));
}

// `let! now = condition`, and then statements that use `now`.
static Syntax_Term after_test(Parser *parser, Syntax_Term condition, List statements) {
  Syntax_Pat now = name_pattern(parser, start_of(condition), text_of(parser, " now"), &pg_empty_list);
  List test = single(parser, Syntax_make_LetBang(parser->builder, now, condition));
  return Syntax_make_Sequence(parser->builder, concatenate(parser, test, statements));
}

// `while!` keeps the latest answer of its condition in a variable.
Syntax_Term while_term(Parser *parser, const Token *keyword, Syntax_Term condition, Syntax_Term body) {
  PgBuilder *builder = from(parser, keyword->position);
  if (!strchr(keyword->text->text, '!')) {
    return Syntax_make_WhileDo(builder, condition, body);
  }
  Syntax_Term now = Syntax_make_Name(builder, text_of(parser, " now"));
  Syntax_Term latest = Syntax_make_Name(builder, text_of(parser, " latest"));
  Syntax_Statement update = Syntax_make_Evaluate(builder, Syntax_make_Assignment(builder, latest, now));
  List turn = pg_node(body)->tag == Syntax_Sequence_TAG ? Syntax_Sequence_statements(body)
                                                        : single(parser, Syntax_make_Evaluate(builder, body));
  turn = append(parser, turn,
                Syntax_make_Evaluate(builder, after_test(parser, condition, single(parser, update))));
  Syntax_Term loop = Syntax_make_WhileDo(builder, latest, Syntax_make_Sequence(builder, turn));

  Syntax_Attribute is_mutable = Syntax_make_Attribute(builder, text_of(parser, "mutable"), &pg_empty_list);
  Syntax_Pat variable = name_pattern(parser, keyword->position, Syntax_Name_name(latest), &pg_empty_list);
  Syntax_Binding binding = Syntax_make_Binding(builder, single(parser, is_mutable), variable, NULL, now);
  List start = single(parser, Syntax_make_Bindings(builder, false, single(parser, binding)));
  return after_test(parser, condition, append(parser, start, Syntax_make_Evaluate(builder, loop)));
}

Syntax_Term counted_loop(Parser *parser, Syntax_Pat counter, Syntax_Term first, const Token *direction,
                         Syntax_Term last, Syntax_Term body) {
  PgBuilder *builder = from(parser, start_of(counter));
  Syntax_Term step =
      direction->kind == TK_TO
          ? NULL
          : Syntax_make_Literal(builder, Syntax_make_Whole(builder, -1, text_of(parser, "")), NULL);
  return Syntax_make_ForIn(builder, counter, Syntax_make_Range(builder, first, step, last), body);
}

Syntax_Term keyword_term(Parser *parser, const char *keyword, PgPosition start, Syntax_Term operand) {
  return Syntax_make_Keyword(from(parser, start), text_of(parser, keyword), operand);
}

static Syntax_Term root_of(Syntax_Term term) {
  for (;;) {
    switch (pg_node(term)->tag) {
    case Syntax_Dot_TAG:
      term = Syntax_Dot_owner(term);
      break;
    case Syntax_Subscript_TAG:
      term = Syntax_Subscript_owner(term);
      break;
    case Syntax_Application_TAG:
      term = Syntax_Application_function(term);
      break;
    default:
      return term;
    }
  }
}

// `_.Name` is `fun x -> x.Name`.
Syntax_Term argument_term(Parser *parser, Syntax_Term term) {
  Syntax_Term root = root_of(term);
  if (pg_node(root)->tag != Syntax_Name_TAG || !pg_string_is(Syntax_Name_name(root), "_", 1)) {
    return term;
  }
  Syntax_Pat parameter = name_pattern(parser, start_of(root), Syntax_Name_name(root), &pg_empty_list);
  return Syntax_make_Abstraction(at(parser, start_of(term)), single(parser, parameter), term);
}

Syntax_Term bytes_term(Parser *parser, const Token *string) {
  PgBuilder *builder = at(parser, string->position);
  List items = &pg_empty_list;
  for (size_t i = 0; i < string->text->length; i++) {
    Syntax_Constant byte =
        Syntax_make_Whole(builder, (unsigned char)string->text->text[i], text_of(parser, "uy"));
    items = append(parser, items, Syntax_make_Evaluate(builder, Syntax_make_Literal(builder, byte, NULL)));
  }
  return Syntax_make_Listed(builder, true, items);
}

Syntax_Term assertion(Parser *parser, const Token *keyword, Syntax_Term condition) {
  PgBuilder *builder = from(parser, keyword->position);
  Syntax_Constant message = Syntax_make_Quoted(builder, text_of(parser, "the assertion is false"));
  Syntax_Term fail = Syntax_make_Known(builder, single(parser, text_of(parser, "failwith")));
  return Syntax_make_Conditional(
      builder, condition, Syntax_make_Tupled(builder, &pg_empty_list),
      Syntax_make_Application(builder, fail, Syntax_make_Literal(builder, message, NULL)));
}

// `let! a = x and! b = y` binds the pair of patterns to the merged sources.
Syntax_Statement merged_binding(Parser *parser, Syntax_Statement first, Syntax_Statement second) {
  List patterns =
      append(parser, single(parser, Syntax_LetBang_pattern(first)), Syntax_LetBang_pattern(second));
  List sources = append(parser, single(parser, Syntax_LetBang_source(first)), Syntax_LetBang_source(second));
  PgBuilder *builder = at(parser, start_of(first));
  Syntax_Term merged =
      Syntax_make_Keyword(builder, text_of(parser, "and!"), Syntax_make_Tupled(builder, sources));
  return Syntax_make_LetBang(builder, Syntax_make_TuplePattern(builder, patterns), merged);
}

Syntax_Term quoted_term(Parser *parser, PgPosition position, const PgString *text) {
  PgBuilder *builder = at(parser, position);
  return Syntax_make_Literal(builder, Syntax_make_Quoted(builder, text), NULL);
}

static void write_folder_of(const char *path, PgBuffer *out) {
  char *whole = realpath(path, NULL);
  if (whole) {
    pg_write(out, whole, (size_t)(strrchr(whole, '/') - whole));
  }
  free(whole);
}

// Three names stand for strings that say where they are.
Syntax_Term identifier_term(Parser *parser, const Token *name) {
  const char *word = name->text->text;
  if (strncmp(word, "__", 2) != 0) {
    return name_term(parser, name);
  }
  PgContext *context = parser->builder->context;
  PgLocation location = pg_locate(&context->diagnostics, name->position);
  const char *slash = strrchr(location.file->path, '/');
  PgBuffer text = {.arena = &context->arena};
  if (strcmp(word, "__LINE__") == 0) {
    pg_printf(&text, "%u", location.line);
  } else if (strcmp(word, "__SOURCE_FILE__") == 0) {
    pg_puts(&text, slash ? slash + 1 : location.file->path);
  } else if (strcmp(word, "__SOURCE_DIRECTORY__") == 0) {
    write_folder_of(location.file->path, &text);
  } else {
    return name_term(parser, name);
  }
  return quoted_term(parser, name->position, text_of(parser, pg_buffer_text(&text)));
}

// `?size = option` names an optional argument.
Syntax_Term optional_name(Parser *parser, const Token *mark, const Token *name) {
  PgBuffer text = {.arena = &parser->builder->context->arena};
  pg_printf(&text, "?%s", name->text->text);
  return Syntax_make_Name(from(parser, mark->position), text_of(parser, text.text));
}
