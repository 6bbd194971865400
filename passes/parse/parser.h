// What the offside filter, the grammar and its actions share.
#ifndef CLEF_PARSER_H
#define CLEF_PARSER_H

#include <setjmp.h>

#include "source_parse.h"
#include "tokens.h"

typedef const PgList *List;

typedef struct PlacedPath {
  List path;
  PgPosition start;
} PlacedPath;

typedef struct Parser {
  PgBuilder *builder;
  void *engine;
  const Token *first; // where this attempt began
  Token *token;       // the next to be shifted
  jmp_buf recovery;
  PgPosition latest; // of the last token that was shifted
  List statements;   // the result
  bool is_quiet;     // a syntax error is not reported
  PgPosition fault;  // of the latest one
} Parser;

// recovery.c. It gives NULL after any syntax error.
List parse_declarations(Parser *parser, Token *tokens);
_Noreturn void syntax_error(Parser *parser, PgPosition position, const char *code, const char *format, ...)
    PG_PRINTF(4, 5);
bool parses(Parser *parser, uint32_t column);

// repair.c
List parse_with_repairs(Parser *parser, Token *tokens);

// offside.c. It reads from `parser->token` up to the end, or to a line that starts left of `column`.
void parse_tokens(Parser *parser, uint32_t column);

// unexpected.c
_Noreturn void reject_token(Parser *parser, const Token *offside);

// grammar/
void *new_engine(PgArena *arena);
void ClefParseInit(void *engine);
void ClefParse(void *engine, int kind, const Token *token, Parser *parser);
// Whether the parser could take these terminals next. `first` may be 0 to ask about one.
bool parser_accepts(void *engine, int first, int second);

// actions.c. `from` makes new nodes span from a position to the last token shifted.
PgBuilder *from(Parser *parser, PgPosition start);
static inline PgPosition start_of(const void *node) { return pg_node(node)->position; }
PgBuilder *at(Parser *parser, PgPosition position);
List append(Parser *parser, List list, const void *item);
List single(Parser *parser, const void *item);
List concatenate(Parser *parser, List front, List back);
const PgString *text_of(Parser *parser, const char *text);

Syntax_Attribute modifier(Parser *parser, const Token *word);
Syntax_Term name_term(Parser *parser, const Token *name);
Syntax_Term identifier_term(Parser *parser, const Token *name);
Syntax_Term optional_name(Parser *parser, const Token *mark, const Token *name);
Syntax_Term quoted_term(Parser *parser, PgPosition position, const PgString *text);
Syntax_Term unit_term(Parser *parser, PgPosition start);
Syntax_Term block_term(Parser *parser, List statements);
Syntax_Term infix_term(Parser *parser, Syntax_Term left, const Token *symbol, Syntax_Term right);
Syntax_Term prefix_term(Parser *parser, const Token *symbol, Syntax_Term operand);
Syntax_Term argument_term(Parser *parser, Syntax_Term term);
Syntax_Term bytes_term(Parser *parser, const Token *string);
Syntax_Term assertion(Parser *parser, const Token *keyword, Syntax_Term condition);
Syntax_Statement merged_binding(Parser *parser, Syntax_Statement first, Syntax_Statement second);
Syntax_Term function_term(Parser *parser, const Token *keyword, List rules);
Syntax_Term match_term(Parser *parser, const Token *keyword, Syntax_Term subject, List rules);
Syntax_Term while_term(Parser *parser, const Token *keyword, Syntax_Term condition, Syntax_Term body);
Syntax_Term counted_loop(Parser *parser, Syntax_Pat counter, Syntax_Term first, const Token *direction,
                         Syntax_Term last, Syntax_Term body);
Syntax_Term keyword_term(Parser *parser, const char *keyword, PgPosition start, Syntax_Term operand);
Syntax_Constant negated(Parser *parser, Syntax_Constant constant);
Syntax_Pat name_pattern(Parser *parser, PgPosition start, const PgString *name, List arguments);
List with_requirements(Parser *parser, List parameters, List requirements);
Syntax_Requirement member_requirement(Parser *parser, List owners, List modifiers, const Token *name,
                                      Syntax_TypeTerm signature);
Syntax_Statement with_attributes(Parser *parser, List attributes, Syntax_Statement statement);
Syntax_Binding with_modifiers(Parser *parser, List attributes, Syntax_Binding binding);
List accessors(Parser *parser, List attributes, Syntax_Pat property, List bindings);
Syntax_Pat cons_pattern(Parser *parser, Syntax_Pat head, Syntax_Pat tail);
Syntax_Pat tuple_pattern(Parser *parser, List parts);
Syntax_Definition completed(Parser *parser, Syntax_Definition head, Syntax_Representation representation,
                            List members);
bool has_attribute(List attributes, const char *name);

#endif
