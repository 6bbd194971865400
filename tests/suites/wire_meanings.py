"""Ties the `means` clauses of circuit.def to what the Verilog does, as meanings.py does for the CPU."""

import itertools
import re

from circuits import icarus_trace
from harness import CLEFC, ROOT, assert_equal, functions_of, scratch, succeed
from proving import passes_of

LANGUAGES = [ROOT / "ir-languages/query.def", ROOT / "ir-languages/circuit.def"]
EDGES = (-32768, -7, -1, 0, 1, 300, 32767)

# Each production, with the Clef that builds it and its operands. `p` and `q` are the signs of `a` and `b`.
OPERATIONS = {
    "Add": ("a + b", "ab"),
    "Sub": ("a - b", "ab"),
    "Mul": ("a * b", "ab"),
    "Div": ("if b = 0 then 0 else a / b", "ab"),
    "Rem": ("if b = 0 then 0 else a % b", "ab"),
    "BitAnd": ("a &&& b", "ab"),
    "BitOr": ("a ||| b", "ab"),
    "BitXor": ("a ^^^ b", "ab"),
    "Mux": ("if p then a else b", "pab"),
    "Not": ("not p", "p"),
    "And": ("p && q", "pq"),
    "Or": ("p || q", "pq"),
    "Equal": ("(a = b)", "ab"),
    "Less": ("a < b", "ab"),
}
GIVE_BOOLS = {"Not", "And", "Or", "Equal", "Less"}


def design():
    fields = "; ".join(f"{name}: {'bool' if name in GIVE_BOOLS else 'int'}" for name in OPERATIONS)
    values = "; ".join(f"{name} = ({code})" for name, (code, _) in OPERATIONS.items())
    ranged = f"[<Range({EDGES[0]}, {EDGES[-1]})>]"
    return f"""type Inputs = {{ {ranged} A: int; {ranged} B: int }}
type Outputs = {{ {fields} }}
type Machine = {{ InitialState: bool; Step: bool -> Inputs -> bool * Outputs }}

let step (state: bool) (inputs: Inputs) =
    let (a, b) = (inputs.A, inputs.B)
    let (p, q) = (a < 0, b < 0)
    not state, {{ {values} }}

[<HardwareModule>]
let top = {{ InitialState = false; Step = step }}
"""


def level(truth):
    return f"Level({str(bool(truth)).lower()})"


def claim(name, a, b, outcome):
    """A rule that holds only if the meaning has that outcome."""
    constants = {"a": f"Const({a})", "b": f"Const({b})", "p": level(a < 0), "q": level(b < 0)}
    term = f"{name}({', '.join(constants[operand] for operand in OPERATIONS[name][1])})"
    seen = level(outcome) if name in GIVE_BOOLS else f"Const({outcome})"
    return f"Mux(Level(true), =={seen}, _) when true => {term};"


def test_the_verilog_does_what_the_meanings_say():
    rows = list(itertools.product(EDGES, EDGES))
    with scratch() as folder:
        (folder / "top.clef").write_text(design())
        succeed(CLEFC, "build", folder / "top.clef", "-o", folder / "top.v")
        trace = icarus_trace(folder / "top.v", ["in_A", "in_B"], rows, [f"out_{name}" for name in OPERATIONS])
    rules = [
        claim(name, a, b, int(outcome))
        for (a, b), line in zip(rows, trace, strict=True)
        for name, outcome in zip(OPERATIONS, line.split(","), strict=True)
        if b != 0 or name not in ("Div", "Rem")  # a wire is then undefined
    ]
    text = "".join(f'include "{path}";\n' for path in LANGUAGES)
    text += "pass observed : Circuit -> Circuit {\n" + "\n".join(rules) + "\n}\n"
    assert_equal(passes_of(text)[0]["rules_proved"], len(rules))


def test_every_meaning_is_tried():
    signals = LANGUAGES[-1].read_text().partition("  Signal {")[2]
    declared = set(re.findall(r"^ +([A-Z]\w*)\([^;]*\bmeans\b", signals, re.MULTILINE))
    assert_equal(declared, {"Const", "Level", *OPERATIONS})


def cases():
    yield from functions_of(globals())
