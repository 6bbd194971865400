"""Runs a design three ways: its step function on the CPU, its Verilog in Icarus, and `clefc sim`.

A design here is named `top`. Its records `Inputs` and `Outputs` hold bools, sized integers and ints.
"""

import json
import random
import re
import textwrap
from dataclasses import dataclass

from harness import CLEFC, assert_equal, scratch, succeed

SIZED = {
    "bool": (0, 1),
    "byte": (0, 255),
    "sbyte": (-128, 127),
    "int16": (-(2**15), 2**15 - 1),
    "uint16": (0, 2**16 - 1),
    "int32": (-(2**31), 2**31 - 1),
    "uint32": (0, 2**32 - 1),
}


@dataclass
class Design:
    source: str
    inputs: list  # of (field, type, least, greatest)
    rows: list


def fields_of(source, record):
    body = re.search(rf"type {record} =\s*\{{(.*?)\}}", source, re.DOTALL)[1]
    return re.findall(r"(?:\[<Range\((-?\d+), (-?\d+)\)>\] )?(\w+): (\w+)", body)


def with_stimulus(source, seed, cycles=300):
    """Each input often keeps its value, and often takes an end of its range."""
    chance = random.Random(seed)
    inputs = [
        (name, kind, *((int(low), int(high)) if low else SIZED[kind]))
        for low, high, name, kind in fields_of(source, "Inputs")
    ]
    rows, row = [], [low for _, _, low, _ in inputs]
    for _ in range(cycles):
        row = [
            chance.choice([old, old, chance.choice([low, high]), chance.randint(low, high), chance.randint(low, high)])
            for old, (_, _, low, high) in zip(row, inputs, strict=True)
        ]
        rows.append(row)
    return Design(source, inputs, rows)


def driver(design):
    count = len(design.inputs)
    given = "; ".join(
        f"{name} = " + (f"(rows[row + {i}] = 1)" if kind == "bool" else f"{kind} rows[row + {i}]")
        for i, (name, kind, _, _) in enumerate(design.inputs)
    )
    shown = ' + "," + '.join(
        f'(if outputs.{name} then "1" else "0")' if kind == "bool" else f"string outputs.{name}"
        for _, _, name, kind in fields_of(design.source, "Outputs")
    )
    return f"""
let private rows = Console.readln().Split ' ' |> Array.map Parse.int
let mutable private current = top.InitialState
for cycle in 0 .. {len(design.rows) - 1} do
    let row = cycle * {count}
    let next, (outputs: Outputs) = top.Step current ({{ {given} }}: Inputs)
    Console.writeln ({shown})
    current <- next
Console.writeln ""
"""


def cpu_traces(designs):
    """One program runs them all, since linking is most of its cost."""
    modules = []
    for i, design in enumerate(designs):
        body = re.sub(r"^module \w+\n|\[<HardwareModule>\]\n", "", design.source, flags=re.MULTILINE)
        modules.append(f"module Design{i} =\n" + textwrap.indent(body + driver(design), "    "))
    numbers = "".join(" ".join(str(n) for row in design.rows for n in row) + "\n" for design in designs)
    with scratch() as folder:
        (folder / "all.clef").write_text("\n".join(modules))
        printed = succeed(CLEFC, "run", "-O0", folder / "all.clef", stdin=numbers, timeout=600).stdout
    return [trace.split("\n") for trace in printed.split("\n\n")[:-1]]


def output_ports(verilog):
    return re.findall(r"output wire (?:signed )?(?:\[.*?\] )?(\w+)", verilog.read_text())


def icarus_trace(verilog, inputs, rows, outputs):
    """Outputs are sampled before each rising edge, after one cycle of reset."""
    show = f'$display("{",".join(["%0d"] * len(outputs))}", {", ".join("dut." + name for name in outputs)});'
    tick = "clk = 1; #1 clk = 0;"
    cycles = ["".join(f"{n} = {v}; " for n, v in zip(inputs, row, strict=True)) + f"#1 {show} {tick}" for row in rows]
    ports = "".join(f", .{name}({name})" for name in inputs)
    bench = ["module bench; reg clk = 0, rst = 1;", *(f"reg signed [63:0] {name} = 0;" for name in inputs)]
    bench += [f"top dut(.clk(clk), .rst(rst){ports});", f"initial begin #1 {tick} rst = 0;", *cycles, "end endmodule"]
    return simulated(verilog, "\n".join(bench))


def simulated(verilog, bench):
    verilog.with_name("bench.v").write_text(bench + "\n")
    succeed("iverilog", "-g2005", "-o", verilog.with_suffix(".vvp"), verilog.with_name("bench.v"), verilog)
    return succeed("vvp", "-n", verilog.with_suffix(".vvp")).stdout.split()


def sim_trace(source, inputs, rows):
    table = source.with_suffix(".csv")
    table.write_text("".join(",".join(map(str, row)) + "\n" for row in [inputs, *rows]))
    return succeed(CLEFC, "sim", source, "--inputs", table).stdout.split()[1:]


def lint(verilog):
    assert_equal(succeed("verilator", "--lint-only", "-Wall", verilog).stderr, "")


def cells(verilog, steps):
    """The cells that yosys has after these steps."""
    report = verilog.with_suffix(".json")
    succeed(
        "yosys", "-q", "-p", f"read_verilog {verilog}; hierarchy -auto-top; {steps}; write_json {report}", timeout=600
    )
    modules = json.loads(report.read_text())["modules"].values()
    return [cell for module in modules if "top" in module["attributes"] for cell in module["cells"].values()]


def flip_flops(verilog):
    """Only dead cells are removed, so the widths are the compiler's and not the synthesiser's."""
    return sum(len(cell["connections"]["Q"]) for cell in cells(verilog, "proc; opt_clean") if "dff" in cell["type"])


def assert_same_trace(got, expected, runner):
    for cycle, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        assert ours == theirs, f"in cycle {cycle} {runner} gives {ours}, expected {theirs}"


def check(source, inputs, rows, expected, bits=None):
    with scratch() as folder:
        design, verilog = folder / "top.clef", folder / "top.v"
        design.write_text(source)
        succeed(CLEFC, "build", design, "-o", verilog, "--verify-each")
        assert_same_trace(icarus_trace(verilog, inputs, rows, output_ports(verilog)), expected, "Icarus")
        assert_same_trace(sim_trace(design, inputs, rows), expected, "clefc sim")
        lint(verilog)
        if bits is not None:
            assert_equal(flip_flops(verilog), bits)


def check_against_cpu(design, expected):
    """A comment such as `// 22 flip-flops` says how many the design must take."""
    bits = re.search(r"// (\d+) flip-flops", design.source)
    ports = [f"in_{name}" for name, *_ in design.inputs]
    check(design.source, ports, design.rows, expected, int(bits[1]) if bits else None)
