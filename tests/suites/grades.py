"""Seeded random expressions in several Clifford algebras, against a dense reference."""

import json
import random
from functools import partial
from itertools import combinations

from harness import CLEFC, assert_contains, assert_equal, functions_of, scratch, succeed, succeed_in
from real_formats import sample

SIGNATURES = sample([(1, 3, 0), (3, 0, 1)], [(2, 0, 0), (3, 0, 0), (4, 1, 0), (1, 1, 2)])


class Algebra:
    """A multivector has a coefficient for every blade. A blade is a tuple of digits, multiplied by bubble sort."""

    def __init__(self, positive, negative, null):
        squares = [1] * positive + [-1] * negative + [0] * null
        self.squares = {i + 1: square for i, square in enumerate(squares)}
        if null == 1:
            self.squares = {0: 0} | {digit: square for digit, square in self.squares.items() if square}
        self.blades = [blade for k in range(len(squares) + 1) for blade in combinations(self.squares, k)]

    def simplified(self, digits):
        digits, sign = list(digits), 1
        for end in range(len(digits), 1, -1):
            for i in range(end - 1):
                if digits[i] > digits[i + 1]:
                    digits[i : i + 2], sign = digits[i : i + 2][::-1], -sign
        for digit in set(digits):
            if digits.count(digit) == 2:
                digits, sign = [d for d in digits if d != digit], sign * self.squares[digit]
        return tuple(digits), sign

    def dense(self, terms):
        total = dict.fromkeys(self.blades, 0)
        for digits, coefficient in terms:
            blade, sign = self.simplified(digits)
            total[blade] += sign * coefficient
        return total

    def product(self, a, b, grade=None):
        """Of each pair of grades, only the given grade of their product is kept."""
        return self.dense(
            (x + y, a[x] * b[y])
            for x in self.blades
            if a[x]
            for y in self.blades
            if grade is None or len(self.simplified(x + y)[0]) == grade(len(x), len(y))
        )

    def scaled(self, a, factor):
        return {blade: value * factor(len(blade)) for blade, value in a.items()}

    def reverse(self, a):
        return self.dense((blade[::-1], value) for blade, value in a.items())

    def dual(self, a):
        rests = {blade: tuple(d for d in self.squares if d not in blade) for blade in a}
        return self.dense((rest, a[blade] * self.simplified(blade + rest)[1]) for blade, rest in rests.items())

    def add(self, a, b, sign=1):
        return {blade: a[blade] + sign * b[blade] for blade in self.blades}


def name_of(digits):
    return "e" + "".join(map(str, digits)) if digits else "1"


KINDS = [
    "product", "product", "outer", "inner", "sum", "difference", "commutator", "contraction", "reverse", "grade",
    "scale", "dual", "involute", "sandwich", "choice",
]  # fmt: skip


def operand_parities(algebra, kind, parity, free):
    """Those that give a result of this parity. Where the left may have either, it has `free`."""
    if kind in ("product", "outer", "inner", "commutator", "contraction"):
        return free, parity ^ free
    if kind == "sandwich":
        return free, parity
    if kind == "dual":
        return (parity + len(algebra.squares)) % 2, parity
    return parity, parity


def expression(algebra, chance, parity, depth):
    """Its text and its value. `one` is read at run time, so that nothing is folded."""
    if depth == 0:
        blades = [blade for blade in algebra.blades if len(blade) % 2 == parity]
        terms = [
            (chance.sample(b, len(b)), chance.randint(-3, 3)) for b in chance.choices(blades, k=chance.randint(1, 4))
        ]
        text = " + ".join(f'Multivector.blade<A> "{name_of(digits)}" ({x}.0 * one)' for digits, x in terms)
        return f"({text})", algebra.dense(terms)
    operand = partial(expression, algebra, chance, depth=depth - 1)
    kind = chance.choice(KINDS)
    left_parity, right_parity = operand_parities(algebra, kind, parity, chance.randrange(2))
    (left, a), (right, b) = operand(left_parity), operand(right_parity)
    k = chance.choice(range(parity, len(algebra.squares) + 1, 2))
    text, value = {
        "product": (f"{left} * {right}", lambda: algebra.product(a, b)),
        "outer": (f"{left} ^ {right}", lambda: algebra.product(a, b, lambda r, s: r + s)),
        "inner": (f"{left} .| {right}", lambda: algebra.product(a, b, lambda r, s: abs(r - s))),
        "contraction": (
            f"Multivector.leftContraction {left} {right}",
            lambda: algebra.product(a, b, lambda r, s: s - r),
        ),
        "commutator": (
            f"2.0 * Multivector.commutator {left} {right}",
            lambda: algebra.add(algebra.product(a, b), algebra.product(b, a), -1),
        ),
        "sandwich": (
            f"Multivector.sandwich {left} {right}",
            lambda: algebra.product(algebra.product(a, b), algebra.reverse(a)),
        ),
        "sum": (f"{left} + {right}", lambda: algebra.add(a, b)),
        "difference": (f"{left} - {right}", lambda: algebra.add(a, b, -1)),
        "reverse": (f"reverse {left}", lambda: algebra.reverse(a)),
        "grade": (f"grade<{k}> {left}", lambda: algebra.scaled(a, lambda grade: grade == k)),
        "scale": (f"{left} * 3.0", lambda: algebra.scaled(a, lambda _: 3)),
        "involute": (f"-(Multivector.involute {left})", lambda: algebra.scaled(a, lambda r: -((-1) ** r))),
        "dual": (f"Multivector.dual {left}", lambda: algebra.dual(a)),
        "choice": (f"second (one < 0.0) {left} {right}", lambda: b),
    }[kind]
    return f"({text})", value()


def check_algebra(signature, level):
    algebra, chance = Algebra(*signature), random.Random(str(signature))
    cases = [expression(algebra, chance, chance.randrange(2), chance.randint(1, 3)) for _ in range(30)]
    names = "; ".join(f'"{name_of(blade)}"' for blade in algebra.blades)
    source = f"""[<Algebra{signature}>] type A
let one = Parse.float (Console.readln ())
let second isFirst a b = if isFirst then a else b
let show a =
    for name in [| {names} |] do
        Console.write (Format.int (int (Multivector.get name a)) + " ")
    Console.writeln ""
"""
    with scratch() as folder:
        (folder / "case.clef").write_text(source + "".join(f"show {text}\n" for text, _ in cases))
        lines = succeed(CLEFC, "run", level, "--verify-each", folder / "case.clef", stdin="1\n").stdout.splitlines()
    for (text, value), line in zip(cases, lines, strict=True):
        assert_equal((text, [int(word) for word in line.split()]), (text, list(value.values())))


PGA = """[<Algebra(3, 0, 1)>] type Pga
let e name = Multivector.blade<Pga> name (Parse.float (Console.readln ()))
"""


def output_for(source, *command):
    return succeed_in({"case.clef": PGA + source}, CLEFC, *command, "case.clef")


def test_explain_shows_the_least_blades():
    source = 'let a = e "e0" + e "e1"\nlet b = e "e0" + e "e2"\nlet ab = a * b\nlet meet = a ^ b ^ e "e1"\n'
    rows = {
        row["name"]: row["choices"] for row in json.loads(output_for(source, "explain", "--json").stdout)["bindings"]
    }
    assert_equal(rows["ab"], [{"parity": "even", "blades": ["e01", "e02", "e12"]}])
    assert_equal(rows["meet"], [{"parity": "odd", "blades": ["e012"]}])


def test_a_sandwich_keeps_its_grade():
    source = """let motor = e "1" + e "e12" + e "e01" + e "e23" + e "e0123"
let point = e "e123" + e "e012"
let moved = motor * point * reverse motor
let opposite = reverse motor
let back = opposite * (point * motor)
let scaled = motor * 2.0 * reverse motor
let move (m: Multivector<Pga>) =
    let undone = reverse m
    let local = m * point * undone
    local
ignore (move motor)
"""
    rows = json.loads(output_for(source, "explain", "--json").stdout)["bindings"]
    grades = {row["name"]: {len(blade) - 1 for blade in row["choices"][0]["blades"]} for row in rows if row["choices"]}
    assert_equal([grades[name] for name in ["moved", "back", "local", "scaled"]], [{3}, {3}, {3}, {0, 2, 4}])


def test_only_those_blades_are_computed():
    """Of the four pairs, e0 e0 is zero."""
    source = 'let ab = (e "e0" + e "e1") * (e "e0" + e "e2")\nSys.exit (int (Multivector.get "e12" ab))\n'
    products = [
        output_for(text, "build", "-O0", "--emit", "mlir").stdout.count("arith.mulf")
        for text in [source, 'e "e0" |> ignore\n']
    ]
    assert_equal(products[0] - products[1], 3)


def test_asking_for_the_other_parity_is_a_warning():
    assert_contains(
        output_for('printfn "%f" (Multivector.get "e12" (e "e1"))\n', "check").stderr, "case.clef:3:", "CCS0041"
    )


def cases():
    for signature in SIGNATURES:
        yield f"{signature}", partial(check_algebra, signature, "-O2" if signature == (3, 0, 0) else "-O0")
    yield from functions_of(globals())
