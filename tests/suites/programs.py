"""Clef programs, judged as conformance.py describes: unoptimised, and optimised with every edge rechecked.

One that does not stop is run again, to see that it frees all that it allocates.
"""

from functools import partial

import conformance
import leaks
from harness import CLEFC, ROOT, named, scratch

FOLDERS = ["tests/conformance", "tests/programs", "examples"]
LEVELS = [["-O0"], ["-O2", "--verify-each"]]


def check(case, flags):
    with scratch() as folder:
        build = [str(CLEFC), "build", str(case), "-o", str(folder / "program"), *flags]
        if error := conformance.marker(case, "error"):
            conformance.check_rejected(build, case, *error)
            return
        conformance.must(build)
        conformance.check_program(case, folder / "program")
        if leaks.must_free_everything(case):
            leaks.check_frees_everything(case, folder / "program")


def is_case(path):
    return path.with_suffix(".out").exists() or conformance.marker(path, "error") or conformance.marker(path, "stop")


def cases():
    for case in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.clef") if is_case(path)):
        for flags in LEVELS[:1] if conformance.marker(case, "error") else LEVELS:
            yield f"{named(case)} {flags[0]}", partial(check, case, flags)
