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
// Most questions are answered from the top few states, and the same ones come again and again.
enum { KEY_STATES = 4, STATE_BITS = 11, TOKEN_BITS = 8, ANSWER_BITS = 12 };
_Static_assert(YY_MAX_REDUCE < 1 << STATE_BITS && YYNTOKEN < 1 << TOKEN_BITS, "a question must fit a word");

typedef struct {
  yyParser parser;
  uint64_t answers[1 << ANSWER_BITS]; // each is a question, and in its lowest bit the answer
} Engine;

void *new_engine(PgArena *arena) {
  return pg_allocate(arena, sizeof(Engine));
}

// Runs the automaton without its actions. The real stack is only read, down to `top`; new states go on `pushed`.
static bool simulate(const yyStackEntry **top, int first, int second) {
  YYACTIONTYPE pushed[32];
  int count = 0;
  YYACTIONTYPE state = (*top)->stateno;
  for (int turn = first ? 0 : 1; turn < 2; turn++) {
    YYCODETYPE next = (YYCODETYPE)(turn ? second : first);
    YYACTIONTYPE action;
    while ((action = yy_find_shift_action(next, state)) >= YY_MIN_REDUCE) {
      int rule = action - YY_MIN_REDUCE;
      count += yyRuleInfoNRhs[rule]; // which is negative
      if (count < 0) {
        *top += count;
        count = 0;
      }
      YYACTIONTYPE uncovered = count ? pushed[count - 1] : (*top)->stateno;
      state = pushed[count++] = yy_action[yy_reduce_ofst[uncovered] + yyRuleInfoLhs[rule]];
    }
    if (action > YY_MAX_SHIFTREDUCE) {
      return action == YY_ACCEPT_ACTION;
    }
    state = pushed[count++] = action + (action > YY_MAX_SHIFT ? YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : 0);
  }
  return true;
}

bool parser_accepts(void *opaque, int first, int second) {
  Engine *engine = opaque;
  const yyStackEntry *top = engine->parser.yytos;
  if (top - engine->parser.yystack < KEY_STATES) {
    return simulate(&top, first, second);
  }
  uint64_t question = (uint64_t)(1 << TOKEN_BITS | first) << TOKEN_BITS | (uint64_t)second;
  for (int i = 0; i < KEY_STATES; i++) {
    question = question << STATE_BITS | top[-i].stateno;
  }
  uint64_t *answer = &engine->answers[pg_hash_mix(0, question) >> (64 - ANSWER_BITS)];
  if (*answer >> 1 == question) {
    return *answer & 1;
  }
  bool accepts = simulate(&top, first, second);
  if (engine->parser.yytos - top < KEY_STATES) {
    *answer = question << 1 | accepts;
  }
  return accepts;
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
