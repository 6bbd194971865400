// What the offside filter, the grammar and its actions share.
#ifndef CLEF_PARSER_H
#define CLEF_PARSER_H

#include "source_parse.h"
#include "tokens.h"

typedef const PgList *List;

typedef struct PlacedPath {
  List path;
  PgPosition start;
} PlacedPath;

typedef struct Parser {
  PgBuilder *builder;
  Errors *errors;
  PgPosition latest; // of the last token that was shifted
  List statements;   // the result
} Parser;

// offside.c
List parse_tokens(Parser *parser, Token *tokens);

// grammar.y
void *new_engine(PgArena *arena);
void ClefParse(void *engine, int kind, const Token *token, Parser *parser);
// Whether the parser could take these terminals next. `first` may be 0 to ask about one.
bool parser_accepts(void *engine, int first, int second);

// actions.c. `from` makes new nodes span from a position to the last token shifted.
PgBuilder *from(Parser *parser, PgPosition start);
static inline PgPosition start_of(const void *node) { return pg_node(node)->position; }
List append(Parser *parser, List list, const void *item);
List single(Parser *parser, const void *item);
List concatenate(Parser *parser, List front, List back);
const PgString *text_of(Parser *parser, const char *text);

Syntax_Attribute modifier(Parser *parser, const Token *word);
Syntax_Term name_term(Parser *parser, const Token *name);
Syntax_Term unit_term(Parser *parser, PgPosition start);
Syntax_Term block_term(Parser *parser, List statements);
Syntax_Term infix_term(Parser *parser, Syntax_Term left, const Token *symbol, Syntax_Term right);
Syntax_Term prefix_term(Parser *parser, const Token *symbol, Syntax_Term operand);
Syntax_Term function_term(Parser *parser, const Token *keyword, List rules);
Syntax_Term match_term(Parser *parser, const Token *keyword, Syntax_Term subject, List rules);
Syntax_Term counted_loop(Parser *parser, Syntax_Pat counter, Syntax_Term first, const Token *direction,
                         Syntax_Term last, Syntax_Term body);
Syntax_Term keyword_term(Parser *parser, const char *keyword, PgPosition start, Syntax_Term operand);
Syntax_Constant negated(Parser *parser, Syntax_Constant constant);
Syntax_Pat name_pattern(Parser *parser, PgPosition start, const PgString *name, List arguments);
Syntax_Statement with_attributes(Parser *parser, List attributes, Syntax_Statement statement);
Syntax_Binding with_modifiers(Parser *parser, List attributes, Syntax_Binding binding);
List accessors(Parser *parser, List attributes, Syntax_Pat property, List bindings);
Syntax_Pat tuple_pattern(Parser *parser, List parts);
Syntax_Definition completed(Parser *parser, Syntax_Definition head, Syntax_Representation representation,
                            List members);
bool has_attribute(List attributes, const char *name);

#endif
