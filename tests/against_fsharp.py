#!/usr/bin/env python3
"""Compares random programs with what F# makes of them: against_fsharp.py FIRST_SEED COUNT. Needs `dotnet`."""

import os
import re
import sys

import differential
import typed_programs
from harness import CLEFC, run, scratch, succeed

QUIET_DOTNET = {
    **os.environ, "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"
}
# F#'s int has 32 bits. These operators stop where it would wrap, and such a run says nothing about Clef.
SHIM = """\
#nowarn "20" "25" "26" "64" "3370"
module Console =
    let write (text: string) = System.Console.Out.Write text
    let writeln (text: string) = write (text + "\\n")
let inline (+) (a: ^A) (b: ^B) : ^C = if typeof< ^C> = typeof<int> then Checked.(+) a b else a + b
let inline (-) (a: ^A) (b: ^B) : ^C = if typeof< ^C> = typeof<int> then Checked.(-) a b else a - b
let inline ( * ) (a: ^A) (b: ^B) : ^C = if typeof< ^C> = typeof<int> then Checked.( * ) a b else a * b
let inline (~-) (a: ^A) : ^A = if typeof< ^A> = typeof<int> then Checked.(~-) a else -a
"""
DRIVER = """\
for (seed, input) in [ {runs} ] do
    try runProgram seed input
    with
    | :? System.OverflowException -> Console.writeln "!overflow"
    | _ -> Console.writeln "!stop"
"""


def as_fsharp(seeds, runs):
    text = typed_programs.definitions(seeds, typed_programs.NARROW_EDGES)
    # A closure of F# cannot capture a mutable local, so each becomes a cell.
    text = re.sub(r"\bm\d?_\d+\b", r"\g<0>.Value", text)
    text = re.sub(r"let mutable (\w+)\.Value =", r"let \1 = ref <|", text)
    return SHIM + text + DRIVER.format(runs="; ".join(map(str, runs)))


def check(seeds):
    runs = typed_programs.runs(seeds, typed_programs.NARROW_EDGES)
    with scratch() as folder:
        (folder / "random.clef").write_text(typed_programs.executable(seeds, typed_programs.NARROW_EDGES))
        (folder / "random.fsx").write_text(as_fsharp(seeds, runs))
        succeed(CLEFC, "build", "random.clef", "-o", "random", cwd=folder)
        ours = differential.outcomes(folder / "random", runs)
        # F#'s optimiser makes invalid code of some active patterns that have parameters.
        done = run("dotnet", "fsi", "--optimize-", "random.fsx", cwd=folder, timeout=600, env=QUIET_DOTNET)
    assert done.returncode == 0, done.stderr[:2000]
    for each, line in zip(runs, done.stdout.splitlines(), strict=True):
        expected, _, ending = line.partition("!")
        if ending == "overflow":
            agrees = ours[each].output.startswith(expected)
        else:
            agrees = (ours[each].output, bool(ours[each].stop)) == (expected, bool(ending))
        assert agrees, f"run {each}: F# gives {line!r}, and Clef {ours[each]}"


if __name__ == "__main__":
    sys.exit(differential.main(check))
