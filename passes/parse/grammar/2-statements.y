// ---- Files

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
declaration(R) ::= OPEN(K) TYPE path(P). { R = Syntax_make_OpenType(from(p, K->position), P); }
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
