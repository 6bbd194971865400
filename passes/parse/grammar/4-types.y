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
exponent(R) ::= OPEN_PAREN exponent(N) CLOSE_PAREN. { R = N; }
exponent ::= OPEN_PAREN exponent SLASH(K). {
  syntax_error(p, K->position, SYNTAX_CODE, "a unit's exponent must be whole\ndeclare a measure for the root");
}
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
