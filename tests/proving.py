"""Puts small passes to passgen's prover."""

import json

from harness import PASSGEN, ROOT, assert_equal, run_in


def check_text(text):
    return run_in({"case.def": text}, PASSGEN, "--check", "--json", "case.def")


def in_pass(language, members):
    """A file with one pass over a language of tests/prover/."""
    name = language.capitalize()
    return f'include "{ROOT}/tests/prover/{language}.def";\npass p : {name} -> {name} {{\n{members}\n}}\n'


def passes_of(text):
    done = check_text(text)
    assert done.returncode == 0, done.stderr[:3000]
    return json.loads(done.stdout)["passes"]


def errors_of(text):
    done = check_text(text)
    assert done.returncode == 1, f"passgen exits {done.returncode}: {done.stderr}"
    return done.stderr


def proved(language, members):
    assert_equal(passes_of(in_pass(language, members))[0]["meaning"], "proved")


def refusal(language, members):
    return errors_of(in_pass(language, members))
