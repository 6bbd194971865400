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
definition(R) ::= type_head(H) constraints EQUAL BEGIN member(M) more_members(N) END. {
  R = completed(p, H, Syntax_make_Opaque(p->builder), concatenate(p, M, N));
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
filled_case(R) ::= NAME(N) EQUAL OPEN_PAREN block(V) CLOSE_PAREN. {
  R = Syntax_make_CaseTerm(from(p, N->position), N->text, NONE, V);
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
member(R) ::= STATIC LET(K) binding(B). { R = single(p, with_modifiers(p, single(p, modifier(p, K)), B)); }
member_start(R) ::= MEMBER. { R = NONE; }
member_start(R) ::= STATIC(K) MEMBER. { R = single(p, modifier(p, K)); }
member_start(R) ::= attributes(A) line_break member_start(M). { R = concatenate(p, A, M); }
