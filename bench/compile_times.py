#!/usr/bin/env python3
"""Measures how long clefc takes, against the goals in docs/performance.md. Exits with 1 if any is missed."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from long_sources import STYLES, long_source

ROOT = Path(__file__).resolve().parent.parent
C_GREETING = '#include <stdio.h>\nint main(void) { puts("hello"); }\n'


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def cost_of(*command: str | Path) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"compile_times: {' '.join(map(str, command))} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def report(line: str, is_met: bool) -> bool:
    print(f"{line}{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def one_line(clefc: Path, folder: Path) -> bool:
    (folder / "hello.clef").write_text('printfn "hello"\n')
    (folder / "hello.c").write_text(C_GREETING)
    rounds = [
        (
            cost_of(clefc, "build", folder / "hello.clef", "-o", folder / "hello"),
            cost_of("clang-22", "-O2", folder / "hello.c", "-o", folder / "hello"),
        )
        for _ in range(21)
    ]
    ours, clangs = (median(list(costs)).seconds for costs in zip(*rounds, strict=True))
    return report(f"one line: {ours * 1e3:.0f} ms, and clang -O2 takes {clangs * 1e3:.0f} ms", ours <= clangs)


def long_check(clefc: Path, folder: Path, style: str) -> bool:
    def checked(lines: int) -> Cost:
        (folder / "long.clef").write_text(long_source(style, lines))
        return median([cost_of(clefc, "check", folder / "long.clef") for _ in range(5)])

    short, long = checked(10_000), checked(100_000)
    in_time, in_memory = long.seconds / short.seconds, long.mebibytes / short.mebibytes
    return report(
        f"check of 100,000 lines, {style}: {long.seconds:.2f} s and {long.mebibytes:.0f} MiB,"
        f" which is {in_time:.1f} and {in_memory:.1f} times what 10,000 take",
        long.seconds < 2 and max(in_time, in_memory) <= 12,
    )


def step_seconds(clefc: Path, source: Path, folder: Path) -> dict[str, float]:
    command = [clefc, "build", source, "-o", folder / "program", "--time-passes"]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {step: float(ms) / 1e3 for ms, step in re.findall(r"([\d.]+) ms  (\S+)", table)}


def whole_builds(clefc: Path, folder: Path) -> bool:
    sources = [*ROOT.glob("bench/**/*.clef"), *ROOT.glob("tests/programs/long/*.clef")]
    builds = {source.stem: step_seconds(clefc, source, folder) for source in sources}
    totals = {name: steps["total"] for name, steps in builds.items()}
    shares = {name: steps["(rechecks)"] / steps["total"] for name, steps in builds.items()}
    slowest, most_checked = max(totals, key=totals.__getitem__), max(shares, key=shares.__getitem__)
    print(f"{len(builds)} builds at -O2: median {statistics.median(totals.values()):.2f} s,"
          f" longest {totals[slowest]:.2f} s ({slowest})")
    return report(
        f"rechecks: median {statistics.median(shares.values()):.1%} of a build,"
        f" most {shares[most_checked]:.1%} ({most_checked})",
        shares[most_checked] < 0.1,
    )


def long_function(clefc: Path, folder: Path) -> bool:
    loops = "".join(f"for i in 0 .. {n % 5 + 1} do a.[i] <- a.[i] % {n + 2}\n" for n in range(500))
    (folder / "loops.clef").write_text("let a = Array.create (Parse.int (Console.readln ())) 1\n" + loops)
    steps = step_seconds(clefc, folder / "loops.clef", folder)
    share = steps["infer_ranges"] / (steps["total"] - steps["llvm"] - steps["link"])
    return report(f"a function of 500 loops: the range analysis is {share:.0%} of the time before LLVM", share < 0.8)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clefc", type=Path, default=ROOT / "build/release/bin/clefc")
    clefc = parser.parse_args().clefc
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        goals = [one_line(clefc, folder), *(long_check(clefc, folder, style) for style in STYLES)]
        goals += [whole_builds(clefc, folder), long_function(clefc, folder)]
    return int(not all(goals))


if __name__ == "__main__":
    sys.exit(main())
