#!/usr/bin/env python3
"""Compares random programs at -O0, at -O2, and with an optional pass skipped: differential.py FIRST_SEED COUNT."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import leaks
import run as runner
import typed_programs
from harness import CLEFC, ROOT, run, scratch, succeed

PROGRAMS_AN_EXECUTABLE = 40
# Verifying triples the time of a build, so only one executable in this many has it.
VERIFIED_ONE_IN = 10


class Outcome(NamedTuple):
    output: str
    stop: str = ""


@cache
def optional_passes():
    texts = [path.read_text() for path in ROOT.glob("passes/*/*.def")]
    return sorted(re.search(r"^pass (\w+)", text, re.M)[1] for text in texts if re.search(r"^  optional;", text, re.M))


def outcomes(executable, runs, env=None):
    """What each run prints. After a stop the executable is started again, with the runs that are left."""
    found = []
    while len(found) < len(runs):
        done = run(executable, stdin=typed_programs.as_input(runs[len(found):]), env=env)
        *ended, unfinished = done.stdout.split("\n")
        found += [Outcome(line) for line in ended]
        if done.returncode != 0:
            where = f"{executable.name}, run {runs[min(len(found), len(runs) - 1)]}"
            assert done.returncode == 70 and len(found) < len(runs), f"{where} exits {done.returncode}: {done.stderr}"
            found.append(Outcome(unfinished, done.stderr))
    return dict(zip(runs, found, strict=True))


def agrees(plain, other):
    # An optimiser may drop an overflow, and the exact result then stands.
    return other.output.startswith(plain.output) if "overflow" in plain.stop else other == plain


def builds_for(number):
    verified = ["--verify-each"] if number % VERIFIED_ONE_IN == 0 else []
    skipped = optional_passes()[number % len(optional_passes())]
    return {"plain": ["-O0"], "optimised": ["-O2", *verified], f"without_{skipped}": ["-O2", "--skip", skipped]}


def check(seeds):
    builds = builds_for(seeds[0] // PROGRAMS_AN_EXECUTABLE)
    runs = typed_programs.runs(seeds)
    with scratch() as folder:
        (folder / "random.clef").write_text(typed_programs.executable(seeds))
        for name, flags in builds.items():
            succeed(CLEFC, "build", "random.clef", *flags, "-o", name, cwd=folder, timeout=600)
        plain = outcomes(folder / "plain", runs)
        ending = [each for each in runs if not plain[each].stop]
        for name in builds:
            # Only a process that ends normally is searched for leaks.
            counted = outcomes(folder / name, ending, leaks.WITH_MALLOC)
            pooled = outcomes(folder / name, runs) if name != "plain" else {}
            for each, other in [*counted.items(), *pooled.items()]:
                assert agrees(plain[each], other), f"run {each}: -O0 gives {plain[each]}, and {name} {other}"


def batches(first, count):
    seeds = range(first, first + count)
    return [seeds[start:start + PROGRAMS_AN_EXECUTABLE] for start in range(0, count, PROGRAMS_AN_EXECUTABLE)]


def cases(first, count, check=check):
    return [(f"seeds {seeds[0]} to {seeds[-1]}", partial(check, seeds)) for seeds in batches(first, count)]


def main(check=check):
    first, count = map(int, sys.argv[1:])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(runner.passes, cases(first, count, check)))
    print(f"{count} programs in {len(verdicts)} executables: {sum(verdicts)} passed, {verdicts.count(False)} failed")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
