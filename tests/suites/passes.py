"""Each pass alone: `tests/PASS.CASE.ir` beside it must become `tests/PASS.CASE.out`.

A first line `// flags: …` adds to the command.
"""

from functools import partial

from harness import BIN, CLEFC, ROOT, assert_equal, named, succeed


def check(command, case):
    first_line = case.read_text().split("\n")[0]
    flags = first_line.split()[2:] if first_line.startswith("// flags: ") else []
    done = succeed(*command, case.name.split(".")[0], named(case), *flags)
    assert_equal(done.stdout, case.with_suffix(".out").read_text())


def cases():
    for folder in ["passes", "backends"]:
        for case in sorted((ROOT / folder).rglob("*.ir")):
            yield named(case), partial(check, [CLEFC, "pass", "--verify-each"], case)
    for case in sorted((ROOT / "examples").rglob("*.ir")):
        yield named(case), partial(check, [BIN / case.parent.parent.name, "--pass"], case)
