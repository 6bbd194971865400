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
operation(R) ::= operation(A) COERCE target_type(T). { R = Syntax_make_Typed(from(p, start_of(A)), A, T); }
operation(R) ::= operation(A) POWER(O) operation(B). { R = infix_term(p, A, O, B); }

%type target_type {Syntax_TypeTerm}
target_type(R) ::= named_type(T). { R = T; }
target_type(R) ::= UNDERSCORE(K). { R = Syntax_make_AnyType(from(p, K->position)); }
target_type(R) ::= target_type(A) named_type(B). { R = Syntax_make_Juxtaposed(from(p, start_of(A)), A, B); }

unary(R) ::= application(E). { R = E; }
unary(R) ::= control(E). { R = E; }
unary(R) ::= QUESTION(K) NAME(N). { R = optional_name(p, K, N); }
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
postfix(R) ::= NAME(N). { R = identifier_term(p, N); }
postfix(R) ::= postfix(E) QUESTION(O) NAME(N). { R = infix_term(p, E, O, quoted_term(p, N->position, N->text)); }
postfix(R) ::= postfix(E) QUESTION(O) OPEN_PAREN block(K) CLOSE_PAREN. { R = infix_term(p, E, O, K); }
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
simple(R) ::= OPEN_BRACE(K) CLOSE_BRACE. { R = Syntax_make_Braces(from(p, K->position), NONE); }
simple(R) ::= OPEN_RECORD(K) initialiser_block(L) CLOSE_BRACE. {
  R = Syntax_make_Record(from(p, K->position), NULL, L);
}
simple(R) ::= OPEN_COPY(K) application(E) WITH initialiser_block(L) CLOSE_BRACE. {
  R = Syntax_make_Record(from(p, K->position), E, L);
}
simple(R) ::= anonymous_open(K) initialiser_block(L) CLOSE_ANONYMOUS. {
  R = Syntax_make_Anonymous(from(p, K->position), NULL, L);
}
simple(R) ::= anonymous_open(K) CLOSE_ANONYMOUS. { R = Syntax_make_Anonymous(from(p, K->position), NULL, NONE); }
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
