"""Each pass alone: `tests/PASS.CASE.ir` beside it must become `tests/PASS.CASE.out`."""

from functools import partial

from harness import BIN, CLEFC, ROOT, assert_equal, named, succeed


def check(command, case):
    done = succeed(*command, case.name.split(".")[0], case)
    assert_equal(done.stdout, case.with_suffix(".out").read_text())


def cases():
    for folder in ["passes", "backends"]:
        for case in sorted((ROOT / folder).rglob("*.ir")):
            yield named(case), partial(check, [CLEFC, "pass", "--verify-each"], case)
    for case in sorted((ROOT / "examples").rglob("*.ir")):
        yield named(case), partial(check, [BIN / case.parent.parent.name, "--pass"], case)
