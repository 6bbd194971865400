#!/usr/bin/env python3
"""Runs every test program that ends normally under valgrind, at -O0 and -O2, or those whose paths have a given word."""

import os
import sys
from functools import partial

import conformance
import run as runner
from harness import CLEFC, ROOT, assert_equal, named, run, scratch, succeed

FOLDERS = ["tests/conformance", "tests/programs"]
# Each keeps a cycle that outlives the function that tied it, which is the one way to leak.
CYCLIC = {
    "tests/programs/long/json_combinators.clef",  # a parser that refers to itself through a `ref`
    "tests/programs/long/lazy_streams.clef",  # a stream that is defined by itself
    "tests/programs/long/lisp_interpreter.clef",  # an environment that holds its own closures
}
WITH_MALLOC = {**os.environ, "CLEF_HEAP": "malloc"}
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--leak-check=full"]


def must_free_everything(case):
    return not conformance.marker(case, "stop") and named(case) not in CYCLIC


def check_frees_everything(case, program, *wrapper):
    done = run(*wrapper, program, stdin=conformance.sibling(case, ".in").decode(), env=WITH_MALLOC, timeout=600)
    assert done.returncode == int(conformance.sibling(case, ".exit") or 0), done.stderr[:2000]
    assert_equal(done.stdout.splitlines(), conformance.sibling(case, ".out").decode(errors="replace").splitlines())


def check_under_valgrind(case, level="-O2"):
    with scratch() as folder:
        succeed(CLEFC, "build", case, level, "-o", folder / "program")
        check_frees_everything(case, folder / "program", *VALGRIND)


def main():
    words = sys.argv[1:] or [""]
    cases = [
        (f"{named(case)} {level}", partial(check_under_valgrind, case, level))
        for case in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.clef"))
        if case.with_suffix(".out").exists() and must_free_everything(case)
        and any(word in named(case) for word in words)
        for level in ["-O0", "-O2"]
    ]
    return runner.run_cases(cases)


if __name__ == "__main__":
    sys.exit(main())
