"""Rules that real compilers shipped. Each must be refused with a counterexample, and its repaired twin proved."""

from functools import partial

from harness import assert_contains
from proving import proved, refusal

HELPERS = """
  fn i(int width) -> Type = Word(width, true);
  fn u(int width) -> Type = Word(width, false);
  fn is_byte(int n) -> bool = n >= -128 && n <= 127;
"""

# The left side, the wrong rest of the rule, its repair, and what the counterexample must show.
RULES = {
    "Futhark 1194": (
        "Sub(x, Add(x, y)) when x.type == i(64)",
        "=> y",
        "=> Neg(y)",
        "Sub(x, Add(x, y)) = ",
    ),
    "Go 27718": (
        "Add(Float(x), Float(0.0))",
        "=> Float(x)",
        "=> Float(x) when !(x is -0.0)",
        "x = -0.0",
    ),
    "Go 50854": (
        "LessEqual(Neg(c @ Const(Word(64, true), x)), p)",
        "=> LessEqual(Const(Exact, 0), Add(Cast(Exact, p), Cast(Exact, c)))",
        "=> LessEqual(Const(Exact, 0), Add(Cast(Exact, p), Cast(Exact, c))) when x != -1 << 63",
        "x = -9223372036854775808",
    ),
    "LLVM 57357": (
        "If(Less(c @ Float(x), Float(0.0)), Float(-0.0), c)",
        "=> If(LessEqual(c, Float(0.0)), Float(-0.0), c)",
        "=> If(LessEqual(c, Float(0.0)), Float(-0.0), c) when !(x is 0.0)",
        "x = 0.0",
    ),
    "LLVM 59876": (
        "MulOverflows(x, one @ Const(Word(1, true), 1))",
        "=> Truth(false)",
        "=> Equal(x, one)",
        "x = -1",
    ),
    "LLVM 121584": (
        "Rem(Shl(c @ Const(t @ Word(8, true), x), Const(_, 7)), Mul(Const(_, 127), c))"
        " when is_byte(x) && x != 0 && is_byte(x << 7) && is_byte(127 * x)",
        "=> Neg(c)",
        "=> c",
        "x = -1",
    ),
    "LLVM 89516": (
        "If(Less(Const(t @ Word(8, true), y), zero @ Const(t, 0)),"
        " Add(m @ Rem(one @ Const(t, 1), p @ Shl(one, count @ Const(t, k))), p), m) when k >= 0 && k < 8",
        "=> If(Equal(count, zero), zero, one)",
        "&& y >= 0 && y < 128 => If(Equal(count, zero), zero, one)",
        "Shl(Const(Word(8, true), 1), Const(Word(8, true), k)) = ",
    ),
    "MLIR 90296": (
        "Cast(Word(64, true), Cast(Word(8, true), c @ Const(Word(64, true), x)))",
        "=> c",
        "=> c when is_byte(x)",
        "x = ",
    ),
    "MLIR 89382": (
        "Ceiling(c @ Const(Word(8, true), a), e @ Const(_, d)) when is_byte(a) && is_byte(d) && a < 0 && d > 0",
        "=> Neg(Div(Neg(c), e))",
        "&& a != -128 => Neg(Div(Neg(c), e))",
        "a = -128",
    ),
    "MLIR 91737": (
        "Both(LessEqual(Shl(Const(t @ Word(8, true), lo), one @ Const(t, 1)), twice @ Shl(Const(t, x), one)),"
        " LessEqual(twice, Shl(Const(t, hi), one))) when is_byte(lo) && is_byte(hi) && lo <= x && x <= hi",
        "=> Truth(true)",
        "&& lo >= -64 && hi <= 63 => Truth(true)",
        "hi = ",
    ),
    "Cranelift CVE-2023-26489": (
        "Cast(t @ Word(64, false), Shl(c @ Const(Word(32, false), x), Const(_, k))) when k >= 0 && k <= 3",
        "=> Shl(Cast(t, c), Const(t, k))",
        "&& x >= 0 && x < 1 << 29 => Shl(Cast(t, c), Const(t, k))",
        "k = ",
    ),
    "Cranelift 5684": (
        "Or(And(x, Const(t @ Word(8, true), c)), Const(_, d))",
        "=> Or(x, Const(t, d))",
        "=> Or(x, Const(t, d)) when d == c ^ -1",
        "d = ",
    ),
    "Cranelift a21aba2": (
        "Zeros(c @ Const(t @ Word(32, false), x))",
        "=> Cast(t, Zeros(Cast(u(64), c)))",
        "=> Cast(t, Zeros(Cast(u(64), c))) when wrap(x, 32, false) != 0",
        "= 64",
    ),
    "CIRCT 047536c": (
        "Less(x, Const(t @ Word(8, false), 192))",
        "=> If(Equal(And(x, Const(t, 63)), Const(t, 0)), Truth(false), Truth(true))",
        "=> If(Equal(Shr(x, Const(t, 6)), Const(t, 3)), Truth(false), Truth(true))",
        "x = ",
    ),
    "CIRCT 10a145c": (
        "And(x, Wide(high, 0))",
        "=> Const(i(100), 0)",
        "=> Const(i(100), 0) when high == 0",
        "And(x, Wide(high, 0)) = ",
    ),
}


def check(left, wrong, repaired, witness):
    message = refusal("machine", f"{left} {wrong};{HELPERS}")
    assert_contains(message, "this rule is wrong: the sides give different values", "left ", "right ", witness)
    proved("machine", f"{left} {repaired};{HELPERS}")


def cases():
    return [(name, partial(check, *row)) for name, row in RULES.items()]
