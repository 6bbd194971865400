"""The programs in tests/contracts/. Comments in them say what must happen on each line:

// error CODE words | more words     a diagnostic that holds these words (or `// warning CODE …`), and no others
// tier N                            the record says that the function's claims need this tier
"""

import json
import os
import re
from functools import partial

import random_claims
from harness import (
    CLEFC,
    ROOT,
    assert_contains,
    assert_equal,
    functions_of,
    named,
    names_in,
    run,
    run_in,
    scratch,
    succeed,
)

FOLDER = ROOT / "tests" / "contracts"


def marked_lines(path, pattern):
    lines = enumerate(path.read_text().splitlines(), 1)
    return {number: found for number, line in lines if (found := re.search(pattern, line))}


def diagnostics(text):
    parts = re.split(r"(?m)^\S+:(\d+):\d+: (?=error|warning)", text)[1:]
    without_source = [re.sub(r"(?m)^ *\d* \|.*$", "", message) for message in parts[1::2]]
    return list(zip(map(int, parts[::2]), without_source, strict=True))


def check_refused(path):
    done = run(CLEFC, "check", path)
    expected = marked_lines(path, r"// (error|warning) (\w+) (.*)")
    found = diagnostics(done.stderr)
    assert_equal(sorted(line for line, _ in found), sorted(expected))
    for line, message in found:
        severity, code, words = expected[line].groups()
        assert_contains(message, f"{severity}[{code}]", *words.split(" | "))
    assert_equal(done.returncode, 1)


def check_accepted(path):
    """At -O0 the proved facts about integers are also checked as the program runs."""
    with scratch() as folder:
        done = succeed(CLEFC, "build", "-O0", path, "-o", folder / "program", "--record", folder / "record.json")
        assert_equal(done.stderr, "")
        assert_equal(succeed(folder / "program").stdout, path.with_suffix(".out").read_text())
        check_tiers(path, json.loads((folder / "record.json").read_text())["obligations"])


def line_of(obligation):
    return int(obligation["where"].split(":")[-2])


def check_tiers(path, obligations):
    """A function's claims lie between the blank lines around it."""
    lines = [*path.read_text().splitlines(), ""]
    for line, marker in marked_lines(path, r"// tier (\d)").items():
        first = max(i for i in range(line) if i == 0 or not lines[i - 1])
        last = lines.index("", line)
        tiers = [o["tier"] for o in obligations if o["step"] == "report_claims" and first < line_of(o) <= last]
        assert_equal((line, max(tiers)), (line, int(marker[1])))


def compiled(source, *words, env=None):
    return run_in({"program.clef": source}, CLEFC, *words, "program.clef", env=env)


SCAN = """
let lastBefore (items: int[]) (limit: int) =
    let mutable left, taken, last = items.Length, 0, 0
    while left > 0 && last < limit do
        Proof.invariant (taken >= 0 && taken + left = items.Length)
        last <- items.[taken]
        taken <- taken + 1
        left <- left - 1
    last

exit (lastBefore (Array.init (int (DateTime.now ())) id) (int (Sys.nanoTime ())))
"""


def test_proved_facts_remove_checks():
    def bounds_checks(source):
        mlir = compiled(source, "build", "--emit", "mlir", "--verify-each").stdout
        assert "llvm.func" in mlir or "func.func" in mlir, mlir
        assert "a fact that was proved" not in mlir
        return "outside the bounds" in mlir

    assert bounds_checks(re.sub(r" *Proof.invariant.*\n", "", SCAN))
    assert not bounds_checks(SCAN)


def test_an_unproved_requirement_is_checked_at_run_time():
    source = '[<Requires("n > 0")>]\nlet share (n: int) = 60 / n\n'
    source += 'for n in Seq.initInfinite (fun i -> 2 - i) do printfn "%d" (share n)\n'
    done = compiled(source, "run")
    assert_equal((done.returncode, done.stdout), (70, "30\n60\n"))
    assert_contains(done.stderr, "warning[CCS0400]", "program.clef:1: `share` requires `n > 0`")


def test_explain_gives_each_function_its_proof():
    source = (
        '[<Ensures("result > x")>]\nlet next (x: int) = x + 1\n[<Ensures("result >= 0"); Requires("x <> 0")>]\n'
        "let square (x: int) = x * x\nlet all (xs: seq<int>) = Seq.map square xs\nlet plain (x: int) = x\n"
    )
    rows = json.loads(compiled(source, "explain", "--json").stdout)["bindings"]
    found = {row["name"]: row["proof"] for row in rows if "->" in row["type"]}
    assert_equal(found, {"next": "tier 2", "square": "tier 3", "all": "checked at run time", "plain": None})


PAD = '[<Hides("bit")>]\nlet pad (bit: bool) = bit <> (Random.below 2 = 1)\n'


def test_only_tier_4_needs_rocq():
    bare = {**os.environ, "PATH": "/nonexistent"}
    assert_contains(compiled(PAD, "check", env=bare).stderr, "error[CCS8404]", "needs Rocq")
    coin = '[<Ensures("Pr(result = 0) = 0.5")>]\nlet coin () = Random.below 2\n'
    assert_equal(compiled(coin, "check", env=bare).returncode, 0)


def test_rocq_leaves_nothing_behind():
    with scratch({"pad.clef": PAD}) as folder:
        succeed(CLEFC, "check", "pad.clef", cwd=folder)
        assert_equal(names_in(folder), ["pad.clef"])


def check_random(family, count):
    verdicts = [verdict for _, verdict in random_claims.judged(family, 7, count)]
    assert "proved" in verdicts and "false" in verdicts, verdicts


def cases():
    for path in sorted(FOLDER.glob("*.clef")):
        yield named(path), partial(check_accepted if path.with_suffix(".out").exists() else check_refused, path)
    for family, count in {"integers": 6, "chances": 4}.items():
        yield f"random {family}", partial(check_random, family, count)
    yield from functions_of(globals())
