"""Reals in circuits: fixed point and posits in Icarus and `clefc sim`, against exact rational arithmetic."""

import json
import random
from fractions import Fraction
from functools import partial

import circuits
import real_formats
from harness import CLEFC, ROOT, assert_contains, assert_equal, run, scratch, succeed

DESIGN = "type Design = {{ InitialState: {0}; Step: {0} -> Inputs -> {0} * Outputs }}\n"
TOP = "[<HardwareModule>]\nlet top = {{ InitialState = {}; Step = step }}\n"

OPERATIONS = f"""
type Inputs = {{ [<Range(-60.0, 60.0)>] A: float; [<Range(-9.0, 9.0)>] B: float }}
type Outputs = {{ Sum: float; Product: float; IsLess: bool }}
{DESIGN.format("unit")}
let step () (inputs: Inputs) =
    let a = inputs.A
    let b = inputs.B
    let sum = a + b
    let product = a * b
    (), {{ Sum = sum; Product = product; IsLess = a < b }}
{TOP.format("()")}"""


def bits_of(form, value):
    return form.bits(value) if isinstance(form, real_formats.Posit) else int(form.round(value) / form.floor)


def check_operations(offered):
    chance = random.Random(3)
    pairs = [(a, b) for a in [-60, -1, 0, 1e-30, 1, 60] for b in [-9, -1, 0, 1e-30, 1, 9]]
    for _ in range(250):
        pairs.append(
            tuple(chance.uniform(-end, end) / 2 ** chance.choice([0, 0, chance.randrange(24)]) for end in [60, 9])
        )
    with scratch() as folder:
        (folder / "top.clef").write_text(OPERATIONS)
        (folder / "board.toml").write_text(f'format = 1\nextends = "fpga"\n[reals]\nnative = ["{offered}"]\n')
        options = [folder / "top.clef", "--platform", folder / "board.toml"]
        rows = json.loads(succeed(CLEFC, "explain", *options, "--json").stdout)["bindings"]
        form = {row["name"]: real_formats.named(row["choices"][0]["format"]) for row in rows if row["choices"]}
        operands = [(form["a"].round(Fraction(a)), form["b"].round(Fraction(b))) for a, b in pairs]
        inputs = [(bits_of(form["a"], a), bits_of(form["b"], b)) for a, b in operands]
        expected = [
            f"{bits_of(form['sum'], a + b)},{bits_of(form['product'], a * b)},{int(a < b)}" for a, b in operands
        ]
        succeed(CLEFC, "build", *options, "-o", folder / "top.v")
        outputs = circuits.output_ports(folder / "top.v")
        circuits.assert_same_trace(
            circuits.icarus_trace(folder / "top.v", ["in_A", "in_B"], inputs, outputs), expected, "Icarus"
        )


def check_integer_ports():
    """The window is computed in doubles while the circuit is built, and the products on wires are exact."""
    source = f"""
type Inputs = {{ Sample: sbyte }}
type Outputs = {{ Mean: int; Table: int }}
{DESIGN.format("float[]")}
let window = Array.init 4 (fun i -> sin (float (i + 1) * Math.PI / 6.0) |> (*) 8.0 |> round |> (*) 0.125)
let step (taps: float[]) (inputs: Inputs) =
    let next = Array.init 4 (fun i -> if i = 0 then float inputs.Sample else taps[i - 1])
    let mutable total = 0.0
    for i in 0 .. 3 do
        total <- total + window[i] * next[i]
    next, {{ Mean = int (total * 0.25); Table = int (exp 20.0) }}
{TOP.format("Array.zeroCreate 4")}"""
    design = circuits.with_stimulus(source, seed=4, cycles=60)
    circuits.check_against_cpu(design, circuits.cpu_traces([design])[0])


def check_unbounded_state():
    source = "type Inputs = { Sample: byte }\ntype Outputs = { Total: float }\n" + DESIGN.format("float")
    source += "let step (total: float) (inputs: Inputs) =\n    total + float inputs.Sample, { Total = total }\n"
    with scratch() as folder:
        (folder / "top.clef").write_text(source + TOP.format("0.0"))
        done = run(CLEFC, "check", "top.clef", cwd=folder)
    assert_equal(done.returncode, 1)
    assert_contains(done.stderr, "top.clef:5:", "CCS8012", "[0, inf]")


def check_filter():
    table = succeed(ROOT / "examples/filter/compare").stdout
    assert_equal([line.split()[1] for line in table.splitlines()[1:]], ["binary64", "posit16", "fixed3.21"])


def cases():
    for offered in real_formats.sample(["fixed18", "posit16"], ["fixed32", "posit8", "posit32"]):
        yield f"operations in {offered}", partial(check_operations, offered)
    yield "integer ports", check_integer_ports
    yield "unbounded state", check_unbounded_state
    yield "one filter on three platforms", check_filter
