"""Clef programs, judged as conformance.py describes: unoptimised, and optimised with every edge rechecked."""

from functools import partial

import conformance
from harness import CLEFC, ROOT, named

FOLDERS = ["tests/conformance", "tests/programs", "examples"]
LEVELS = [["-O0"], ["-O2", "--verify-each"]]


def check(case, flags):
    fault = conformance.check(case, str(CLEFC), flags)
    assert fault is None, fault


def is_case(path):
    return path.with_suffix(".out").exists() or conformance.marker(path, "error") or conformance.marker(path, "stop")


def cases():
    for case in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.clef") if is_case(path)):
        for flags in LEVELS[:1] if conformance.marker(case, "error") else LEVELS:
            yield f"{named(case)} {flags[0]}", partial(check, case, flags)
