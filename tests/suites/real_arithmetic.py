"""Arithmetic in each format of reals, against exact rational arithmetic."""

import json
import random
from fractions import Fraction
from functools import cache, partial

import real_formats
from harness import CLEFC, ROOT, assert_equal, scratch, succeed
from real_formats import sample, square_root

PLATFORM = 'format = 1\nextends = "host"\n[reals]\nnative = {}\n'


def compiled(folder, source, offered, level="-O0"):
    """Builds the program for a platform that offers these formats. Gives the format of each binding."""
    (folder / "case.clef").write_text(source)
    (folder / "board.toml").write_text(PLATFORM.format(json.dumps(offered)))
    options = ["case.clef", "--platform", "board.toml", level]
    succeed(CLEFC, "build", *options, "--verify-each", "-o", "case", cwd=folder)
    rows = json.loads(succeed(CLEFC, "explain", *options, "--json", cwd=folder).stdout)["bindings"]
    return {row["name"]: row["choices"][0] for row in rows if row["choices"]}


def outputs(folder, rows):
    text = f"{len(rows)}\n" + "".join(f"{float(value)!r}\n" for row in rows for value in row)
    lines = succeed(folder / "case", stdin=text).stdout.splitlines()
    assert_equal(len(lines), len(rows))
    return [[Fraction(float(word)) for word in line.split()] for line in lines]


def posit_results(posit, bits_of, left, right):
    a, b = posit.value(left), posit.value(right)
    root = bits_of(None if a is None or a < 0 else square_root(a))
    if a is None or b is None:
        return [bits_of(None)] * 4 + [root, left, 2]
    exact = [a + b, a - b, a * b, a / b if b else None]
    return [*map(bits_of, exact), root, left, (a > b) - (a < b)]


def posit_pairs(size):
    limit = 2 ** (size - 1)
    if size == 8:
        return [(a, b) for a in range(-limit, limit) for b in range(-limit, limit)]
    edges = [0, 1, 2, 3, limit // 2 - 1, limit // 2, limit // 2 + 1, limit - 3, limit - 2, limit - 1]
    edges += [-limit] + [-edge for edge in edges[1:]]
    chance = random.Random(size)
    spread = [chance.randrange(-limit, limit) >> chance.choice([0, 0, 0, chance.randrange(size)]) for _ in range(1500)]
    close = [(a, max(-limit, min(limit - 1, a + chance.randrange(-3, 4)))) for a in spread[:300]]
    return [(a, b) for a in edges for b in edges] + list(zip(spread, reversed(spread), strict=True)) + close


def check_posit_table(size):
    posit, pairs = real_formats.Posit(size), posit_pairs(size)
    bits_of = cache(posit.bits)
    text = f"{size}\n" + "".join(f"{a} {b}\n" for a, b in pairs)
    lines = succeed(CLEFC, "run", "-O0", ROOT / "tests/reals/posit_table.clef", stdin=text).stdout.splitlines()
    assert_equal(len(lines), len(pairs))
    for pair, line in zip(pairs, lines, strict=True):
        assert_equal((pair, [int(word) for word in line.split()]), (pair, posit_results(posit, bits_of, *pair)))


OPERATIONS = """
let show (x: float) = Console.write (string x + " ")
let operate ([<Range(-60.0, 60.0)>] a: float) ([<Range(0.25, 9.0)>] {precision} b: float) ([<Range(-99, 99)>] n: int) =
    let sum = a + b
    let difference = a - b
    let product = a * b
    let quotient = a / b
    let negated = -a
    let root = sqrt b
    let tenth = 0.1
    let whole = float n
    for x in [| 0; 1 |] do
        if x = 0 then
            show a; show b; show sum; show difference; show product; show quotient; show negated; show root
            show tenth; show whole
    printfn "%d %d %d" (int a) (if a < b then 1 else 0) (if a = b then 1 else 0)
let next () = Parse.float (Console.readln ())
for _ in 1 .. Parse.int (Console.readln ()) do
    let x = next ()
    let y = next ()
    operate x y (int (next ()))
"""


def check_operations(offered, level, precision=""):
    chance = random.Random(1)
    rows = [(0, 0.25, 0), (60, 9, 99), (-60, 9, -99), (1, 1, 1), (1e-9, 0.25, 3), (-0.25, 0.25, 7)]
    for _ in range(150):
        a = chance.uniform(-60, 60) / 2 ** chance.choice([0, 0, chance.randrange(30)])
        rows.append((a, chance.uniform(0.25, 9), chance.randrange(-99, 100)))
    with scratch() as folder:
        choices = compiled(folder, OPERATIONS.format(precision=precision), offered, level)
        rounded = {name: real_formats.named(choice["format"]).round for name, choice in choices.items()}
        for (x, y, n), got in zip(rows, outputs(folder, rows), strict=True):
            a, b = rounded["a"](Fraction(x)), rounded["b"](Fraction(y))
            exact = {"sum": a + b, "difference": a - b, "product": a * b, "quotient": a / b, "negated": -a}
            exact |= {"root": square_root(b), "tenth": Fraction(0.1), "whole": Fraction(n)}
            expected = [a, b, *(rounded[name](value) for name, value in exact.items()), int(a), a < b, a == b]
            assert_equal((x, y, got), (x, y, expected))


DOT = """
[<Measure; Range(-100.0, 100.0)>] type u
let next _ : float<u> = Parse.float (Console.readln ()) * 1.0<u>
for _ in 1 .. Parse.int (Console.readln ()) do
    let xs = Array.init 5 next
    let ys = Array.init 5 next
    let total = Quire.dot xs ys
    for x in xs do Console.write (string x + " ")
    for y in ys do Console.write (string y + " ")
    Console.writeln (string total)
"""


def check_quire(offered):
    """Most of each sum cancels, so that what is left would be lost without a quire."""
    chance = random.Random(2)
    rows = []
    for _ in range(100):
        a, b, *small = [chance.uniform(-100, 100) / 2 ** (i > 1 and chance.randrange(40)) for i in range(8)]
        rows.append([a, *small[:3], -a, b, *small[3:], b])
    with scratch() as folder:
        form = real_formats.named(compiled(folder, DOT, [offered])["total"]["format"])
        for *operands, total in outputs(folder, rows):
            assert_equal(total, form.round(sum(x * y for x, y in zip(operands[:5], operands[5:], strict=True))))


def cases():
    for size in [8, 16, 32]:
        yield f"posit{size} table", partial(check_posit_table, size)
    for offered in sample(["fixed12"], ["posit8", "posit32", "binary16", "binary32", "fixed32", "fixed12.12"]):
        yield f"operations in {offered}", partial(check_operations, [offered], "-O0")
    for offered in sample([], ["posit16", "fixed16"]):
        yield f"operations in {offered}, optimised", partial(check_operations, [offered], "-O2")
    mixed = ["posit16", "posit32", "fixed20", "binary16"]
    yield "operations in mixed formats", partial(check_operations, mixed, "-O0", precision="[<Precision(1e-4)>]")
    for offered in sample(["posit32"], ["posit16", "fixed32", "binary64"]):
        yield f"quire for {offered}", partial(check_quire, offered)
