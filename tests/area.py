#!/usr/bin/env python3
"""Prints what yosys makes of three designs, from clefc's Verilog and from model-written Verilog that does the same."""

import shutil
import sys
import time

import circuits
from harness import CLEFC, ROOT, scratch, succeed

DESIGNS = ["examples/hardware/uart.clef", "examples/hardware/filter.clef", "tests/conformance/hardware/fader.clef"]
FAMILIES = {"Artix-7": "synth_xilinx -flatten -noiopad -noclkbuf", "iCE40": "synth_ice40"}
LARGE = "tests/hardware/designs/computer.clef"
ALLOWANCE = 1.1


def area(verilog, family):
    """A shift register takes a LUT. INV cells do not count: yosys adds one for each flip-flop's active-low control."""
    kinds = [cell["type"] for cell in circuits.cells(verilog, FAMILIES[family])]
    luts = sum("LUT" in kind or kind.startswith("SRL") for kind in kinds)
    return luts, sum(kind.startswith(("FD", "SB_DFF")) for kind in kinds), sum("DSP" in kind for kind in kinds)


def both_forms(source, folder):
    """Gives our Verilog and the reference, having seen that they behave alike."""
    ours, theirs = folder / "ours.v", folder / "theirs.v"
    succeed(CLEFC, "build", source, "-o", ours)
    shutil.copy(ROOT / "tests" / "hardware" / "reference" / source.with_suffix(".v").name, theirs)
    design = circuits.with_stimulus(source.read_text(), seed=1, cycles=4000)
    ports = [f"in_{name}" for name, *_ in design.inputs]
    outputs = circuits.output_ports(ours)
    traces = [circuits.icarus_trace(verilog, ports, design.rows, outputs) for verilog in (ours, theirs)]
    circuits.assert_same_trace(*traces, "our Verilog")
    return ours, theirs


def build_seconds(source):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        succeed(CLEFC, "build", source, "--emit", "verilog")
        times.append(time.perf_counter() - start)
    return min(times)


def main():
    print("| design | family | LUTs | reference | flip-flops | reference | DSPs | reference |\n" + "|---" * 8 + "|")
    is_small = True
    for path in DESIGNS:
        with scratch() as folder:
            forms = both_forms(ROOT / path, folder)
            for family in FAMILIES:
                pairs = list(zip(*(area(verilog, family) for verilog in forms), strict=True))
                figures = " | ".join(f"{ours} | {theirs}" for ours, theirs in pairs)
                print(f"| {(ROOT / path).stem} | {family} | {figures} |", flush=True)
                is_small &= all(ours <= ALLOWANCE * theirs for ours, theirs in pairs)
    print(f"\n{LARGE} builds in {build_seconds(ROOT / LARGE):.2f} s")
    return 0 if is_small else 1


if __name__ == "__main__":
    sys.exit(main())
