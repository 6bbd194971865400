#!/usr/bin/env python3
"""Damages the compiler's own rules mechanically, and reports what catches each mutant.

It works on a copy of the built tree. It fails if a mutant of a proved rule is neither refused nor proved again.
"""

import argparse
import json
import os
import random
import re
import shutil
import sys
from collections import Counter
from dataclasses import dataclass

from harness import ROOT, fired_rules, run, succeed

COPY = ROOT / "build" / "mutants"
PROGRAMS = "tests/conformance/run"

OPPOSITES = [
    ("Add", "Sub"), ("Mul", "Div"), ("BitAnd", "BitOr"), ("Less", "LessEqual"), ("Greater", "GreaterEqual"),
    ("Neg", "BitNot"), ("ShiftLeft", "ShiftRight"), ("true", "false"), ("sum", "difference"),
    (" + ", " - "), (" < ", " <= "), (" > ", " >= "), (" == ", " != "), (" && ", " || "), (" & ", " | "),
]  # fmt: skip

# What passgen says when it has understood a rule and found it wrong, rather than failed to read it.
VERDICTS = re.compile(r"error: .*(this rule|this clause|ill typed|is lost|is established|never annotates|no clause)")

REFUSED, EQUIVALENT, RECHECK, TESTS, SURVIVED, ESCAPED = OUTCOMES = [
    "refused by passgen",
    "proved again",
    "caught by the edge recheck",
    "caught by tests",
    "survived",
    "no longer proved",
]


@dataclass(frozen=True)
class Mutant:
    place: str  # file:line
    kind: str
    start: int
    end: int
    replacement: str

    @property
    def path(self):
        return COPY / self.place.partition(":")[0]


def extent_of_rule(text, line):
    start = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
    depth = 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|//.*|[][(){};]', text[start:]):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == ";" and depth == 0:
            return start, start + token.end()
    return start, len(text)


def edits_of(rule):
    for found in re.finditer(r"\b([a-z]\w*), ([a-z]\w*)(?=[,)\]])", rule):
        if found[1] != found[2]:
            yield "swap operands", found, f"{found[2]}, {found[1]}"
    for found in re.finditer(r"(?<![\w.])\d+(?![\w])", rule):
        yield "change a constant", found, str(int(found[0]) + 1)
    for old, new in OPPOSITES + [pair[::-1] for pair in OPPOSITES]:
        for found in re.finditer(rf"\b{old}\b" if old.isalpha() else re.escape(old), rule):
            yield "change an operator", found, new
    for found in re.finditer(r"\s+when\b[^;{}]*?(?=\s*(=>|;|unproved))", rule):
        yield "drop a guard", found, ""
    for found in re.finditer(r" && \w+\([^()]*\)", rule):
        yield "drop a guard", found, ""
    for found in re.finditer(r"annotate\(((?:[^(),]|\([^()]*\))+), \w+, (?:[^()]|\([^()]*\))+\)", rule):
        yield "drop an annotation", found, found[1]


def mutants_of(places):
    for place in places:
        file, _, line = place.partition(":")
        text = (COPY / file).read_text()
        start, end = extent_of_rule(text, int(line))
        for kind, found, replacement in edits_of(text[start:end]):
            yield Mutant(place, kind, start + found.start(), start + found.end(), replacement)


def check(file):
    """Checks as little of the compiler as holds the file."""
    root = "passes.def"
    if file.startswith("passes/algebra/"):
        root = "alone.def"
        (COPY / root).write_text(f'include "ir-languages/languages.def"; include "{file}";')
    return run("build/bin/passgen", "--check", "--json", root, cwd=COPY, timeout=600)


def proved_places(report):
    return {place for one in json.loads(report)["passes"] for place in one["proved_at"]}


def judge_by_running(programs):
    if run("make", "build/bin/clefc", cwd=COPY, timeout=1200).returncode:
        return None
    for program in programs:
        built = run("build/bin/clefc", "build", program, "-o", "program", cwd=COPY)
        if built.returncode:
            return RECHECK if built.returncode == 3 else TESTS
        if run("timeout", "10", "./program", cwd=COPY).stdout != program.with_suffix(".out").read_text():
            return TESTS
    return SURVIVED


def judge(mutant, was_proved, programs):
    """The outcome, or None if the mutant is not even well formed."""
    original = mutant.path.read_text()
    removed = original[mutant.start : mutant.end]
    # Keeping the line breaks keeps the places of the rules.
    padding = "\n" * removed.count("\n")
    mutant.path.write_text(original[: mutant.start] + mutant.replacement + padding + original[mutant.end :])
    try:
        done = check(mutant.place.partition(":")[0])
        if done.returncode:
            return REFUSED if VERDICTS.search(done.stderr) else None
        if was_proved:
            return EQUIVALENT if mutant.place in proved_places(done.stdout) else ESCAPED
        return judge_by_running(programs)
    finally:
        mutant.path.write_text(original)


def taking_turns(mutants):
    """The first of each kind of damage, then the second of each, and so on, so that each kind has its share."""
    seen, turn_of = Counter(), []
    for mutant in mutants:
        turn_of.append(seen[mutant.kind])
        seen[mutant.kind] += 1
    return [mutants[i] for i in sorted(range(len(mutants)), key=lambda i: turn_of[i])]


def try_sample(title, places, wanted, was_proved, programs):
    mutants = list(mutants_of(sorted(places)))
    random.Random(1).shuffle(mutants)
    outcomes = Counter()
    for mutant in taking_turns(mutants):
        if outcomes.total() == wanted:
            break
        if outcome := judge(mutant, was_proved, programs):
            outcomes[outcome] += 1
            if outcome != REFUSED:
                print(f"{mutant.place}: {mutant.kind} ({mutant.replacement.strip()}): {outcome}", flush=True)
    print(f"{outcomes.total()} mutants of {title}")
    for outcome in filter(outcomes.get, OUTCOMES):
        print(f"  {outcomes[outcome]:4}  {outcomes[outcome] / outcomes.total():4.0%}  {outcome}", flush=True)
    return outcomes


def copy_tree():
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, symlinks=True, ignore=shutil.ignore_patterns(".git", COPY.name))


def rules_that_fire(programs):
    places = set()
    for program in programs:
        report = succeed("build/bin/clefc", "build", program, "--rule-stats", "-o", "program", cwd=COPY).stderr
        places |= fired_rules(report)
    return places


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--proved", type=int, default=200, help="how many mutants of proved rules to try")
    parser.add_argument("--others", type=int, default=40, help="how many of the rest; each may rebuild clefc")
    parser.add_argument("--programs", type=int, default=8, help="how many programs test each of those")
    options = parser.parse_args()
    os.environ.pop("MAKEFLAGS", None)
    copy_tree()
    cases = [path for path in sorted((COPY / PROGRAMS).rglob("*.clef")) if path.with_suffix(".out").exists()]
    cases = [path for path in cases if not path.with_suffix(".in").exists()]
    programs = random.Random(1).sample(cases, options.programs)
    proved = proved_places(check("passes.def").stdout)
    outcomes = try_sample("proved rules", proved, options.proved, True, programs)
    try_sample("other rules", rules_that_fire(programs) - proved, options.others, False, programs)
    shutil.rmtree(COPY)
    return 1 if outcomes[ESCAPED] else 0


if __name__ == "__main__":
    sys.exit(main())
