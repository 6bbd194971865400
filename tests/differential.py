#!/usr/bin/env python3
"""Compares random programs at -O0, at -O2, and with an optional pass skipped: differential.py FIRST_SEED COUNT."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import leaks
import run as runner
import typed_programs
from harness import CLEFC, ROOT, assert_equal, run, scratch, succeed


@cache
def optional_passes():
    texts = [path.read_text() for path in ROOT.glob("passes/*/*.def")]
    return sorted(re.search(r"^pass (\w+)", text, re.M)[1] for text in texts if re.search(r"^  optional;", text, re.M))


def check_same(given, plain, other):
    # An optimiser may drop an overflow, and the exact result then stands.
    if "overflow" in plain.stderr:
        assert other.returncode in (0, 70) and other.stdout.startswith(plain.stdout), (given, plain, other)
    else:
        assert_equal(*[(given, done.returncode, done.stdout, done.stderr) for done in (other, plain)])
    assert "never freed" not in other.stderr + plain.stderr, (given, plain, other)


def check(seed):
    skipped = optional_passes()[seed % len(optional_passes())]
    builds = {"plain": ["-O0"], "optimised": ["-O2", "--verify-each"], "skipping": ["-O2", "--skip", skipped]}
    with scratch() as folder:
        (folder / "random.clef").write_text(typed_programs.program(seed))
        for name, flags in builds.items():
            succeed(CLEFC, "build", "random.clef", *flags, "-o", name, cwd=folder, timeout=600)
        for given in typed_programs.inputs(seed):
            plain = run(folder / "plain", stdin=given, env=leaks.WITH_MALLOC)
            assert plain.returncode in (0, 70), (given, plain)
            check_same(given, plain, run(folder / "optimised", stdin=given, env=leaks.WITH_MALLOC))
            check_same(given, plain, run(folder / "skipping", stdin=given))


def cases(seeds):
    return [(f"seed {seed}", partial(check, seed)) for seed in seeds]


def main():
    first, count = map(int, sys.argv[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(runner.passes, cases(range(first, first + count))))
    print(f"{passed} passed, {count - passed} failed")
    return int(passed < count)


if __name__ == "__main__":
    sys.exit(main())
