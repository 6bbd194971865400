"""Ties the `means` clauses of arithmetic.def to what really runs.

A compiled program applies each operator to edge values. Each outcome is then written as a rule about
constants, which passgen must prove from the meanings alone.
"""

import itertools
import math
import re
import struct
from dataclasses import dataclass
from functools import partial

from harness import CLEFC, ROOT, assert_equal, run, scratch, succeed
from proving import passes_of

LANGUAGE = ROOT / "ir-languages/arithmetic.def"
STOP_STATUS = 70


@dataclass(frozen=True)
class Type:
    name: str  # in Clef
    term: str  # in a .def file
    edges: tuple = ()
    suffix: str = ""


def sized(name, width, is_signed, suffix):
    half = 1 << (width - 1)
    edges = (-half, -1, 0, 1, 7, half - 1) if is_signed else (0, 1, 7, half, 2 * half - 1)
    return Type(name, f"Number(Bits({width}, {str(is_signed).lower()}), 1)", edges, suffix)


REALS = (0.0, -0.0, 0.1, -300.75, 3e9, 1e19, -math.inf, math.nan)
BOOL = Type("bool", "Bool", (False, True))
INT = Type("int", "Number(Int, 1)", (-(1 << 63), -7, -1, 0, 1, 300, (1 << 63) - 1))
COUNT = Type("int", INT.term, (-1, 0, 1, 9, 63, 64))
FLOATS = [Type("float", "Number(Real(64), 1)", REALS), Type("float32", "Number(Real(32), 1)", REALS)]
NUMBERS = [
    INT,
    *FLOATS,
    sized("sbyte", 8, True, "y"),
    sized("byte", 8, False, "uy"),
    sized("int16", 16, True, "s"),
    sized("uint16", 16, False, "us"),
    sized("int32", 32, True, "l"),
    sized("uint32", 32, False, "u"),
    sized("int64", 64, True, "L"),
    sized("uint64", 64, False, "UL"),
]
OTHER_TARGETS = [Type("nativeint", "Number(Native(true), 1)"), Type("char", "Number(Char, 1)")]

ARITHMETIC = {"Add": "+", "Sub": "-", "Mul": "*", "Div": "/"}
WHOLE_ONLY = {"Rem": "%", "BitAnd": "&&&", "BitOr": "|||", "BitXor": "^^^"}
COMPARISONS = {"Equal": "=", "Less": "<", "LessEqual": "<=", "Greater": ">", "GreaterEqual": ">="}


@dataclass(frozen=True)
class Operation:
    clef: str  # of a and b
    term: str  # of {0} and {1}
    operands: tuple
    result: Type


def infix(table, operands, result):
    return [Operation(f"a {symbol} b", f"{name}({{0}}, {{1}})", operands, result) for name, symbol in table.items()]


def operations_on_bools():
    pair = (BOOL, BOOL)
    return [
        *infix(COMPARISONS | {"And": "&&", "Or": "||"}, pair, BOOL),
        Operation("not a", "Not({0})", (BOOL,), BOOL),
        Operation("if a then b else true", "If({0}, {1}, Truth(true))", pair, BOOL),
        Operation("(ignore a; b)", "Do({0}, {1})", pair, BOOL),
        Operation("snd (a, b)", "Project(Group([{0}, {1}]), 1)", pair, BOOL),
        Operation("let x = a in x", '{{ let x = fresh("x", Bool); Let(x, {0}, Ref(x)) }}', (BOOL,), BOOL),
    ]


def operations_on(kind):
    if kind is BOOL:
        return operations_on_bools()
    pair = (kind, kind)
    found = [Operation("-a", "Neg({0})", (kind,), kind)] if min(kind.edges) < 0 else []
    found += infix(ARITHMETIC, pair, kind) + infix(COMPARISONS, pair, BOOL)
    targets = NUMBERS + (OTHER_TARGETS if kind is INT else [])
    found += [Operation(f"{to.name} a", f"Convert({to.term}, {{0}})", (kind,), to) for to in targets]
    if kind not in FLOATS:
        found += infix(WHOLE_ONLY, pair, kind) + infix({"ShiftLeft": "<<<", "ShiftRight": ">>>"}, (kind, COUNT), kind)
        found += [Operation("~~~a", "BitNot({0})", (kind,), kind)]
    return found


def clef_constant(kind, value):
    if kind in FLOATS:
        return f"{kind.name} ({repr(value).replace('inf', 'infinity')})"
    if kind is not BOOL and value == kind.edges[0] < -1:
        return f"{value + 1}{kind.suffix} - 1{kind.suffix}"
    return f"{value}{kind.suffix}".lower() if kind is BOOL else f"{value}{kind.suffix}"


def constant(kind, value):
    if kind is BOOL:
        return f"Truth({str(bool(value)).lower()})"
    if kind in FLOATS:
        special = {"nan": "0.0 / 0.0", "inf": "1.0 / 0.0", "-inf": "-1.0 / 0.0"}
        return f"Float({kind.term}, {special.get(repr(value), repr(value))})"
    word = (value + (1 << 63)) % (1 << 64) - (1 << 63)
    return f"Integer({kind.term}, {f'{word + 1} - 1' if word < 0 else word})"


def as_word(kind, expression):
    if kind in FLOATS:
        return f"BitConverter.DoubleToInt64Bits (float ({expression}))"
    return f"if ({expression}) then 1L else 0L" if kind is BOOL else f"int64 ({expression})"


def program(operations):
    """It reads one request a line: the digits give an operation and the places of its operands."""
    lines = []
    for number, operation in enumerate(operations):
        lines.append(f"let operation{number} (request: int) : int64 =")
        for name, place, kind in zip("ab", ["request / 10 % 10", "request % 10"], operation.operands, strict=False):
            lines.append(f"    let {name}Edges = [| {'; '.join(clef_constant(kind, v) for v in kind.edges)} |]")
            lines.append(f"    let {name} = {name}Edges[{place}]")
        lines.append(f"    {as_word(operation.result, operation.clef)}")
    lines += [
        f"let operations = [| {'; '.join(f'operation{number}' for number in range(len(operations)))} |]",
        "[<EntryPoint>]",
        "let main _ =",
        "    for _ in 1 .. int (Console.readln ()) do",
        "        let request = int (Console.readln ())",
        "        let operation = operations[request / 100]",
        '        printfn "%d" (operation request)',
        "    0",
    ]
    return "\n".join(lines) + "\n"


def outcomes(executable, requests):
    """A word for each request, or the message with which it stops."""
    found = []
    while len(found) < len(requests):
        rest = requests[len(found) :]
        done = run(executable, stdin="".join(f"{line}\n" for line in [len(rest), *rest]))
        assert done.returncode in (0, STOP_STATUS), done.stderr
        found += [int(word) for word in done.stdout.split()] + ([done.stderr] if done.returncode else [])
    return found


def claim(operation, values, outcome):
    """A rule that holds only if the meaning has that outcome. Its right side may overflow only if its left does."""
    term = operation.term.format(*map(constant, operation.operands, values))
    if isinstance(outcome, int):
        value = struct.unpack("d", struct.pack("q", outcome))[0] if operation.result in FLOATS else outcome
        return f"Do(Truth(true), =={constant(operation.result, value)}) when true => {term};"
    if "overflow" in outcome and operation.result is INT and not term.startswith("Convert"):
        overflow = f"Add({constant(INT, INT.edges[-1])}, {constant(INT, 1)})"
        return f"Do(=={term}, Truth(true)) when true => Do({overflow}, Truth(true));"
    stop = f"Div({constant(INT, 1)}, {constant(INT, 0)})"
    return f"Do(=={stop}, Truth(true)) when true => Do({term}, Truth(true));"


def check(kind):
    operations = operations_on(kind)
    trials = [
        (number, places)
        for number, operation in enumerate(operations)
        for places in itertools.product(*(range(len(operand.edges)) for operand in operation.operands))
    ]
    requests = [number * 100 + places[0] * 10 + places[-1] for number, places in trials]
    with scratch() as folder:
        (folder / "edges.clef").write_text(program(operations))
        succeed(CLEFC, "build", folder / "edges.clef", "-O0", "-o", folder / "edges")
        results = outcomes(folder / "edges", requests)
    rules = []
    for (number, places), outcome in zip(trials, results, strict=True):
        values = [operand.edges[place] for operand, place in zip(operations[number].operands, places, strict=True)]
        rules.append(claim(operations[number], values, outcome))
    text = f'include "{LANGUAGE}";\npass observed : Arithmetic -> Arithmetic {{\n' + "\n".join(rules) + "\n}\n"
    assert_equal(passes_of(text)[0]["rules_proved"], len(trials))


def check_that_every_meaning_is_tried():
    expressions = LANGUAGE.read_text().partition("  Expr {")[2]
    declared = set(re.findall(r"^ +([A-Z]\w*)\([^;]*\bmeans\b", expressions, re.MULTILINE))
    terms = [operation.term for kind in [BOOL, *NUMBERS] for operation in operations_on(kind)]
    terms += [constant(kind, 0) for kind in [BOOL, *NUMBERS]]
    assert len(declared) > len(COMPARISONS), "the productions were not found"
    assert_equal(declared - set(re.findall(r"(\w+)\(", " ".join(terms))), set())


def cases():
    yield "every meaning is tried", check_that_every_meaning_is_tried
    yield from ((kind.name, partial(check, kind)) for kind in [BOOL, *NUMBERS])
