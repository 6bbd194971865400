"""What proofs/ holds: the Rocq rules, and the lemmas, which are proved where Z3 can and otherwise tried on values."""

import ctypes
import ctypes.util
import math
import random
import re
import sys
from fractions import Fraction

from harness import ROOT, assert_equal, functions_of, scratch, succeed

LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
FLOAT_FILES = ["floats.smt2", "rounding.smt2", "functions.smt2"]
FLOAT_LEMMAS = "".join((ROOT / "proofs/lemmas" / name).read_text() for name in FLOAT_FILES)
MAGNITUDES = [0.0, 5e-324, 1e-200, 0.1, 0.5, 1.0, 2.0, 2.5, math.pi / 2, math.pi, 80.0, 1e16, sys.float_info.max]
EDGES = [math.nan, math.inf, -math.inf, *MAGNITUDES, *(-x for x in MAGNITUDES)]


def test_the_rules_are_sound_without_axioms():
    with scratch() as folder:
        text = (ROOT / "proofs/rocq/Relational.v").read_text()
        (folder / "Rules.v").write_text(f"{text}\nPrint Assumptions hides_by_counting.\n")
        assert_equal(succeed("coqc", "-q", "Rules.v", cwd=folder).stdout, "Closed under the global context\n")


def test_the_lemmas_about_products_and_quotients_follow_from_their_definitions():
    text = (ROOT / "proofs/lemmas/integers.smt2").read_text()
    quotient = "(ite (= {1} 0) 0 (ite (>= {0} 0) (div {0} {1}) (- (div (- {0}) {1}))))"
    division = f"{{0}} {{1}} {quotient} (- {{0}} (* {{1}} {quotient}))"
    first, second = division.format("a", "b"), division.format("c", "d")
    uses = ["product.sign a b (* a b)", "product.bounds a b (* a b) c", "product.order a b (* a b) c d (* c d)"]
    uses += [f"division.remainder {first}", f"division.quotient {first}", f"division.same {first} {second}"]
    constants = "".join(f"(declare-const {name} Int)" for name in "abcd")
    for use in uses:
        answer = succeed("z3", "-in", "-T:60", stdin=f"{text}{constants}(assert (not ({use})))(check-sat)").stdout
        assert_equal((use, answer), (use, "unsat\n"))


def test_the_lemmas_about_bits_hold_of_small_integers():
    text = (ROOT / "proofs/lemmas/integers.smt2").read_text()
    pairs = [(a, b) for a in range(-9, 10) for b in range(-9, 10)]
    uses = [(name, a, b, r) for a, b in pairs for name, r in [("and", a & b), ("or", a | b), ("xor", a ^ b)]]
    facts = " ".join(f"({name}.bounds {a} {b} {r})" for name, a, b, r in uses)
    assert_equal(succeed("z3", "-in", stdin=f"{text}(simplify (and {facts}))").stdout, "true\n")


def written(x):
    if isinstance(x, float) and not math.isfinite(x):
        return "NaN" if math.isnan(x) else "infinity" if x > 0 else "(- infinity)"
    size = abs(Fraction(x))
    return f"({'-' if x < 0 else '+'} 0.0 (/ {size.numerator}.0 {size.denominator}.0))"


def in_c(name, *operands):
    function = getattr(LIBM, {"rem": "fmod"}.get(name, name))
    function.restype = ctypes.c_double
    return function(*map(ctypes.c_double, operands))


def divide(a, b):
    return a / b if b != 0 else a * math.copysign(math.inf, b)


OPERATORS = {"add": lambda a, b: a + b, "sub": lambda a, b: a - b, "mul": lambda a, b: a * b, "div": divide}


def with_results(name, operands):
    """A lemma's arguments: the operands, the ideal value if the operation has one, and the result."""
    if name not in OPERATORS:
        return [*operands, in_c(name, *operands)]
    result = OPERATORS[name](*operands)
    is_ordinary = all(map(math.isfinite, operands)) and not (name == "div" and operands[1] == 0)
    return [*operands, OPERATORS[name](*map(Fraction, operands)) if is_ordinary else result, result]


def uses_of(operation, rng):
    if operation == "rounding64":
        return [use[2:] for name in OPERATORS for use in rng.sample(uses_of(name, rng), 30)]
    if operation == "sqrt":
        return [[x * abs(x), *[in_c("sqrt", x * abs(x))] * 2] for x in [-2.0, 0.0, 0.5, 1.0, 3.0, math.inf, math.nan]]
    values = EDGES + [rng.uniform(-7, 7) for _ in range(10)]
    if operation in [*OPERATORS, "rem", "pow", "atan2"]:
        return [with_results(operation, [rng.choice(values), rng.choice(values)]) for _ in range(200)]
    return [with_results(operation, [x]) for x in values]


def test_the_lemmas_about_floats_hold_at_edge_values():
    rng = random.Random(3)
    facts = []
    for name, operation, parameters in re.findall(r"define-fun ((\w+)\.\w+) \((.*)\) Bool", FLOAT_LEMMAS):
        if operation not in ["rounding32", "convert", "integer32", "integer64", "truncation"]:
            uses = uses_of(operation, rng)
            for use in uses:
                missing = parameters.count("Real") - len(use)
                more = [] if missing == 0 else [rng.choice(EDGES)] if missing == 1 else rng.choice(uses)
                facts.append(f"({name} {' '.join(map(written, use + more))})")
    questions = "".join(f"(simplify {fact})" for fact in facts)
    answers = succeed("z3", "-in", stdin=FLOAT_LEMMAS + questions).stdout.split()
    assert len(facts) > 2000
    assert_equal([fact[:300] for fact, answer in zip(facts, answers, strict=True) if answer != "true"], [])


def cases():
    return functions_of(globals())
