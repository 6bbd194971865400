"""The algebra passes stay certified and proved, and no proved rule is idle."""

import json

from harness import CLEFC, PASSGEN, ROOT, assert_equal, fired_rules, functions_of, scratch, succeed

LEAST_PROVED_RULES = 150
# The first is written for the purpose, so the rest are seldom needed.
FOLDERS = ["tests/programs/algebra", "tests/conformance/run", "tests/programs"]


def report():
    return json.loads(succeed(PASSGEN, "--check", "--json").stdout)["passes"]


def rules_fired_by(*command):
    return fired_rules(succeed(CLEFC, *command, "--rule-stats").stderr)


def rules_that_fire(program):
    with scratch() as folder:
        return rules_fired_by("build", program, "-o", folder / "out")


def test_each_pass_is_certified_and_proved():
    passes = [one for one in report() if one["file"].startswith("passes/algebra/")]
    assert_equal({(one["structure"], one["meaning"]) for one in passes}, {("certified", "proved")})


def test_every_proved_rule_fires():
    idle = {place for one in report() for place in one["proved_at"]}
    assert len(idle) >= LEAST_PROVED_RULES, f"only {len(idle)} rules are proved"
    for example in sorted((ROOT / "backends/fpga/tests").glob("*.rules.ir")):
        idle -= rules_fired_by("pass", example.name.split(".")[0], example)
    for folder in FOLDERS:
        for program in sorted((ROOT / folder).rglob("*.clef")):
            if idle and program.with_suffix(".out").exists():
                idle -= rules_that_fire(program)
    assert_equal(idle, set())


def cases():
    return functions_of(globals())
