"""The passes in the README and the tutorial do what the text says."""

import json
import re

from harness import ROOT, assert_contains, assert_equal, functions_of
from proving import check_text

NAIVE, DOUBLE, ABSORB = re.findall(r"```def\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(), re.S)
CALC = ROOT / "examples" / "calc" / "calc.def"
CLEF = ROOT / "ir-languages" / "languages.def"


def check(base, addition):
    return check_text(f'include "{base}";\n{addition}')


def assert_certified_and_proved(done):
    assert done.returncode == 0, done.stderr
    added = json.loads(done.stdout)["passes"][-1]
    assert_equal((added["structure"], added["meaning"]), ("certified", "proved"))


def test_the_first_attempt_is_refused():
    assert_contains(check(CALC, NAIVE).stderr, "this rule copies a, which may have an effect")


def test_the_repaired_pass_is_proved():
    assert_certified_and_proved(check(CALC, DOUBLE))
    assert_equal(check(CALC, DOUBLE.replace("Add(Ref", "Sub(Ref")).returncode, 1)


def test_the_clefc_pass_is_proved():
    assert_certified_and_proved(check(CLEF, ABSORB))


def test_the_readme_shows_the_same_pass():
    assert_contains((ROOT / "README.md").read_text(), ABSORB.split("\n")[3].strip())
    assert_equal(check(CLEF, ABSORB.replace("=> a", "=> b")).returncode, 1)


def cases():
    return functions_of(globals())
