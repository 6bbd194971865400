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
