// The grammar of Clef is the files of this folder, which make joins in order, since Lemon reads only one.
// offside.c supplies BEGIN, NEWLINE and END, and two more kinds of BEGIN:
// INDENT is offered only at the start of a line, and OPERAND_BEGIN only before a `let`.
%name ClefParse
%token_prefix TK_
%token_type {const Token *}
%default_type {List}
%extra_argument {Parser *p}
%stack_size 500000
%token INVALID.

%include {
#include "parser.h"

#define NONE (&pg_empty_list)

static void reject_class(Parser *p, Syntax_Definition head) {
  syntax_error(p, start_of(head), DOTNET_CODE,
               "Clef has no classes\nuse a record or a union; both can have members\n"
               "for example, `type Counter = { mutable Count: int }` or `type Builder = Builder`");
}
}

%code {
void *new_engine(PgArena *arena) {
  return pg_allocate(arena, sizeof(yyParser));
}

// Runs the automaton without its actions. The real stack is only read; new states go on `pushed`.
bool parser_accepts(void *engine, int first, int second) {
  const yyStackEntry *top = ((yyParser *)engine)->yytos;
  YYACTIONTYPE pushed[32];
  int count = 0;
  YYACTIONTYPE state = top->stateno;
  for (int turn = first ? 0 : 1; turn < 2; turn++) {
    YYCODETYPE next = (YYCODETYPE)(turn ? second : first);
    YYACTIONTYPE action;
    while ((action = yy_find_shift_action(next, state)) >= YY_MIN_REDUCE) {
      int rule = action - YY_MIN_REDUCE;
      count += yyRuleInfoNRhs[rule]; // which is negative
      if (count < 0) {
        top += count;
        count = 0;
      }
      YYACTIONTYPE uncovered = count ? pushed[count - 1] : top->stateno;
      state = pushed[count++] = yy_action[yy_reduce_ofst[uncovered] + yyRuleInfoLhs[rule]];
    }
    if (action > YY_MAX_SHIFTREDUCE) {
      return action == YY_ACCEPT_ACTION;
    }
    state = pushed[count++] = action + (action > YY_MAX_SHIFT ? YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : 0);
  }
  return true;
}
}

%stack_overflow { syntax_error(p, p->latest, LIMIT_CODE, "this nests too deeply"); }

// From loosest to tightest.
%left AS.
%left BAR.
%nonassoc WHOLE_TUPLE.
%left COMMA.
%nonassoc COLON.
%left OR_ELSE.
%left AND_ALSO AMPERSAND.
%left COERCE.
%left COMPARISON EQUAL.
%right APPEND HAT.
%right CONS.
%left ADDITIVE PLUS MINUS.
%left MULTIPLICATIVE STAR SLASH.
%right POWER.
