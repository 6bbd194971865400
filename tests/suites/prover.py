"""What the prover accepts, what it refuses, and what it says."""

from functools import partial

from harness import PASSGEN, ROOT, assert_contains, assert_equal, functions_of, run, scratch, succeed
from proving import errors_of, in_pass, passes_of, proved, refusal

VALUES = "the sides give different values"
OVERFLOW = "the right side overflows where the left does not"

RIGHT = [
    "Neg(Neg(a)) => a;",
    "Sub(a, a) => Num(0) when pure(a);",
    "Div(Num(m), Num(n)) => Num(m / n) when in_range(m / n);",
    "Div(Num(-7), Num(2)) => Num(-3);",
    "Add(Add(a, Num(m)), ~Num(n)) => Add(a, Num(m + n)) when in_range(m + n);",
    "Add(~Neg(a), b) => Sub(b, copy(a)) when pure(a);",
    "Let(x, init, Ref(x)) => init;",
    "Let(x, init, body) => Do(init, body) when !occurs(x, body);",
    "Let(x, init, body) => replace(body, x, init) when pure(init) && uses(x, body) == 1;",
    "Let(x, Let(y, a, b), c) => Let(y, a, Let(x, b, c));",
    'Mul(a, Num(2)) => { let x = fresh("x", Int); Let(x, a, Add(Ref(x), Ref(x))) };',
    "Do(Do(a, b), c) => Do(a, Do(b, c));",
    "If(Do(a, c), yes, no) => Do(a, If(c, yes, no));",
    "Neg(If(c, a, b)) => If(c, Neg(a), Neg(b));",
    "Project(Group([a, b]), 1) => Do(a, b);",
    "Add(a, Num(0)) => a when %( true %);",
    "Add(a, Num(n)) => a when is_zero(n); fn is_zero(int n) -> bool { 0 => true; _ => false; }",
]

WRONG = {
    "Sub(a, Num(1)) => a;": VALUES,
    "Div(Num(-7), Num(2)) => Num(-4);": "= -3",
    "Div(a, Num(2)) => Shr(a, Num(1));": VALUES,
    "Div(a, a) => Num(1) when pure(a);": "only one side stops",
    "Mul(Div(a, b), Num(0)) => Num(0) when pure(a) && pure(b);": "only one side stops",
    "Add(Add(a, b), c) => Add(a, Add(b, c)) when pure(c);": OVERFLOW,
    "Sub(a, b) => Add(a, Neg(b));": OVERFLOW,
    "Do(a, Do(Neg(b), c)) => Do(Neg(b), Do(a, c)) when pure(b);": OVERFLOW,
    "Less(a, Num(n)) => Truth(false) when pure(a) && n == -1 << 63;": "it overflows",
    "Do(a, Do(Div(Num(1), Num(n)), c)) => Do(Div(Num(1), Num(n)), Do(a, c));": "or have them in another order",
    "If(c, a, b) => If(c, b, a) when pure(a) && pure(b);": VALUES,
    "Let(x, Num(1), body) => Let(x, Num(2), body) when pure(body);": VALUES,
    "Let(x, Num(1), Ref(y)) => Let(x, Num(2), Ref(y));": VALUES,
    "Let(x, init, v @ ~Num(n)) => Let(x, Num(0), v) when pure(init) && x.type == Int;": VALUES,
    "Project(Group([a, b]), 0) => b when pure(a) && pure(b) && a.type == b.type;": VALUES,
    "Add(Num(m), Num(n)) => Num(m + n);": "its own arithmetic can overflow",
    "Num(n) => Num(n) when 1 / n == 1;": "n = 0",
    "Add(a, Num(n)) => a when %( n == 0 %);": "A guard in C",
    "Add(a, Num(n)) => a when n < 0 && n > 0;": "its guard never holds",
    "Num(n) => Num(n); lemma grows(int n) = n < 0 || n > 99 || n * n > n;": "the lemma grows is false when n = ",
    "Num(n) => Num(n); lemma grows(int n) = n + 1 > n;": "overflows or is undefined when n = 9223372036854775807",
    "Num(n) => Num(n); validates nothing;": "there is no pass nothing",
    "Num(n) => Num(n); lemma hard(int a, int b) = wrapping_mul(a, b)"
    " == wrapping_add(wrapping_mul(a & b, a | b), wrapping_mul(a & (b ^ -1), b & (a ^ -1)));": "cannot be decided",
}

TESTED = [
    'Sub(a, Num(1)) => a unproved "it is wrong";',
    "Print(Neg(Neg(a))) => Print(a);",
    "Num(n) => %( `Num($(n))` %);",
]

LANGUAGES = {
    "Type { Int; } Expr { Sub(Expr a: Int, Expr b: Int) : Int means a - b commutes; }": "Sub commutes is wrong",
    "Expr { Neg(Expr a) means -b; }": "Neg has no field b",
    "Expr { Neg(Expr a) means widht(a); }": "did you mean width?",
    "Expr { Neg(Expr a) means cast(a); }": "cast takes 2 arguments",
    "Expr { Neg(Expr a) means [a]; }": "a meaning is made of",
    "Expr { Name(string s) means s; }": "s is none of those",
    "Expr { Say(Expr a) means a effect; }": "has an effect, which `means` cannot describe",
    "Expr { Loop(Expr a later) means a; }": "optional or `later`",
    "Expr { Bind(bind x, Expr a in x) means a; }": "must have `defines x`",
    "Type { Word(int w) means bits(w, true); } Expr { E; }": "list the widths",
    "Type { Half means float(16); } Expr { E; }": "a float has 32 or 64 bits",
    "Type { Word(int w) means bits(w, true) where w > 0; } Expr { E; }": "lists the sizes",
    "Type { Odd means 3; } Expr { E; }": "a type means integer(limit)",
}

ENDING = [
    "Neg(Neg(a)) => a;",
    "Sub(Num(0), a) => Neg(a); Add(a, Neg(b)) => Sub(a, b);",
    "Neg(a) => Sub(Num(0), a);",
    "Let(x, init, body) => replace(body, x, init) when pure(init) && uses(x, body) == 1;",
]

ENDLESS = {
    "Neg(a) => Sub(Num(0), a); Sub(Num(0), a) => Neg(a);": "may undo the rules before it",
    "Mul(a, Num(2)) => Add(a, copy(a)) when pure(a);": "is not sure to make the tree lighter",
    "Add(a, Num(n)) => Add(Num(n), a);": "is not sure to make the tree lighter",
    "Let(x, init, body) => replace(body, x, init) when pure(init) && uses(x) == 1;": "is not sure to make the tree",
}

SKETCH = """passgen 1;
language Surface {
  carries type;
  Type { Int; Bool; Real(dim d); }
  Expr {
    Num(int n)                                       : Int         means n;
    Ref(use x: T)                                    : T;
    Let(bind x: T, Expr init: T, Expr body: U in x)  : U;
    Neg(Expr a: Int)                                 : Int         means -a     overflows;
    Sub(Expr a: Int, Expr b: Int)                    : Int         means a - b  overflows;
    Div(Expr a: Int, Expr b: Int)                    : Int         means a / b  overflows  stops b == 0;
    Times(Expr a: Real(d), Expr b: Real(e))          : Real(d * e);
    Print(Expr a: Int)                               : Int         effect;
  }
}
language Core extends Surface { Expr { - Neg; } }
pass remove_neg : Surface -> Core { Neg(a) => Sub(Num(0), a); }
pass fold : Core -> Core {
  Sub(a, Num(0))      => a;
  Sub(Num(m), Num(n)) => Num(m - n)  when in_range(m - n);
  Sub(a, a)           => Num(0)      when pure(a);
}
pass inline_once : Core -> Core {
  Let(x, init, body) => replace(body, x, init)  when pure(init) && uses(x, body) == 1;
}
pipeline calc { remove_neg; fix { fold; inline_once; } }
"""


def check_refused(members, message):
    assert_contains(refusal("effects", members), "case.def:3:", message)


def check_tested(members):
    assert_equal(passes_of(in_pass("effects", members))[0]["meaning"], "tested")


def check_language(body, message):
    assert_contains(errors_of(f"language L {{ {body} }}"), "case.def:1:", message)


def repeated(members, fuel=""):
    return in_pass("effects", members) + f"pipeline all {{ fix {fuel} {{ p; }} }}"


def check_endless(members, message):
    assert_contains(errors_of(repeated(members)), "this group may never end", "case.def:3", message)
    passes_of(repeated(members, "fuel 5"))


def test_the_sketch_of_the_design_is_proved():
    assert_equal([one["meaning"] for one in passes_of(SKETCH)], ["proved"] * 3)


def test_a_rule_must_hold_at_every_listed_width():
    rule = "Less(Const(t, 0), Const(_, 1)) => Truth(true)"
    assert_contains(refusal("machine", f"{rule};"), "t is Word(1, true)")
    proved("machine", f"{rule} when t is Word(width, _) && width > 1;")


def test_a_result_must_meet_its_premises_at_every_type():
    message = errors_of("""language L { carries type; Type { Int; Real; }
        Expr { Zero(Type type) : type  where type is Int  means 0; Sub(Expr a: T, Expr b: T) : T  means a - b; } }
        pass p : L -> L { Sub(a, a) => Zero(a.type); }""")
    assert_contains(message, "Zero(Real) is ill typed")


def test_a_lemma_reads_data_and_functions():
    proved(
        "effects",
        """Neg(Neg(a)) => a;
        data Range { Range(int low, int high); }
        fn has(Range r, int x) -> bool = r.low <= x && x <= r.high;
        fn hull(Range a, Range b) -> Range = Range(min(a.low, b.low), max(a.high, b.high));
        lemma hull_holds(Range a, Range b, int x) = !has(a, x) || has(hull(a, b), x);""",
    )


def test_a_default_clause_that_changes_a_meaning_is_not_proved():
    [only] = passes_of("""language A { Expr { Num(int n) means n; Neg(Expr a) means -a; Op(Expr a) means a + 1; } }
        language B extends A { Expr { Op(Expr a) means a + 2; } }
        pass p : A -> B { Neg(Num(0)) => Num(0); }""")
    assert_equal((only["rules_proved"], only["meaning"]), (1, "tested"))


def test_a_changed_rule_is_not_answered_from_the_cache():
    with scratch() as folder:
        (folder / "case.def").write_text(in_pass("effects", "Add(a, Num(0)) => a;"))
        succeed(PASSGEN, "case.def", cwd=folder)
        assert_contains((folder / "gen/proofs.cache").read_text(), " unsat\n")
        (folder / "case.def").write_text(in_pass("effects", "Add(a, Num(1)) => a;"))
        assert_contains(run(PASSGEN, "case.def", cwd=folder).stderr, VALUES)


def test_the_algebra_passes_together_have_a_measure():
    text = f'include "{ROOT}/ir-languages/languages.def"; include "{ROOT}/passes/algebra/stage.def";'
    with scratch() as folder:
        names = [path.stem for path in (ROOT / "passes" / "algebra").glob("*.def") if "\npass " in path.read_text()]
        assert len(names) >= 7
        (folder / "all.def").write_text(text + f"pipeline all {{ fix {{ {'; '.join(sorted(names))}; }} }}")
        succeed(PASSGEN, "--check", folder / "all.def")


def cases():
    yield from functions_of(globals())
    yield from ((f"proves {rule}", partial(proved, "effects", rule)) for rule in RIGHT)
    yield from ((f"refuses {rule}", partial(check_refused, rule, why)) for rule, why in WRONG.items())
    yield from ((f"leaves tested {rule}", partial(check_tested, rule)) for rule in TESTED)
    yield from ((f"refuses {body}", partial(check_language, body, why)) for body, why in LANGUAGES.items())
    yield from ((f"ends {rules}", partial(passes_of, repeated(rules))) for rules in ENDING)
    yield from ((f"needs fuel {rules}", partial(check_endless, rules, why)) for rules, why in ENDLESS.items())
