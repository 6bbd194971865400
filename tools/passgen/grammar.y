// The grammar of .def files. docs/def-reference.md describes it.
%name DefParse
%token_prefix TK_
%token_type {Token}
%extra_argument {Parser *parser}
%stack_size 2000

%include {
#include "parse.h"

static Name name_of(Token token) { return (Name){token.text, token.position}; }

// An end counts as an effect, so that no rule can drop or copy an operand that may hold one.
static void make_end(Production *production, Token pairing, bool opens) {
  production->pairing = pairing.text;
  production->opens = opens;
  production->has_effect = true;
}

static Names with_name(Names names, Token token) {
  PUSH(names, NEW(Name, token.text, token.position));
  return names;
}

static Term *term_of(TermKind kind, Token token, Term *first, Term *second, Term *third) {
  Term *term = new_term(kind, token.position, first, second, third);
  term->name = token.text;
  return term;
}

static Term *infix(TermKind kind, Term *left, Token symbol, Term *right) {
  Term *term = new_term(kind, left->position, left, right, NULL);
  term->name = symbol.text;
  return term;
}

static Term *bracketed(TermKind kind, Token first, Terms operands, Token last) {
  PgPosition position = pg_position_join(first.position, last.position);
  return NEW(Term, .kind = kind, .position = position, .name = first.text, .operands = operands);
}

static Terms prepend(Term *first, Terms rest) {
  Terms terms = {0};
  PUSH(terms, first);
  FOR_EACH(term, rest) { PUSH(terms, term); }
  return terms;
}

static TypeSyntax *type_syntax(MetaKind kind, Name name, TypeSyntax *first, TypeSyntax *second) {
  TypeSyntax *syntax = NEW(TypeSyntax, .kind = kind, .name = name);
  if (first) { PUSH(syntax->parts, first); }
  if (second) { PUSH(syntax->parts, second); }
  return syntax;
}

static void add_variable(Parser *parser, TypeSyntax *syntax, Token name, Term *initial, bool is_context) {
  Local local = {.name = name.text, .is_mutable = true, .is_context = is_context, .is_state = true};
  PUSH(parser->pass->variables, NEW(Variable, name_of(name), syntax, initial, local));
}

static void check_version(Token version) {
  if (!same(version.text, "1")) {
    fail(version.position, "this passgen reads version 1 of the .def syntax, not %s", version.text);
  }
}
}

%syntax_error {
  bool fits[YYNTOKEN];
  for (int kind = 0; kind < YYNTOKEN; kind++) {
    fits[kind] = yy_find_shift_action((YYCODETYPE)kind, yypParser->yytos->stateno) != YY_ERROR_ACTION;
  }
  reject_token(parser->token, fits);
}
%stack_overflow { fail(parser->token.position, "this nests too deeply"); }

// These are keywords only where a keyword fits.
%fallback NAME AFTER ANNOTATION BEFORE CARRIES COMMUTES CONSUMES CONTEXT DATA DEFAULT DEFINES EACH
  EFFECT ESTABLISHES EXPORTED EXTENDS FIX FUEL INCLUDE INVALIDATES LANGUAGE LATER LINEAR MAYBE MEANS
  OF ON OPTIONAL OVERFLOWS PASS PASSGEN PIPELINE ROOT SEQUENTIAL SOURCE STATE STOPS TOP_DOWN TRUSTED
  LEMMA UNPROVED VALIDATES HANDLES RESTARTS SCOPED OPENS CLOSES.

%right THEN ELSE DO IN.
%right ASSIGN.
%left OR.
%left AND.
%nonassoc IS EQUAL NOT_EQUAL LESS GREATER ORDER.
%right OTHERWISE.
%right AT.
%left BAR.
%left BIT_XOR.
%left BIT_AND.
%left SHIFT.
%left PLUS MINUS.
%left STAR DIVIDE.
%right NOT TILDE.
%left DOT OPEN_BRACKET.

start ::= START_MAIN version declarations.
start ::= START_MAIN declarations.
start ::= START_FILE version declarations.
start ::= START_FILE declarations.
start ::= START_PART members.
start ::= START_EXPRESSION expr(E). { parser->result = E; }

version ::= PASSGEN INTEGER(V) SEMICOLON. { check_version(V); }

declarations ::= .
declarations ::= declarations declaration.

declaration ::= INCLUDE STRING(P) SEMICOLON. { include_file(parser, P); }

%type names {Names}
names(R) ::= word(N). { R = with_name((Names){0}, N); }
names(R) ::= names(L) COMMA word(N). { R = with_name(L, N); }
word(R) ::= NAME(N). { R = N; }
word(R) ::= CAPITALISED(N). { R = N; }

// ---- Annotations

declaration ::= ANNOTATION NAME(N) COLON type(T) OF NAME(V) ON names(C) default_value(D) SEMICOLON. {
  PUSH(parser->model->annotations, NEW(Annotation, .name = name_of(N), .syntax = T, .travel = name_of(V), .carriers = C, .default_value = D));
}
%type default_value {Term *}
default_value(R) ::= . { R = NULL; }
default_value(R) ::= DEFAULT expr(E). { R = E; }

// ---- Languages

declaration ::= language_head parent OPEN_BRACE language_items CLOSE_BRACE.
language_head ::= LANGUAGE CAPITALISED(N). {
  parser->language = NEW(Language, .name = name_of(N));
  PUSH(parser->model->languages, parser->language);
}
parent ::= .
parent ::= EXTENDS CAPITALISED(N). { parser->language->parent_name = name_of(N); }

language_items ::= .
language_items ::= language_items language_item.
language_item ::= CARRIES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->language->carried, name); } }
language_item ::= MINUS CARRIES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->language->dropped, name); } }
language_item ::= ROOT CAPITALISED(N) SEMICOLON. { parser->language->root_name = name_of(N); }
language_item ::= MINUS names(L) SEMICOLON. {
  FOR_EACH(name, L) { PUSH(parser->language->declared, NEW(Category, .name = *name, .is_removal = true)); }
}
language_item ::= category. { PUSH(parser->language->declared, parser->category); }

category ::= category_head OPEN_BRACE productions CLOSE_BRACE.
category_head ::= CAPITALISED(N). { parser->category = NEW(Category, .name = name_of(N)); }

productions ::= .
productions ::= productions production_head production_fields conclusion traits SEMICOLON.
productions ::= productions MINUS names(L) SEMICOLON. {
  FOR_EACH(name, L) { PUSH(parser->category->declared, NEW(Production, .name = *name, .is_removal = true)); }
}
production_head ::= CAPITALISED(N). {
  parser->production = NEW(Production, .name = name_of(N));
  PUSH(parser->category->declared, parser->production);
}
production_fields ::= .
production_fields ::= OPEN_PAREN fields CLOSE_PAREN.
conclusion ::= .
conclusion ::= COLON expr(E). { parser->production->result = E; }

traits ::= .
traits ::= traits WHERE expr(E). { PUSH(parser->production->premises, E); }
traits ::= traits MEANS expr(E). { parser->production->means = E; }
traits ::= traits STOPS(S) expr(E). {
  Term *earlier = parser->production->stops;
  parser->production->stops = earlier ? infix(TERM_BINARY, earlier, (Token){"||", S.position}, E) : E;
}
traits ::= traits OVERFLOWS. { parser->production->overflows = true; }
traits ::= traits EFFECT. { parser->production->has_effect = true; }
traits ::= traits COMMUTES. { parser->production->commutes = true; }
traits ::= traits OPENS NAME(N). { make_end(parser->production, N, true); }
traits ::= traits CLOSES NAME(N). { make_end(parser->production, N, false); }

fields ::= field.
fields ::= fields COMMA field.
field ::= field_head typing field_traits.
field_head ::= type(T) NAME(N). {
  parser->field = NEW(Field, .name = name_of(N), .syntax = T);
  PUSH(parser->production->fields, parser->field);
}
typing ::= .
typing ::= COLON expr(E). { parser->field->typing = E; }
typing ::= COLON EACH expr(E). { parser->field->typing = E; parser->field->types_each = true; }

field_traits ::= .
field_traits ::= field_traits IN NAME(N). { parser->field->scope = with_name(parser->field->scope, N); }
field_traits ::= field_traits IN OPEN_PAREN names(L) CLOSE_PAREN. { FOR_EACH(name, L) { PUSH(parser->field->scope, name); } }
field_traits ::= field_traits DEFINES NAME(N). { parser->field->defines = name_of(N); }
field_traits ::= field_traits HANDLES NAME(N). { parser->field->handles = name_of(N); }
field_traits ::= field_traits RESTARTS NAME(N). { parser->field->handles = name_of(N); parser->field->restarts = true; }
field_traits ::= field_traits MAYBE. { parser->field->shape.evaluation = PG_MAYBE; }
field_traits ::= field_traits LATER. { parser->field->shape.evaluation = PG_LATER; }
field_traits ::= field_traits LINEAR. { parser->field->shape.is_linear = true; }
field_traits ::= field_traits SEQUENTIAL. { parser->field->shape.is_sequential = true; }
field_traits ::= field_traits EXPORTED. { parser->field->shape.is_exported = true; }

// ---- Types of terms

%type type {TypeSyntax *}
%type tuple_type {TypeSyntax *}
type(R) ::= word(N). { R = type_syntax(META_NODE, name_of(N), NULL, NULL); }
type(R) ::= word(N) PRIME. { R = type_syntax(META_NODE, name_of(N), NULL, NULL); R->is_primed = true; }
type(R) ::= CAPITALISED(L) DOT word(N). { R = type_syntax(META_NODE, name_of(N), NULL, NULL); R->language = L.text; }
type(R) ::= type(T) STAR. { R = type_syntax(META_LIST, T->name, T, NULL); }
type(R) ::= type(T) QUESTION. { R = type_syntax(META_OPTIONAL, T->name, T, NULL); }
type(R) ::= NAME(N) LESS type(K) COMMA type(V) GREATER. {
  if (!same(N.text, "map") && !same(N.text, "table")) {
    fail(N.position, "only `map` and `table` take type arguments");
  }
  R = type_syntax(same(N.text, "map") ? META_MAP : META_TABLE, name_of(N), K, V);
}
type(R) ::= OPEN_PAREN tuple_type(T) CLOSE_PAREN. { R = T; }
tuple_type(R) ::= type(A) COMMA type(B). { R = type_syntax(META_TUPLE, A->name, A, B); }
tuple_type(R) ::= tuple_type(T) COMMA type(B). { R = T; PUSH(R->parts, B); }

// ---- Passes

declaration ::= SOURCE NAME(N) COLON CAPITALISED(T) SEMICOLON. {
  PUSH(parser->model->passes, NEW(Pass, .name = name_of(N), .to_name = name_of(T)));
}
declaration ::= pass_head OPEN_BRACE members CLOSE_BRACE. { parser->pass = NULL; }
pass_head ::= PASS NAME(N) COLON CAPITALISED(F) ARROW CAPITALISED(T). {
  parser->pass = NEW(Pass, .name = name_of(N), .from_name = name_of(F), .to_name = name_of(T));
  parser->part = NEW(Part, .file = parser->file);
  PUSH(parser->pass->parts, parser->part);
  PUSH(parser->model->passes, parser->pass);
}

members ::= .
members ::= members member.
member ::= INCLUDE STRING(P) SEMICOLON. { include_file(parser, P); }
member ::= OPTIONAL SEMICOLON. { parser->pass->is_optional = true; }
member ::= TOP_DOWN SEMICOLON. { parser->pass->is_top_down = true; }
member ::= ESTABLISHES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->pass->establishes, name); } }
member ::= CONSUMES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->pass->consumes, name); } }
member ::= INVALIDATES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->pass->invalidates, name); } }
member ::= VALIDATES names(L) SEMICOLON. { FOR_EACH(name, L) { PUSH(parser->pass->validates, name); } }
member ::= AFTER NAME(N) STRING(S) SEMICOLON. { PUSH(parser->pass->orderings, NEW(Ordering, name_of(N), true, plain_string(parser, S))); }
member ::= BEFORE NAME(N) STRING(S) SEMICOLON. { PUSH(parser->pass->orderings, NEW(Ordering, name_of(N), false, plain_string(parser, S))); }
member ::= STATE type(T) NAME(N) ASSIGN expr(E) SEMICOLON. { add_variable(parser, T, N, E, false); }
member ::= SCOPED CONTEXT type(T) NAME(N) ASSIGN expr(E) SEMICOLON. {
  add_variable(parser, T, N, E, true);
  parser->pass->variables.items[parser->pass->variables.count - 1]->local.is_scoped = true;
}
member ::= CONTEXT type(T) NAME(N) ASSIGN expr(E) SEMICOLON. { add_variable(parser, T, N, E, true); }
member ::= DATA category. { PUSH(parser->pass->data, parser->category); }
member ::= C_STATEMENTS(C) SEMICOLON. { PUSH(parser->part->c_blocks, c_term(parser, TERM_C_STATEMENTS, C)); }
member ::= clause(C). { PUSH(parser->pass->rules, NEW(Rule, .clause = C, .pass = parser->pass)); }
member ::= LEMMA NAME(N) OPEN_PAREN parameters(P) CLOSE_PAREN ASSIGN expr(E) SEMICOLON. {
  TypeSyntax *truth = type_syntax(META_NODE, (Name){"bool", N.position}, NULL, NULL);
  PUSH(parser->pass->functions, NEW(Function, name_of(N), P, truth, E, parser->pass, .is_lemma = true));
}
member ::= signature(F) ASSIGN expr(E) SEMICOLON. { F->body = E; }
member ::= signature(F) OPEN_BRACE clauses(C) CLOSE_BRACE. {
  Term *subject = new_term(TERM_TUPLE, F->name.position, NULL, NULL, NULL);
  FOR_EACH(parameter, F->parameters) {
    PUSH(subject->operands, term_of(TERM_NAME, (Token){parameter->name.text, parameter->name.position}, NULL, NULL, NULL));
  }
  if (subject->operands.count == 0) {
    fail(F->name.position, "%s has no parameter for its clauses to match; write `= …;`", F->name.text);
  }
  F->body = NEW(Term, .kind = TERM_MATCH, .position = F->name.position, .clauses = C);
  PUSH(F->body->operands, subject->operands.count == 1 ? operand(subject, 0) : subject);
}

%type signature {Function *}
%type result_type {TypeSyntax *}
%type parameters {Fields}
%type some_parameters {Fields}
signature(R) ::= FN NAME(N) OPEN_PAREN parameters(P) CLOSE_PAREN result_type(T). {
  R = NEW(Function, .name = name_of(N), .parameters = P, .result_syntax = T, .pass = parser->pass);
  PUSH(parser->pass->functions, R);
}
result_type(R) ::= . { R = NULL; }
result_type(R) ::= ARROW type(T). { R = T; }
parameters(R) ::= . { R = (Fields){0}; }
parameters(R) ::= some_parameters(P). { R = P; }
some_parameters(R) ::= type(T) NAME(N). { R = (Fields){0}; PUSH(R, NEW(Field, .name = name_of(N), .syntax = T)); }
some_parameters(R) ::= some_parameters(P) COMMA type(T) NAME(N). { R = P; PUSH(R, NEW(Field, .name = name_of(N), .syntax = T)); }

%type clauses {Clauses}
%type clause {Clause *}
%type guard {Term *}
%type excuse {const char *}
clauses(R) ::= clause(C). { R = (Clauses){0}; PUSH(R, C); }
clauses(R) ::= clauses(L) clause(C). { R = L; PUSH(R, C); }
clause(R) ::= expr(P) guard(G) BECOMES expr(B) guard(H) excuse(X) SEMICOLON. {
  if (G && H) {
    fail(H->position, "a clause has one guard; join the two with &&");
  }
  R = NEW(Clause, P, G ? G : H, B, X, P->position);
}
guard(R) ::= . { R = NULL; }
guard(R) ::= WHEN expr(E). { R = E; }
excuse(R) ::= . { R = NULL; }
excuse(R) ::= UNPROVED STRING(S). { R = plain_string(parser, S); }

// ---- Pipelines

%type steps {Steps}
%type step {Step *}
declaration ::= PIPELINE NAME(N) OPEN_BRACE steps(S) CLOSE_BRACE. {
  PUSH(parser->model->pipelines, NEW(Pipeline, .name = name_of(N), .declared = S));
}
steps(R) ::= . { R = (Steps){0}; }
steps(R) ::= steps(L) step(S). { R = L; PUSH(R, S); }
step(R) ::= NAME(N) SEMICOLON. { R = NEW(Step, .kind = STEP_NAMED, .name = name_of(N)); }
step(R) ::= TRUSTED NAME(N) STRING(S) SEMICOLON. {
  R = NEW(Step, .kind = STEP_TRUSTED, .name = name_of(N), .description = plain_string(parser, S));
}
step(R) ::= FIX(F) fuel(N) OPEN_BRACE steps(S) CLOSE_BRACE. {
  R = NEW(Step, .kind = STEP_FIX, .name = name_of(F), .fuel = N);
  FOR_EACH(step, S) { PUSH(R->group, step); }
}
step(R) ::= WHEN NAME(N) OPEN_BRACE steps(S) CLOSE_BRACE. {
  R = NEW(Step, .kind = STEP_NAMED, .name = name_of(N));
  FOR_EACH(step, S) { PUSH(R->group, step); }
}
%type fuel {int}
fuel(R) ::= . { R = 0; }
fuel(R) ::= FUEL INTEGER(N). {
  int64_t rounds = number_term(N)->integer;
  if (rounds < 1 || rounds > INT32_MAX) {
    fail(N.position, "fuel is a number of rounds, from 1 to %d", INT32_MAX);
  }
  R = (int)rounds;
}

// ---- Expressions, which also spell patterns

%type expr {Term *}
%type item {Term *}
%type head {Term *}
%type generator {Term *}
%type statement {Term *}
%type settings {Term *}
%type items {Terms}
%type some_items {Terms}
%type qualifiers {Terms}
%type statements {Terms}
%type declared_type {TypeSyntax *}

expr(R) ::= INTEGER|REAL(N). { R = number_term(N); }
expr(R) ::= STRING(S). { R = string_term(parser, S); }
expr(R) ::= TRUE|FALSE(B). { R = term_of(TERM_BOOL, B, NULL, NULL, NULL); R->integer = same(B.text, "true"); }
expr(R) ::= NONE(N). { R = term_of(TERM_NONE, N, NULL, NULL, NULL); }
expr(R) ::= UNDERSCORE(U). { R = term_of(TERM_WILDCARD, U, NULL, NULL, NULL); }
expr(R) ::= NAME(N). { R = term_of(TERM_NAME, N, NULL, NULL, NULL); }
expr(R) ::= CAPITALISED(N). { R = term_of(TERM_CONSTRUCT, N, NULL, NULL, NULL); }
expr(R) ::= NAME(N) OPEN_PAREN items(L) CLOSE_PAREN(C). { R = bracketed(TERM_CALL, N, L, C); }
expr(R) ::= CAPITALISED(N) OPEN_PAREN items(L) CLOSE_PAREN(C). { R = bracketed(TERM_CONSTRUCT, N, L, C); }
expr(R) ::= OPEN_PAREN(O) some_items(L) CLOSE_PAREN(C). { R = L.count == 1 ? L.items[0] : bracketed(TERM_TUPLE, O, L, C); }
expr(R) ::= OPEN_BRACKET(O) items(L) CLOSE_BRACKET(C). { R = bracketed(TERM_LIST, O, L, C); }
expr(R) ::= OPEN_BRACKET(O) head(E) qualifiers(Q) CLOSE_BRACKET(C). { R = bracketed(TERM_COMPREHENSION, O, prepend(E, Q), C); }
expr(R) ::= C_EXPRESSION(C). { R = c_term(parser, TERM_C_EXPRESSION, C); }
expr(R) ::= C_STATEMENTS(C). { R = c_term(parser, TERM_C_STATEMENTS, C); }
expr(R) ::= ANTIQUOTE(C). { R = term_of(TERM_ANTIQUOTE, C, NULL, NULL, NULL); }

items(R) ::= . { R = (Terms){0}; }
items(R) ::= some_items(L). { R = L; }
items(R) ::= some_items(L) COMMA. { R = L; }
some_items(R) ::= item(E). { R = prepend(E, (Terms){0}); }
some_items(R) ::= some_items(L) COMMA item(E). { R = L; PUSH(R, E); }
head(R) ::= expr(E). { R = E; }
head(R) ::= ELLIPSIS(D) expr(E). { R = term_of(TERM_SPREAD, D, E, NULL, NULL); }
item(R) ::= head(E). { R = E; }
item(R) ::= ELLIPSIS(D). { R = term_of(TERM_SPREAD, D, term_of(TERM_WILDCARD, D, NULL, NULL, NULL), NULL, NULL); }

generator(R) ::= FOR(F) expr(P) IN expr(L). { R = term_of(TERM_GENERATOR, F, P, L, NULL); }
qualifiers(R) ::= generator(G). { R = prepend(G, (Terms){0}); }
qualifiers(R) ::= qualifiers(L) generator(G). { R = L; PUSH(R, G); }
qualifiers(R) ::= qualifiers(L) IF expr(C). { R = L; PUSH(R, C); }

expr(R) ::= expr(E) DOT NAME(N). { R = infix(TERM_FIELD, E, N, NULL); R->position = pg_position_join(E->position, N.position); }
expr(R) ::= expr(E) OPEN_BRACKET(O) expr(I) CLOSE_BRACKET(C). { R = infix(TERM_INDEX, E, O, I); R->position = pg_position_join(E->position, C.position); }
expr(R) ::= NOT|MINUS(O) expr(E). [NOT] { R = term_of(TERM_UNARY, O, E, NULL, NULL); }
expr(R) ::= TILDE(O) expr(E). { R = term_of(TERM_THROUGH, O, E, NULL, NULL); }
expr(R) ::= EQUAL(O) expr(E). [NOT] { R = term_of(TERM_SAME, O, E, NULL, NULL); }
expr(R) ::= expr(A) STAR|DIVIDE(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) PLUS|MINUS(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) SHIFT(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) BIT_AND(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) BIT_XOR(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) BAR(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) AT(O) expr(B). { R = infix(TERM_ALIAS, A, O, B); }
expr(R) ::= expr(A) OTHERWISE(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) EQUAL|NOT_EQUAL|LESS|GREATER|ORDER(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) IS(O) expr(B). { R = infix(TERM_IS, A, O, B); }
expr(R) ::= expr(A) AND(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) OR(O) expr(B). { R = infix(TERM_BINARY, A, O, B); }
expr(R) ::= expr(A) ASSIGN(O) expr(B). { R = infix(TERM_ASSIGN, A, O, B); }

expr(R) ::= IF(K) expr(C) THEN expr(A). { R = term_of(TERM_IF, K, C, A, NULL); }
expr(R) ::= IF(K) expr(C) THEN expr(A) ELSE expr(B). { R = term_of(TERM_IF, K, C, A, B); }
expr(R) ::= MATCH(K) expr(E) OPEN_BRACE clauses(C) CLOSE_BRACE. { R = term_of(TERM_MATCH, K, E, NULL, NULL); R->clauses = C; }
expr(R) ::= ELIMINATE(K) NAME(N) IN expr(E) OPEN_BRACE clauses(C) CLOSE_BRACE. {
  R = term_of(TERM_ELIMINATE, K, term_of(TERM_NAME, N, NULL, NULL, NULL), E, NULL);
  R->clauses = C;
}
expr(R) ::= FOR(F) expr(P) IN expr(L) DO expr(B). { R = term_of(TERM_FOR, F, term_of(TERM_GENERATOR, F, P, L, NULL), B, NULL); }
expr(R) ::= WHILE(K) expr(C) DO expr(B). { R = term_of(TERM_WHILE, K, C, B, NULL); }
expr(R) ::= WITH settings(S). { R = S; }
settings(R) ::= NAME(N) ASSIGN expr(V) IN expr(B). { R = term_of(TERM_WITH, N, term_of(TERM_NAME, N, NULL, NULL, NULL), V, B); }
settings(R) ::= NAME(N) ASSIGN expr(V) COMMA settings(B). { R = term_of(TERM_WITH, N, term_of(TERM_NAME, N, NULL, NULL, NULL), V, B); }

expr(R) ::= OPEN_BRACE(O) statements(L) CLOSE_BRACE(C). { R = bracketed(TERM_BLOCK, O, L, C); }
expr(R) ::= OPEN_BRACE(O) statements(L) expr(E) CLOSE_BRACE(C). { PUSH(L, E); R = bracketed(TERM_BLOCK, O, L, C); }
statements(R) ::= . { R = (Terms){0}; }
statements(R) ::= statements(L) statement(S) SEMICOLON. { R = L; PUSH(R, S); }
statement(R) ::= expr(E). { R = E; }
statement(R) ::= LET(K) expr(E). {
  if (E->kind != TERM_ASSIGN) {
    fail(E->position, "expected `let pattern = value`");
  }
  R = term_of(TERM_LET, K, operand(E, 0), operand(E, 1), NULL);
}
statement(R) ::= LET(K) NAME(N) COLON type(T) ASSIGN expr(E). {
  R = term_of(TERM_LET, K, term_of(TERM_NAME, N, NULL, NULL, NULL), E, NULL);
  R->declared_type = T;
}
statement(R) ::= MUTABLE(K) NAME(N) declared_type(T) ASSIGN expr(E). {
  R = term_of(TERM_MUTABLE, K, term_of(TERM_NAME, N, NULL, NULL, NULL), E, NULL);
  R->declared_type = T;
}
declared_type(R) ::= . { R = NULL; }
declared_type(R) ::= COLON type(T). { R = T; }
