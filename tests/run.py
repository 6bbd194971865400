#!/usr/bin/env python3
"""Runs every suite in suites/, or the cases whose names contain any of the given words."""

import importlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def all_cases():
    for path in sorted(Path(__file__).with_name("suites").glob("*.py")):
        for name, function in importlib.import_module(f"suites.{path.stem}").cases():
            yield f"{path.stem}: {name}", function


def passes(case):
    name, function = case
    try:
        function()
    except Exception as failure:
        print(f"FAIL {name}: {type(failure).__name__}: {failure}", flush=True)
        return False
    return True


def run_cases(cases):
    """Gives the exit status. To have no cases is a failure."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(passes, cases))
    print(f"{passed} passed, {len(cases) - passed} failed")
    return 0 if cases and passed == len(cases) else 1


def main():
    words = sys.argv[1:] or [""]
    return run_cases([case for case in all_cases() if any(word in case[0] for word in words)])


if __name__ == "__main__":
    sys.exit(main())
