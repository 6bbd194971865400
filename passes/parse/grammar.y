// The grammar of Clef. offside.c supplies BEGIN, NEWLINE and END, and two more kinds of BEGIN:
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
  for (int turn = first ? 0 : 1; turn < 2;) {
    YYCODETYPE next = (YYCODETYPE)(turn ? second : first);
    YYACTIONTYPE action = yy_find_shift_action(next, count ? pushed[count - 1] : top->stateno);
    if (action >= YY_MIN_REDUCE) {
      int rule = action - YY_MIN_REDUCE;
      count += yyRuleInfoNRhs[rule];
      top += count < 0 ? count : 0;
      count = count < 0 ? 0 : count;
      action = yy_find_reduce_action(count ? pushed[count - 1] : top->stateno, yyRuleInfoLhs[rule]);
    } else if (action <= YY_MAX_SHIFTREDUCE) {
      action += action > YY_MAX_SHIFT ? YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : 0;
      turn++;
    } else {
      return action == YY_ACCEPT_ACTION;
    }
    pushed[count++] = action;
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

file ::= . { p->statements = NONE; }
file ::= statement_block(B). { p->statements = B; }

// ---- Blocks and statements

%type block {Syntax_Term}
%type indented {Syntax_Term}
%type statement {Syntax_Statement}
%type declaration {Syntax_Statement}

statement_block(R) ::= BEGIN statements(L) terminator END. { R = L; }
block(R) ::= statement_block(L). { R = block_term(p, L); }
indented(R) ::= INDENT statements(L) terminator END. { R = block_term(p, L); }

statements(R) ::= statement(S). { R = single(p, S); }
statements(R) ::= statements(L) separator statement(S). { R = append(p, L, S); }
statements(R) ::= open_let(L) line_break statement(S). { R = append(p, L, S); }
open_let(R) ::= let(S) IN. { R = single(p, S); }
open_let(R) ::= statements(L) separator let(S) IN. { R = append(p, L, S); }
open_let(R) ::= open_let(L) line_break let(S) IN. { R = append(p, L, S); }

separator ::= NEWLINE.
separator ::= SEMICOLON line_break.
line_break ::= .
line_break ::= NEWLINE.
terminator ::= .
terminator ::= SEMICOLON.

statement(R) ::= expr(E). { R = Syntax_make_Evaluate(from(p, start_of(E)), E); }
statement(R) ::= range(E). { R = Syntax_make_Evaluate(from(p, start_of(E)), E); }
statement(R) ::= DO(K) block(B). { R = Syntax_make_Evaluate(from(p, K->position), B); }
statement(R) ::= attribute_lines DO(K) block(B). { R = Syntax_make_Evaluate(from(p, K->position), B); }
statement(R) ::= declaration(D). { R = D; }
statement(R) ::= attribute_lines(A) declaration(D). { R = with_attributes(p, A, D); }

%type let {Syntax_Statement}
declaration(R) ::= let(S). { R = S; }
let(R) ::= LET(K) bindings(L). { R = Syntax_make_Bindings(from(p, K->position), false, L); }
let(R) ::= LET(K) REC bindings(L). { R = Syntax_make_Bindings(from(p, K->position), true, L); }
let(R) ::= LET_BANG bang_bindings(S). { R = S; }

%type bang_bindings {Syntax_Statement}
%type bang_binding {Syntax_Statement}
bang_bindings(R) ::= bang_binding(S). { R = S; }
bang_bindings(R) ::= bang_bindings(A) AND_BANG bang_binding(B). { R = merged_binding(p, A, B); }
bang_binding(R) ::= pattern(P) result(T) EQUAL block(B). {
  Syntax_Pat pattern = T ? Syntax_make_TypedPattern(at(p, start_of(P)), P, T) : P;
  R = Syntax_make_LetBang(from(p, start_of(P)), pattern, B);
}

declaration(R) ::= OPEN(K) path(P). { R = Syntax_make_Open(from(p, K->position), P); }
declaration(R) ::= TYPE(K) definitions(L). { R = Syntax_make_Types(from(p, K->position), L); }
declaration(R) ::= NAMESPACE(K) module_modifiers(M) path(P). {
  R = Syntax_make_Header(from(p, K->position), M, P, true);
}
declaration(R) ::= MODULE(K) module_modifiers(M) path(P). { R = Syntax_make_Header(from(p, K->position), M, P, false); }
declaration(R) ::= MODULE(K) module_modifiers(M) path(P) EQUAL statement_block(B). {
  R = Syntax_make_Module(from(p, K->position), M, P, B);
}
module_modifiers(R) ::= modifiers(M). { R = M; }
module_modifiers(R) ::= modifiers(M) REC(K). { R = append(p, M, modifier(p, K)); }

path(R) ::= NAME(N). { R = single(p, N->text); }
path(R) ::= path(L) DOT NAME(N). { R = append(p, L, N->text); }

// ---- Attributes

%type attribute {Syntax_Attribute}
attribute_lines(R) ::= attributes(A) line_break. { R = A; }
attribute_lines(R) ::= attribute_lines(L) attributes(A) line_break. { R = concatenate(p, L, A); }
attributes(R) ::= OPEN_ATTRIBUTE attribute_list(L) CLOSE_ATTRIBUTE. { R = L; }
attribute_list(R) ::= attribute(A). { R = single(p, A); }
attribute_list(R) ::= attribute_list(L) SEMICOLON attribute(A). { R = append(p, L, A); }
attribute(R) ::= NAME(N). { R = modifier(p, N); }
attribute(R) ::= NAME COLON attribute(A). { R = A; }
attribute(R) ::= KEYWORD COLON attribute(A). { R = A; }
attribute(R) ::= NAME DOT attribute(A). { R = A; }
attribute(R) ::= NAME(N) simple(A). { R = Syntax_make_Attribute(from(p, N->position), N->text, single(p, A)); }

modifiers(R) ::= . { R = NONE; }
modifiers(R) ::= modifiers(L) MODIFIER(M). { R = append(p, L, modifier(p, M)); }
modifiers(R) ::= modifiers(L) attributes(A) line_break. { R = concatenate(p, L, A); }

// ---- Bindings

%type binding {Syntax_Binding}
%type result {Syntax_TypeTerm}
bindings(R) ::= binding(B). { R = single(p, B); }
bindings(R) ::= bindings(L) AND binding(B). { R = append(p, L, B); }
binding(R) ::= modifiers(M) pattern(P) result(T) EQUAL block(B). {
  R = Syntax_make_Binding(from(p, start_of(P)), M, P, T, B);
}
result(R) ::= . { R = NULL; }
result(R) ::= COLON constrained(T). { R = T; }

// ---- Type definitions

%type definition {Syntax_Definition}
%type representation {Syntax_Representation}
%type parameter {Syntax_Parameter}
%type field {Syntax_FieldTerm}
%type case {Syntax_CaseTerm}
%type filled_case {Syntax_CaseTerm}
%type case_field {Syntax_FieldTerm}
%type type_head {Syntax_Definition}

definitions(R) ::= definition(D). { R = single(p, D); }
definitions(R) ::= definitions(L) AND definition(D). { R = append(p, L, D); }

definition(R) ::= type_head(H). { R = H; }
definition(R) ::= type_head(H) constraints EQUAL BEGIN representation(B) more_members(M) END. {
  R = completed(p, H, B, M);
}
definition(R) ::= type_head(H) constraints EQUAL BEGIN representation(B) more_members(M) END WITH member_block(N). {
  R = completed(p, H, B, concatenate(p, M, N));
}
definition(R) ::= type_head(H) constraints EQUAL BEGIN representation(B) more_members(M) END INDENT members(N) END. {
  R = completed(p, H, B, concatenate(p, M, N));
}
definition ::= type_head(H) OPEN_PAREN. { reject_class(p, H); }
definition ::= type_head(H) MODIFIER OPEN_PAREN. { reject_class(p, H); }
definition(R) ::= type_head(H) WITH member_block(M). { R = completed(p, H, Syntax_make_Extension(p->builder), M); }

type_head(R) ::= modifiers(M) placed_path(N) parameters(P). {
  R = Syntax_make_Definition(from(p, N.start), M, N.path, P, Syntax_make_Opaque(p->builder), NONE);
}
type_head(R) ::= modifiers(M) prefix_parameters(P) NAME(N). {
  R = Syntax_make_Definition(at(p, N->position), M, single(p, N->text), P, Syntax_make_Opaque(p->builder), NONE);
}
prefix_parameters(R) ::= TYPE_VARIABLE(V). {
  R = single(p, Syntax_make_Parameter(from(p, V->position), V->text, false, NONE));
}
prefix_parameters(R) ::= OPEN_PAREN parameter_list(L) CLOSE_PAREN. { R = L; }

%type placed_path {PlacedPath}
placed_path(R) ::= NAME(N). { R = (PlacedPath){single(p, N->text), N->position}; }
placed_path(R) ::= placed_path(L) DOT NAME(N). { R = (PlacedPath){append(p, L.path, N->text), L.start}; }

parameters(R) ::= . { R = NONE; }
parameters(R) ::= TYPE_OPEN parameter_list(L) constraints TYPE_CLOSE. { R = L; }
parameter_list(R) ::= parameter(P). { R = single(p, P); }
parameter_list(R) ::= parameter_list(L) COMMA parameter(P). { R = append(p, L, P); }
parameter(R) ::= TYPE_VARIABLE(V). { R = Syntax_make_Parameter(from(p, V->position), V->text, false, NONE); }
parameter(R) ::= attributes(A) TYPE_VARIABLE(V). {
  R = Syntax_make_Parameter(from(p, V->position), V->text, has_attribute(A, "Measure"), NONE);
}

// Inference finds `equality` and its like for itself, so they are read and dropped.
%type member_signature {Syntax_Requirement}
constraints(R) ::= . { R = NONE; }
constraints(R) ::= WHEN constraint_list(L). { R = L; }
constraint_list(R) ::= constraint(C). { R = C; }
constraint_list(R) ::= constraint_list(L) AND constraint(C). { R = concatenate(p, L, C); }
constraint(R) ::= owners COLON NAME. { R = NONE; }
constraint(R) ::= owners COLON STRUCT. { R = NONE; }
constraint(R) ::= owners COLON NAME NAME|STRUCT. { R = NONE; }
constraint(R) ::= owners COLON NAME type_arguments. { R = NONE; }
constraint(R) ::= member_signature(M). { R = single(p, M); }
constraint(R) ::= owners(O) COERCE applied_type(T). {
  R = single(p, Syntax_make_Coerces(from(p, start_of(T)), O->items[0].pointer, T));
}
member_signature(R) ::= owners(O) COLON OPEN_PAREN member_start(M) modifiers NAME(N) COLON type(T) CLOSE_PAREN. {
  R = member_requirement(p, O, M, N, T);
}
owners(R) ::= variable(V). { R = single(p, V); }
owners(R) ::= OPEN_PAREN variable(A) NAME variable(B) CLOSE_PAREN. { R = append(p, single(p, A), B); }

representation(R) ::= type(T). { R = Syntax_make_Abbreviates(from(p, start_of(T)), T); }
representation(R) ::= MODIFIER(K) line_break representation(B). {
  R = strcmp(K->text->text, "private") == 0 ? Syntax_make_Hidden(from(p, K->position), B) : B;
}
representation(R) ::= cases(L). { R = Syntax_make_UnionOf(from(p, p->latest), L); }
representation(R) ::= OPEN_BRACE(K) BEGIN fields(L) terminator END CLOSE_BRACE. {
  R = Syntax_make_RecordOf(from(p, K->position), L);
}

fields(R) ::= field(F). { R = single(p, F); }
fields(R) ::= fields(L) separator field(F). { R = append(p, L, F); }
field(R) ::= modifiers(M) NAME(N) COLON type(T). { R = Syntax_make_FieldTerm(from(p, N->position), M, N->text, T); }

cases(R) ::= BAR case(C). { R = single(p, C); }
cases(R) ::= filled_case(C). { R = single(p, C); }
cases(R) ::= NAME(N) BAR case(C). {
  R = append(p, single(p, Syntax_make_CaseTerm(from(p, N->position), N->text, NONE, NULL)), C);
}
cases(R) ::= cases(L) BAR case(C). { R = append(p, L, C); }
case(R) ::= NAME(N). { R = Syntax_make_CaseTerm(from(p, N->position), N->text, NONE, NULL); }
case(R) ::= filled_case(C). { R = C; }
case(R) ::= attributes case(C). { R = C; }
filled_case(R) ::= NAME(N) OF case_fields(L). { R = Syntax_make_CaseTerm(from(p, N->position), N->text, L, NULL); }
filled_case(R) ::= NAME(N) EQUAL signed_constant(C). {
  R = Syntax_make_CaseTerm(from(p, N->position), N->text, NONE, Syntax_make_Literal(p->builder, C, NULL));
}
case_fields(R) ::= case_field(F). { R = single(p, F); }
case_fields(R) ::= case_fields(L) STAR case_field(F). { R = append(p, L, F); }
case_field(R) ::= applied_type(T). { R = Syntax_make_FieldTerm(from(p, start_of(T)), NONE, text_of(p, ""), T); }
case_field(R) ::= NAME(N) COLON applied_type(T). { R = Syntax_make_FieldTerm(from(p, N->position), NONE, N->text, T); }

more_members(R) ::= . { R = NONE; }
more_members(R) ::= NEWLINE members(L). { R = L; }
more_members(R) ::= WITH member_block(L). { R = L; }
more_members(R) ::= NEWLINE WITH member_block(L). { R = L; }
member_block(R) ::= BEGIN members(L) END. { R = L; }
member_block(R) ::= BEGIN members(L) END CLOSE_PAREN. { R = L; }
members(R) ::= member(M). { R = M; }
members(R) ::= members(L) NEWLINE member(M). { R = concatenate(p, L, M); }
member(R) ::= member_start(A) binding(B). { R = single(p, with_modifiers(p, A, B)); }
member(R) ::= member_start(A) modifiers(M) pattern(P) WITH bindings(L). {
  R = accessors(p, concatenate(p, A, M), P, L);
}
member_start(R) ::= MEMBER. { R = NONE; }
member_start(R) ::= STATIC(K) MEMBER. { R = single(p, modifier(p, K)); }
member_start(R) ::= attributes(A) line_break member_start(M). { R = concatenate(p, A, M); }

// ---- Types and measures

%type constrained {Syntax_TypeTerm}
%type type {Syntax_TypeTerm}
%type product_type {Syntax_TypeTerm}
%type applied_type {Syntax_TypeTerm}
%type raised_type {Syntax_TypeTerm}
%type simple_type {Syntax_TypeTerm}
%type named_type {Syntax_TypeTerm}
%type exponent {int64_t}
%type rank {int64_t}

constrained(R) ::= type(T) constraints(C). { R = C->count ? Syntax_make_Constrained(from(p, start_of(T)), T, C) : T; }
type(R) ::= product_type(T). { R = T; }
type(R) ::= product_type(A) ARROW type(B). { R = Syntax_make_Arrow(from(p, start_of(A)), A, B); }

product_type(R) ::= factors(L). {
  R = L->count == 1 ? L->items[0].pointer : Syntax_make_Product(from(p, start_of(L->items[0].pointer)), L);
}
factors(R) ::= applied_type(T). { R = single(p, T); }
factors(R) ::= SLASH(K) applied_type(T). { R = single(p, Syntax_make_Raised(from(p, K->position), T, -1)); }
factors(R) ::= factors(L) STAR applied_type(T). { R = append(p, L, T); }
factors(R) ::= factors(L) SLASH(K) applied_type(T). {
  R = append(p, L, Syntax_make_Raised(from(p, K->position), T, -1));
}

applied_type(R) ::= raised_type(T). { R = T; }
applied_type(R) ::= HASH(K) raised_type(T). { R = Syntax_make_Flexible(from(p, K->position), T); }
applied_type(R) ::= applied_type(A) raised_type(B). { R = Syntax_make_Juxtaposed(from(p, start_of(A)), A, B); }
applied_type(R) ::= applied_type(T) OPEN_BRACKET rank(N) CLOSE_BRACKET. {
  R = Syntax_make_ArrayType(from(p, start_of(T)), T, N);
}
rank(R) ::= . { R = 1; }
rank(R) ::= rank(N) COMMA. { R = N + 1; }

raised_type(R) ::= simple_type(T). { R = T; }
raised_type(R) ::= simple_type(T) HAT exponent(N). { R = Syntax_make_Raised(from(p, start_of(T)), T, N); }
exponent(R) ::= WHOLE(N). { R = N->value.integer; }
exponent(R) ::= MINUS WHOLE(N). { R = (int64_t)-(uint64_t)N->value.integer; }

%type variable {Syntax_TypeTerm}
variable(R) ::= TYPE_VARIABLE(V). { R = Syntax_make_TypeVariable(from(p, V->position), V->text); }
simple_type(R) ::= variable(V). { R = V; }
simple_type(R) ::= STRUCT(K) OPEN_PAREN factors(L) CLOSE_PAREN. { R = Syntax_make_StructType(from(p, K->position), L); }
simple_type(R) ::= anonymous_open(K) BEGIN fields(L) terminator END CLOSE_ANONYMOUS. {
  R = Syntax_make_AnonymousType(from(p, K->position), L);
}
%type anonymous_open {const Token *}
anonymous_open(R) ::= OPEN_ANONYMOUS(K). { R = K; }
anonymous_open(R) ::= STRUCT(K) OPEN_ANONYMOUS. { R = K; }
simple_type(R) ::= UNDERSCORE(K). { R = Syntax_make_AnyType(from(p, K->position)); }
simple_type(R) ::= WHOLE(N). { R = Syntax_make_Product(from(p, N->position), NONE); }
simple_type(R) ::= OPEN_PAREN type(T) CLOSE_PAREN. { R = T; }
simple_type(R) ::= named_type(T). { R = T; }
named_type(R) ::= placed_path(N). { R = Syntax_make_TypeName(from(p, N.start), N.path, NONE); }
named_type(R) ::= placed_path(N) type_arguments(L). { R = Syntax_make_TypeName(from(p, N.start), N.path, L); }
type_arguments(R) ::= TYPE_OPEN type_list(L) TYPE_CLOSE. { R = L; }
type_list(R) ::= type(T). { R = single(p, T); }
type_list(R) ::= type_list(L) COMMA type(T). { R = append(p, L, T); }

// ---- Constants

%type constant {Syntax_Constant}
%type number {Syntax_Constant}
%type signed_constant {Syntax_Constant}
%type measure {Syntax_TypeTerm}
number(R) ::= WHOLE(N). { R = Syntax_make_Whole(from(p, N->position), N->value.integer, N->text); }
number(R) ::= FRACTION(N). { R = Syntax_make_Fraction(from(p, N->position), N->value.real, N->text); }
constant(R) ::= number(N). { R = N; }
constant(R) ::= CHARACTER(C). { R = Syntax_make_Character(from(p, C->position), C->value.integer); }
constant(R) ::= STRING(S). { R = Syntax_make_Quoted(from(p, S->position), S->text); }
constant(R) ::= BOOLEAN(B). { R = Syntax_make_Boolean(from(p, B->position), B->text->text[0] == 't'); }
signed_constant(R) ::= constant(C). { R = C; }
signed_constant(R) ::= MINUS number(N). { R = negated(p, N); }
measure(R) ::= . { R = NULL; }
measure(R) ::= TYPE_OPEN type(T) TYPE_CLOSE. { R = T; }

// ---- Patterns. In brackets, each part may have a type.

%type pattern {Syntax_Pat}
%type inner_pattern {Syntax_Pat}
%type applied_pattern {Syntax_Pat}
%type simple_pattern {Syntax_Pat}
%type name_in_pattern {PlacedPath}
%type field_pattern {Syntax_FieldPattern}

pattern(R) ::= applied_pattern(P). { R = P; }
pattern(R) ::= pattern(A) AS applied_pattern(B). { R = Syntax_make_AndPattern(from(p, start_of(A)), A, B); }
pattern(R) ::= pattern(A) BAR pattern(B). { R = Syntax_make_OrPattern(from(p, start_of(A)), A, B); }
pattern(R) ::= pattern(A) AMPERSAND pattern(B). { R = Syntax_make_AndPattern(from(p, start_of(A)), A, B); }
pattern(R) ::= pattern(A) CONS pattern(B). { R = cons_pattern(p, A, B); }
pattern(R) ::= pattern_parts(L). [WHOLE_TUPLE] { R = tuple_pattern(p, L); }
pattern_parts(R) ::= pattern(A) COMMA pattern(B). { R = append(p, single(p, A), B); }
pattern_parts(R) ::= pattern_parts(L) COMMA pattern(P). { R = append(p, L, P); }

inner_pattern(R) ::= parameter_pattern(P). { R = P; }
inner_pattern(R) ::= inner_pattern(A) AS applied_pattern(B). { R = Syntax_make_AndPattern(from(p, start_of(A)), A, B); }
inner_pattern(R) ::= inner_pattern(A) BAR inner_pattern(B). { R = Syntax_make_OrPattern(from(p, start_of(A)), A, B); }
inner_pattern(R) ::= inner_pattern(A) AMPERSAND inner_pattern(B). {
  R = Syntax_make_AndPattern(from(p, start_of(A)), A, B);
}
inner_pattern(R) ::= inner_pattern(A) CONS inner_pattern(B). { R = cons_pattern(p, A, B); }
inner_pattern(R) ::= inner_pattern(P) COLON constrained(T). {
  R = Syntax_make_TypedPattern(from(p, start_of(P)), P, T);
}
inner_pattern(R) ::= inner_parts(L). [WHOLE_TUPLE] { R = tuple_pattern(p, L); }
inner_parts(R) ::= inner_pattern(A) COMMA inner_pattern(B). { R = append(p, single(p, A), B); }
inner_parts(R) ::= inner_parts(L) COMMA inner_pattern(P). { R = append(p, L, P); }

%type parameter_pattern {Syntax_Pat}
parameter_pattern(R) ::= applied_pattern(P). { R = P; }
parameter_pattern(R) ::= attributes(A) parameter_pattern(P). { R = Syntax_make_Attributed(from(p, start_of(P)), A, P); }
parameter_pattern(R) ::= QUESTION(K) simple_pattern(P). {
  Syntax_Attribute optional = Syntax_make_Attribute(from(p, K->position), text_of(p, "optional"), NONE);
  R = Syntax_make_Attributed(p->builder, single(p, optional), P);
}

applied_pattern(R) ::= simple_pattern(P). { R = P; }
applied_pattern(R) ::= name_in_pattern(N) simple_patterns(L). {
  R = Syntax_make_NamePattern(from(p, N.start), N.path, NONE, L);
}
applied_pattern(R) ::= name_in_pattern(N) TYPE_OPEN parameter_list(T) constraints(C) TYPE_CLOSE optional_patterns(L). {
  List parameters = with_requirements(p, T, C);
  R = Syntax_make_NamePattern(from(p, N.start), N.path, parameters, L);
}
name_in_pattern(R) ::= placed_path(N). { R = N; }
name_in_pattern(R) ::= UNDERSCORE(K) DOT NAME(N). {
  R = (PlacedPath){append(p, single(p, K->text), N->text), K->position};
}
optional_patterns(R) ::= . { R = NONE; }
optional_patterns(R) ::= simple_patterns(L). { R = L; }
simple_patterns(R) ::= simple_pattern(P). { R = single(p, P); }
simple_patterns(R) ::= simple_patterns(L) simple_pattern(P). { R = append(p, L, P); }

simple_pattern(R) ::= UNDERSCORE(K). { R = Syntax_make_Wildcard(from(p, K->position)); }
simple_pattern(R) ::= name_in_pattern(N). { R = Syntax_make_NamePattern(from(p, N.start), N.path, NONE, NONE); }
simple_pattern(R) ::= signed_constant(C) measure(M). { R = Syntax_make_LiteralPattern(from(p, start_of(C)), C, M); }
simple_pattern(R) ::= OPEN_PAREN(K) CLOSE_PAREN. { R = Syntax_make_TuplePattern(from(p, K->position), NONE); }
simple_pattern(R) ::= OPEN_PAREN inner_pattern(P) CLOSE_PAREN. { R = P; }
simple_pattern(R) ::= OPEN_PAREN(K) named_fields(L) CLOSE_PAREN. {
  R = Syntax_make_NamedFields(from(p, K->position), L);
}
simple_pattern(R) ::= STRUCT(K) OPEN_PAREN inner_parts(L) CLOSE_PAREN. {
  R = Syntax_make_StructPattern(from(p, K->position), L);
}
simple_pattern(R) ::= OPEN_BRACKET(K) item_patterns(L) CLOSE_BRACKET. {
  R = Syntax_make_ListPattern(from(p, K->position), false, L);
}
simple_pattern(R) ::= OPEN_ARRAY(K) item_patterns(L) CLOSE_ARRAY. {
  R = Syntax_make_ListPattern(from(p, K->position), true, L);
}
simple_pattern(R) ::= OPEN_RECORD(K) BEGIN field_patterns(L) terminator END CLOSE_BRACE. {
  R = Syntax_make_RecordPattern(from(p, K->position), L);
}
named_fields(R) ::= field_pattern(F). { R = single(p, F); }
named_fields(R) ::= named_fields(L) SEMICOLON field_pattern(F). { R = append(p, L, F); }
item_patterns(R) ::= . { R = NONE; }
item_patterns(R) ::= BEGIN some_item_patterns(L) terminator END. { R = L; }
some_item_patterns(R) ::= inner_pattern(P). { R = single(p, P); }
some_item_patterns(R) ::= some_item_patterns(L) separator inner_pattern(P). { R = append(p, L, P); }
field_patterns(R) ::= field_pattern(F). { R = single(p, F); }
field_patterns(R) ::= field_patterns(L) separator field_pattern(F). { R = append(p, L, F); }
field_pattern(R) ::= placed_path(N) EQUAL inner_pattern(P). {
  R = Syntax_make_FieldPattern(from(p, N.start), N.path, P);
}

// ---- Expressions

%type expr {Syntax_Term}
%type value {Syntax_Term}
%type range {Syntax_Term}
%type operation {Syntax_Term}
%type unary {Syntax_Term}
%type control {Syntax_Term}
%type otherwise {Syntax_Term}
%type loop_body {Syntax_Term}
%type source {Syntax_Term}
%type application {Syntax_Term}
%type argument {Syntax_Term}
%type postfix {Syntax_Term}
%type simple {Syntax_Term}
%type index {Syntax_Term}
%type guard {Syntax_Term}
%type rule {Syntax_Rule}
%type initialiser {Syntax_Initialiser}

expr(R) ::= parts(L). {
  R = L->count == 1 ? L->items[0].pointer : Syntax_make_Tupled(from(p, start_of(L->items[0].pointer)), L);
}
expr(R) ::= postfix(A) ASSIGN value(B). { R = Syntax_make_Assignment(from(p, start_of(A)), A, B); }
expr(R) ::= operation(A) SET_REF(O) value(B). { R = infix_term(p, A, O, B); }
expr(R) ::= KEYWORD(K) value(E). { R = keyword_term(p, K->text->text, K->position, E); }
value(R) ::= expr(E). { R = E; }
value(R) ::= indented(E). { R = E; }
parts(R) ::= operation(E). { R = single(p, E); }
parts(R) ::= parts(L) COMMA operation(E). { R = append(p, L, E); }

range(R) ::= operation(A) DOTS operation(B). { R = Syntax_make_Range(from(p, start_of(A)), A, NULL, B); }
range(R) ::= operation(A) DOTS operation(S) DOTS operation(B). { R = Syntax_make_Range(from(p, start_of(A)), A, S, B); }

operation(R) ::= unary(E). { R = E; }
operation(R) ::= operation(A) OR_ELSE(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) AND_ALSO(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) COMPARISON|EQUAL(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) APPEND|HAT(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) CONS(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) ADDITIVE|PLUS|MINUS(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) MULTIPLICATIVE|STAR|SLASH(O) operation(B). { R = infix_term(p, A, O, B); }
operation(R) ::= operation(A) COERCE named_type(T). { R = Syntax_make_Typed(from(p, start_of(A)), A, T); }
operation(R) ::= operation(A) POWER(O) operation(B). { R = infix_term(p, A, O, B); }

unary(R) ::= application(E). { R = E; }
unary(R) ::= control(E). { R = E; }
unary(R) ::= MINUS|PLUS|SIGN(O) unary(E). { R = prefix_term(p, O, E); }

// Each of these ends in a block, so it can be an operand.
control(R) ::= FUN(K) simple_patterns(P) ARROW block(B). { R = Syntax_make_Abstraction(from(p, K->position), P, B); }
control(R) ::= FUNCTION(K) rules(L). { R = function_term(p, K, L); }
control(R) ::= MATCH(K) value(E) WITH rules(L). { R = match_term(p, K, E, L); }
control(R) ::= IF(K) value(C) THEN block(A) otherwise(B). {
  R = Syntax_make_Conditional(from(p, K->position), C, A, B);
}
control(R) ::= WHILE(K) value(C) loop_body(B). { R = while_term(p, K, C, B); }
control(R) ::= FOR(K) pattern(P) IN source(S) loop_body(B). { R = Syntax_make_ForIn(from(p, K->position), P, S, B); }
control(R) ::= FOR(K) pattern(P) IN source(S) ARROW block(B). {
  Syntax_Term yield = keyword_term(p, "yield", start_of(B), B);
  R = Syntax_make_ForIn(from(p, K->position), P, S, yield);
}
control(R) ::= FOR pattern(P) EQUAL expr(A) TO|DOWNTO(D) expr(B) loop_body(L). { R = counted_loop(p, P, A, D, B, L); }
control(R) ::= OPERAND_BEGIN statements(L) terminator END. { R = block_term(p, L); }
control(R) ::= ASSERT(K) unary(E). { R = assertion(p, K, E); }
control(R) ::= NEW unary(E). { R = E; }
control(R) ::= LAZY(K) unary(E). { R = Syntax_make_Lazily(from(p, K->position), E); }
control(R) ::= LAZY(K) indented(E). { R = Syntax_make_Lazily(from(p, K->position), E); }
source(R) ::= expr(E). { R = E; }
source(R) ::= range(E). { R = E; }
loop_body(R) ::= DO block(B). { R = B; }
loop_body(R) ::= DO block(B) DONE. { R = B; }
otherwise(R) ::= . { R = NULL; }
otherwise(R) ::= ELSE block(B). { R = B; }
otherwise(R) ::= ELIF(K) value(C) THEN block(A) otherwise(B). {
  R = Syntax_make_Conditional(from(p, K->position), C, A, B);
}

rules(R) ::= rule(C). { R = single(p, C); }
rules(R) ::= BAR rule(C). { R = single(p, C); }
rules(R) ::= rules(L) BAR rule(C). { R = append(p, L, C); }
rule(R) ::= pattern(P) guard(G) ARROW block(B). { R = Syntax_make_Rule(from(p, start_of(P)), P, G, B); }
guard(R) ::= . { R = NULL; }
guard(R) ::= WHEN expr(E). { R = E; }

application(R) ::= argument(E). { R = E; }
application(R) ::= application(F) argument(A). { R = Syntax_make_Application(from(p, start_of(F)), F, A); }
application(R) ::= application(F) SIGN(O) argument(A). {
  Syntax_Term operand = prefix_term(p, O, A);
  R = Syntax_make_Application(from(p, start_of(F)), F, operand);
}
argument(R) ::= postfix(E). { R = argument_term(p, E); }
argument(R) ::= PREFIX(O) argument(E). { R = prefix_term(p, O, E); }

postfix(R) ::= simple(E). { R = E; }
postfix(R) ::= NAME(N). { R = name_term(p, N); }
postfix(R) ::= postfix(E) DOT NAME(N). {
  R = Syntax_make_Dot(from(p, pg_position_join(start_of(E), N->position)), E, N->text);
}
postfix(R) ::= UNDERSCORE|TYPE_VARIABLE(K) DOT NAME(N). {
  Syntax_Term owner = name_term(p, K);
  R = Syntax_make_Dot(at(p, pg_position_join(K->position, N->position)), owner, N->text);
}
postfix(R) ::= callable(E) type_arguments(L). { R = Syntax_make_Instantiate(from(p, start_of(E)), E, L); }
postfix(R) ::= postfix(E) INDEX_BRACKET indices(L) CLOSE_BRACKET. {
  R = Syntax_make_Subscript(from(p, start_of(E)), E, L);
}
postfix(R) ::= postfix(F) CALL_PAREN(K) enclosed(A). {
  Syntax_Term argument = A ? A : unit_term(p, K->position);
  R = Syntax_make_Application(from(p, start_of(F)), F, argument);
}
%type callable {Syntax_Term}
callable(R) ::= NAME(N). { R = name_term(p, N); }
callable(R) ::= postfix(E) DOT NAME(N). { R = Syntax_make_Dot(from(p, start_of(E)), E, N->text); }

indices(R) ::= index(E). { R = single(p, E); }
indices(R) ::= indices(L) COMMA index(E). { R = append(p, L, E); }
index(R) ::= operation(E). { R = E; }
index(R) ::= range(E). { R = E; }
index(R) ::= operation(A) DOTS. { R = Syntax_make_Range(from(p, start_of(A)), A, NULL, NULL); }
index(R) ::= DOTS(K) operation(B). { R = Syntax_make_Range(from(p, K->position), NULL, NULL, B); }
index(R) ::= STAR(K). { R = Syntax_make_Range(from(p, K->position), NULL, NULL, NULL); }

// What follows an opening parenthesis; NULL for nothing.
%type enclosed {Syntax_Term}
enclosed(R) ::= CLOSE_PAREN. { R = NULL; }
enclosed(R) ::= block(B) CLOSE_PAREN. { R = B; }
statement(R) ::= expr(E) COLON type(T). {
  R = Syntax_make_Evaluate(from(p, start_of(E)), Syntax_make_Typed(from(p, start_of(E)), E, T));
}

simple(R) ::= constant(C) measure(M). { R = Syntax_make_Literal(from(p, start_of(C)), C, M); }
simple(R) ::= OPEN_PAREN(K) enclosed(E). { R = E ? E : unit_term(p, K->position); }
simple(R) ::= OPEN_BRACKET(K) items(L) CLOSE_BRACKET. { R = Syntax_make_Listed(from(p, K->position), false, L); }
simple(R) ::= OPEN_ARRAY(K) items(L) CLOSE_ARRAY. { R = Syntax_make_Listed(from(p, K->position), true, L); }
simple(R) ::= OPEN_BRACE(K) statement_block(L) CLOSE_BRACE. { R = Syntax_make_Braces(from(p, K->position), L); }
simple(R) ::= OPEN_RECORD(K) initialiser_block(L) CLOSE_BRACE. {
  R = Syntax_make_Record(from(p, K->position), NULL, L);
}
simple(R) ::= OPEN_COPY(K) application(E) WITH initialiser_block(L) CLOSE_BRACE. {
  R = Syntax_make_Record(from(p, K->position), E, L);
}
simple(R) ::= anonymous_open(K) initialiser_block(L) CLOSE_ANONYMOUS. {
  R = Syntax_make_Anonymous(from(p, K->position), NULL, L);
}
simple(R) ::= OPEN_ANONYMOUS_COPY(K) application(E) WITH initialiser_block(L) CLOSE_ANONYMOUS. {
  R = Syntax_make_Anonymous(from(p, K->position), E, L);
}
simple(R) ::= STRUCT(K) OPEN_PAREN parts(L) CLOSE_PAREN. { R = Syntax_make_StructTuple(from(p, K->position), L); }
simple(R) ::= OPEN_MEMBER_CALL(K) member_signature(M) expr(E) CLOSE_PAREN. {
  R = Syntax_make_MemberCall(from(p, K->position), M, E);
}
simple(R) ::= BYTES(S). { R = bytes_term(p, S); }
simple(R) ::= pieces(L) STRING_END(S). {
  List pieces = append(p, L, Syntax_make_Verbatim(from(p, S->position), S->text));
  R = Syntax_make_Interpolated(from(p, start_of(pieces->items[0].pointer)), pieces);
}
simple(R) ::= STRING_END(S). {
  R = Syntax_make_Interpolated(from(p, S->position), single(p, Syntax_make_Verbatim(from(p, S->position), S->text)));
}
items(R) ::= . { R = NONE; }
items(R) ::= statement_block(L). { R = L; }

initialiser_block(R) ::= BEGIN initialisers(L) terminator END. { R = L; }
initialisers(R) ::= initialiser(F). { R = single(p, F); }
initialisers(R) ::= initialisers(L) separator initialiser(F). { R = append(p, L, F); }
initialiser(R) ::= placed_path(N) EQUAL value(E). { R = Syntax_make_Initialiser(from(p, N.start), N.path, E); }

// A hole's end goes straight on into the string, so these cannot be taken for another argument.
pieces(R) ::= hole(L). { R = L; }
pieces(R) ::= pieces(L) hole(H). { R = concatenate(p, L, H); }
hole(R) ::= STRING_PART(S) block(E) HOLE_END(F). {
  R = single(p, Syntax_make_Verbatim(from(p, S->position), S->text));
  R = append(p, R, Syntax_make_Embedded(from(p, start_of(E)), E, F->text));
}
