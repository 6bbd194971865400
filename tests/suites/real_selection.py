"""The ranges of reals, the selection rule, and the worst errors that `clefc explain` reports."""

import json
import math
from fractions import Fraction
from functools import partial

import real_formats
from harness import CLEFC, assert_contains, assert_equal, functions_of, run_in, scratch
from real_formats import sample
from suites.real_arithmetic import PLATFORM, compiled, outputs

EVERY_FORMAT = ["posit8", "posit16", "posit32", "binary16", "binary32", "binary64", "fixed16", "fixed8.16"]
READ = "let read () = Parse.float (Console.readln ())\n"


def attempt(source, offered, *command, stdin=""):
    files = {"case.clef": READ + source, "board.toml": PLATFORM.format(json.dumps(offered))}
    return run_in(files, CLEFC, *command, "case.clef", "--platform", "board.toml", stdin=stdin)


def choices_in(source, offered):
    done = attempt(source, offered, "explain", "--json")
    assert done.returncode == 0, done.stderr
    return {row["name"]: row["choices"] for row in json.loads(done.stdout)["bindings"]}


RANGES = """
[<Measure; Range(1.0, 4.0)>] type m
type Probe = { [<Range(-2.0, 3.0)>] Level: float; Gain: float }
let x = read ()
let clamped = clamp 2.0 5.0 x
let guarded = if x > -1.0 && x < 2.0 then x * x else 1.0
let isSmall = abs clamped < 3.0
let throughBool = if isSmall then 1.0 else sqrt (clamped - 1.0)
let side = read () * 1.0<m>
let area = side * side
let probe = { Level = read (); Gain = clamped }
let field = probe.Level * probe.Gain
let wave = 2.0 * sin x
let digit = float (int x % 10)
let ramp = Array.init 8 (fun i -> float i + 1.0) |> Array.max
let listed = [ 1 .. 50 ] |> List.map (fun i -> float i * 0.5) |> List.item 7
let mutable sum = 0.0
for _ in 1 .. 10 do
    sum <- sum + clamped
let mutable level = 2.0
while read () > 0.0 do
    level <- level + 0.01 * (clamp 2.0 700.0 (read ()) - level)
let rec halve (value: float) = if read () > 0.0 then halve (value / 2.0) else value
let halved = halve 8.0
let double (operand: float) = operand * 2.0
let small = double clamped
let large = double 100.0
let cube = pown clamped 3
let folded = List.sum [ clamped; 1.0; 0.5 ]
let mutable growing = 1.0
while read () > 0.0 do
    growing <- growing + 1.0
"""


def test_ranges():
    found = choices_in(RANGES, ["binary64"])
    expected = {
        "x": [None, None],
        "clamped": [2, 5],
        "guarded": [0, 4],
        "throughBool": [1, 2],
        "area": [1, 16],
        "field": [-10, 15],
        "wave": [-2, 2],
        "digit": [-9, 9],
        "ramp": [1, 8],
        "listed": [0.5, 25],
        "sum": [0, 50],
        "level": [2, 700],
        "halved": [0, 8],
        "small": [4, 10],
        "large": [200, 200],
        "cube": [8, 125],
        "folded": [3.5, 6.5],
        "growing": [1, None],
    }
    assert_equal({name: found[name][0]["range"] for name in expected}, expected)


def numbered(line, count):
    return "".join(line.format(i=i, next=i + 1, indent="    " * i) + "\n" for i in range(count))


# Each gives `found` the range 1 to 2. To follow any but the last two step by step would take 2^40 steps.
HARD_PROGRAMS = {
    "local functions that double": "let go (x: float) =\n    let f0 (y: float) = clamp 1.0 2.0 (y * x)\n"
    + numbered("    let f{next} (y: float) = f{i} (f{i} y)", 40)
    + "    f40 x\nlet found = if read () > 0.0 then go (clamp 1.0 2.0 (read ())) else 1.0\n",
    "nested loops": "let mutable found = 1.0\n"
    + numbered("{indent}while read () > 0.0 do", 40)
    + "    " * 40
    + "found <- clamp 1.0 2.0 (found + 1.0)\n",
    "trees that share their halves": "type T = L of float | N of T * T\nlet a0 = L 1.0\nlet b0 = L 2.0\n"
    + numbered("let a{next} = N (a{i}, a{i})\nlet b{next} = N (b{i}, b{i})", 40)
    + "let found = match (if read () > 0.0 then a40 else b40) with L x -> clamp 1.0 2.0 x | N _ -> 2.0\n",
    "a local function in each of two calls": """
let rec outer (n: int) (x: float) : float =
    let rec inner () : float = if read () > 0.0 then inner () elif n > 0 then outer (n - 1) (x + 0.5) else x
    inner ()
let found = if read () > 0.0 then outer 2 1.0 else 1.0
""",
    "a guard that only looks like a declared range": """
let check (found: float) = if 0.0 <= found && found <= 9.0 then () else failwith "it is outside its declared range"
check (clamp 1.0 2.0 (read ()))
""",
}


def check_hard_program(source):
    assert_equal(choices_in(source, ["binary64"])["found"][0]["range"], [1, 2])


def test_a_parameter_takes_its_range_whatever_its_name():
    source = "let f ([<Range(0.0, 9.0)>] tested: float) =\n    let twice = 2.0 * tested\n    twice\nignore (f 1.0)\n"
    assert_equal(choices_in(source, ["binary64"])["twice"][0]["range"], [0, 18])


SELECTIONS = [
    (["posit16", "binary16"], "Range(1.0, 8.0)", "posit16"),
    (["posit16", "binary16"], "Range(1.0, 30000.0)", "binary16"),
    (["posit16", "binary16"], "Range(1.0, 1e6)", "posit16"),
    (["posit16", "binary16", "fixed16"], "Range(100.0, 120.0)", "fixed8.8"),
    (["posit32", "binary32"], "Range(-1.0, 1.0)", "binary32"),
    (["posit32", "posit8"], "Range(2.0, 2.0)", "posit8"),
    (["fixed32", "fixed16"], "Range(-1.0, 1.0)", "fixed2.14"),
    (EVERY_FORMAT, "Range(1.0, 100.0)", "binary64"),
    (EVERY_FORMAT, "Range(1.0, 8.0); Precision(0.1)", "posit8"),
    (EVERY_FORMAT, "Range(1.0, 7.0); Precision(1e-3)", "fixed4.12"),
    (EVERY_FORMAT, "Range(1.0, 8.0); Precision(1e-6)", "posit32"),
    (EVERY_FORMAT, "Range(-1.0, 1.0); Precision(1e-3)", "binary16"),
    (EVERY_FORMAT, "Precision(1e-3)", "binary64"),
]


def check_selection(offered, attributes, expected):
    source = f"""
[<Measure; {attributes}>] type u
let take ([<{attributes}>] parameter: float) = ignore parameter
let measured = read () * 1.0<u>
take (read ())
"""
    found = choices_in(source, offered)
    assert_equal([found[name][0]["format"] for name in ["measured", "parameter"]], [expected] * 2)


MISTAKES = {
    "too large": ('let f ([<Range(0.0, 1e9)>] x: float) = x\nprintfn "%f" (f (read ()))', ["binary16"], "CCS8012"),
    "no bound": ("let mutable x = 1.0\nwhile read () > 0.0 do x <- x * 2.0", ["posit32"], "CCS8012"),
    "no bound on a result": ('printfn "%f" (read () * 2.0)', ["posit32"], "CCS8012"),
    "an operand too large": ("let x = clamp 1.0 100.0 (read ())\nlet y = x * x / x", ["fixed8.8"], "CCS8012"),
    "too precise": ('let f ([<Precision(1e-20)>] x: float) = x\nprintfn "%f" (f (read ()))', ["binary64"], "CCS8012"),
    "a negative precision": ("[<Measure; Precision(-1.0)>] type u", ["binary64"], "CCS8013"),
    "a precise int": ("let f ([<Precision(0.1)>] n: int) = n", ["binary64"], "CCS8013"),
}


def check_mistake(source, offered, code):
    done = attempt(source + "\n", offered, "check")
    assert_equal(done.returncode, 1)
    assert done.stderr.startswith("case.clef:"), done.stderr
    assert_contains(done.stderr, f"error[{code}]")


def test_a_precise_field_is_rounded():
    source = 'type R = { [<Range(1.0, 8.0); Precision(0.1)>] X: float }\nprintfn "%g" { X = read () }.X\n'
    assert_equal(attempt(source, EVERY_FORMAT, "run", "-O0", stdin="3.3\n").stdout, "3.25\n")


def test_an_unbounded_value_may_be_clamped():
    source = 'let raw = read ()\nlet x = clamp 1.0 2.0 (raw / 3.0)\nprintfn "%g" (clamp 1.0 9.0 (x / (x - 1.5)))\n'
    assert_equal(attempt(source, ["posit8"], "run", "-O0", stdin="5.2\n").stdout, "7\n")


def test_a_declared_range_is_still_checked():
    source = '[<Measure; Range(1.0, 8.0)>] type u\nlet x = read () * 1.0<u>\nprintfn "%g" x\n'
    done = attempt(source, ["fixed16"], "run", "-O0", stdin="1000\n")
    assert_equal(done.returncode, 70)
    assert_contains(done.stderr, "case.clef:3", "outside its declared range")


def test_nan_is_outside_a_proved_range():
    source = 'let f ([<Range(0.0, 2.0)>] x: float) = printfn "%g" x\nf (sqrt (clamp -1.0 4.0 (read ())))\n'
    assert_equal(attempt(source, ["posit16"], "run", "-O0", stdin="-1\n").returncode, 70)


def test_integers_print_exactly():
    source = 'printfn "%d %d" (int (read ())) 18446744073709551615UL\n'
    assert_equal(
        attempt(source, ["posit8"], "run", "-O0", stdin="123456789\n").stdout, "123456789 18446744073709551615\n"
    )


def test_a_tie_near_zero_is_a_warning():
    assert_contains(attempt("let x = sin (read ())\n", ["posit8", "posit32"], "check").stderr, "case.clef:2", "CCS0120")


MEASURED_RANGES = [(1, 100), (0.001, 0.002), (-1, 1), (3.01, 3.02), (-120, -70), (1e-6, 50), (0, 1e-3)]


def likely_worst(form, low, high):
    """The ends, and the doubles beside the places where rounding changes, in every binade."""
    least, most = max(0, low, -high), max(-low, high)
    starts = [least, most, float(form.floor), *(2.0**k for k in range(-130, 8))]
    points = {least, most, float(form.floor) / 2**40}
    for start in starts:
        for boundary in form.boundaries_near(Fraction(start)) if least <= start <= most else []:
            points |= {math.nextafter(float(boundary), towards) for towards in (0, float(boundary), math.inf)}
    return [x if high > 0 else -x for x in sorted(points) if least <= x <= most]


def check_worst_errors(offered):
    """Compiled code rounds each point, and the worst that is measured must be what was reported."""
    parameters = " ".join(
        f"([<Range({low:e}, {high:e})>] x{i}: float)" for i, (low, high) in enumerate(MEASURED_RANGES)
    )
    count = len(MEASURED_RANGES)
    source = READ + f"let show {parameters} =\n"
    source += "".join(f'    Console.write (string x{i} + " ")\n' for i in range(count)) + '    Console.writeln ""\n'
    source += "for _ in 1 .. Parse.int (Console.readln ()) do\n    show" + " (read ())" * count + "\n"
    with scratch() as folder:
        choices = [choice for name, choice in compiled(folder, source, [offered]).items() if name.startswith("x")]
        forms = [real_formats.named(choice["format"]) for choice in choices]
        columns = [likely_worst(form, *ends) for form, ends in zip(forms, MEASURED_RANGES, strict=True)]
        rows = [[column[i % len(column)] for column in columns] for i in range(max(map(len, columns)))]
        results = outputs(folder, rows)
    for i, (choice, form) in enumerate(zip(choices, forms, strict=True)):
        measured = max(
            real_formats.error(form, Fraction(row[i]), got[i]) for row, got in zip(rows, results, strict=True)
        )
        reported = choice["errors"][choice["format"]]
        assert reported * (1 - 1e-6) <= measured <= reported * (1 + 1e-12), f"{choice}: measured {float(measured)}"


def test_worst_errors_of_doubles():
    """No double is rounded by being held in one, so the reference rounds the numbers between them."""
    ranges = {"wide": (1, 100), "narrow": (3.01, 3.02)}
    source = "".join(f"let {name} = clamp {low:e} {high:e} (read ())\n" for name, (low, high) in ranges.items())
    found = choices_in(source, ["binary64"])
    form = real_formats.named("binary64")
    for name in ranges:
        [choice] = found[name]
        low, high = map(Fraction, choice["range"])
        boundaries = [x for start in [low, Fraction(2), Fraction(4)] for x in form.boundaries_near(start)]
        measured = max(real_formats.error(form, x, form.round(x)) for x in boundaries if low <= x <= high)
        reported = choice["errors"]["binary64"]
        assert math.isclose(measured, reported, rel_tol=1e-12), f"{choice}: measured {float(measured)}"


def cases():
    for selection in sample(SELECTIONS[::3], SELECTIONS[1::3] + SELECTIONS[2::3]):
        yield f"{selection[1]} among {len(selection[0])} is {selection[2]}", partial(check_selection, *selection)
    for name, source in HARD_PROGRAMS.items():
        yield f"the range in {name}", partial(check_hard_program, source)
    for name, mistake in MISTAKES.items():
        yield name, partial(check_mistake, *mistake)
    for offered in sample(["posit16"], ["posit8", "posit32", "binary16", "binary32", "fixed16", "fixed8.16"]):
        yield f"worst errors of {offered}", partial(check_worst_errors, offered)
    yield from functions_of(globals())
