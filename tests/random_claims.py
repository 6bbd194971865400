#!/usr/bin/env python3
"""Seeded random claims, judged by running the code on all its inputs and draws (for floats, on a grid).

Prints the share of the true claims that clefc proves, and fails if it proves a false one or refutes a true one.
"""

import argparse
import random
import re
from dataclasses import dataclass
from fractions import Fraction

from harness import CLEFC, run, scratch, succeed


@dataclass
class Claim:
    source: str
    is_true: bool


def printed_by(programs):
    """Runs each body, which prints one line, and gives the words of those lines."""
    text = "".join(f"let trial{i} () =\n{body}\ntrial{i} ()\n" for i, body in enumerate(programs))
    with scratch() as folder:
        (folder / "oracle.clef").write_text(text)
        return [line.split() for line in succeed(CLEFC, "run", "-O0", folder / "oracle.clef").stdout.splitlines()]


def whole(rng, names, depth):
    if depth == 0:
        return rng.choice([*names, *names, f"({rng.randint(-9, 20)})"])
    a, b, c = (whole(rng, names, rng.randrange(depth)) for _ in range(3))
    n = rng.randint(2, 9)
    return rng.choice(
        [f"({a} {operator} {b})" for operator in ["+", "-", "*", "+", "-", "&&&", "|||", "^^^"]]
        + [f"({a} / {n})", f"({a} % {n})", f"({a} / ({b} ||| 1))", f"({a} % (abs {b} + 1))", f"({a} >>> {n % 4})"]
        + [f"({a} <<< ({b} &&& 3))", f"(int (byte {a} + {n * 25}uy))", f"(int (sbyte {a} * {n}y))", f"(abs {a})"]
        + [f"(min {a} {b})", f"(if {a} < {b} then {c} else {a})", f"(if {a} = {b} then {b} else {c})"]
    )


def real(rng, depth):
    if depth == 0:
        return rng.choice(["x", "y", "x", "y", f"({rng.randint(-30, 30) / 10})"])
    a, b = (real(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [f"({a} {operator} {b})" for operator in "+-*"]
        + [f"({name} {a})" for name in ["sin", "cos", "abs", "exp", "floor", "tanh"]]
        + [f"(sqrt (abs {a}))", f"({a} / (1.0 + {b} * {b}))", f"(max {a} {b})", f"(log (1.0 + abs {a}))"]
    )


def extremes(loops, value, form="%d"):
    return (
        f"    let values = [| {loops} {value} |]\n"
        f'    printfn "{form} {form} %b" (Array.min values) (Array.max values) (Array.forall (fun v -> v = v) values)'
    )


def integers(rng, count):
    cases = [(whole(rng, "ab", 3), -rng.randint(0, 40), rng.randint(1, 300)) for _ in range(count)]
    loops = [f"for a in {low} .. {high} do for b in -8 .. 30 ->" for _, low, high in cases]
    outputs = printed_by(extremes(loop, value) for loop, (value, _, _) in zip(loops, cases, strict=True))
    for (value, low, high), (least, most, _) in zip(cases, outputs, strict=True):
        miss = rng.choice([0, 0, 1])
        test = rng.choice([f"result >= {int(least) + miss}", f"result <= {int(most) - miss}"])
        contract = f'[<Requires("{low} <= a && a <= {high} && -8 <= b && b <= 30"); Ensures("{test}")>]'
        yield Claim(f"{contract}\nlet NAME (a: int) (b: int) = {value}", miss == 0)


def loops(rng, count):
    steps = [whole(rng, "ia", 2) for _ in range(count)]
    outputs = printed_by(extremes("for a in -5 .. 20 do for i in 0 .. 199 ->", step) for step in steps)
    counts = "for a in -5 .. 20 do for n in 1 .. 200 ->"
    totals = printed_by(
        extremes(counts, f"Seq.sum (seq {{ for i in 0 .. n - 1 -> {step} - ({most}) + 1 }})")
        for step, (_, most, _) in zip(steps, outputs, strict=True)
    )
    for step, (_, most, _), (_, excess, _) in zip(steps, outputs, totals, strict=True):
        miss = rng.choice([0, 0, 1])
        rate = int(most) - miss
        yield Claim(
            f'[<Requires("-5 <= a && a <= 20 && 0 <= n && n <= 200"); Ensures("result <= ({rate}) * n")>]\n'
            "let NAME (a: int) (n: int) =\n    let mutable total = 0\n    for i in 0 .. n - 1 do\n"
            f"        Proof.invariant (total <= ({rate}) * i)\n        total <- total + {step}\n    total",
            miss == 0 or int(excess) <= 0,
        )


def floats(rng, count):
    cases = [(real(rng, 3), rng.randint(-4, 0), rng.randint(1, 4)) for _ in range(count)]
    grid = "for i in 0 .. 120 do for j in 0 .. 120 ->"
    grid += " let x, y = float ({0}) + float (i * {1}) / 120.0, float j / 60.0 in"
    outputs = printed_by(extremes(grid.format(low, high - low), value, "%.17g") for value, low, high in cases)
    for (value, low, high), (least, most, are_numbers) in zip(cases, outputs, strict=True):
        if are_numbers == "true" and max(abs(float(least)), abs(float(most))) < 1e9:
            margin = (float(most) - float(least) + 0.1) * rng.choice([0.25, 0.25, -0.001])
            test = rng.choice([f"result >= {float(least) - margin:.9f}", f"result <= {float(most) + margin:.9f}"])
            contract = f'[<Requires("{low}.0 <= x && x <= {high}.0 && 0.0 <= y && y <= 2.0"); Ensures("{test}")>]'
            yield Claim(f"{contract}\nlet NAME (x: float) (y: float) = {value}", margin > 0)


def chances(rng, count):
    cases = []
    for _ in range(count):
        first, second = rng.randint(2, 12), rng.choice([3, 8, 40, 1000])
        accepts = rng.choice(["true", f"t < {second - 1}", "r = 0 || t % 3 <> 1", "r <= t"])
        event = f"{whole(rng, 'rt', 2)} {rng.choice(['<', '=', '>='])} {rng.randint(0, 6)}"
        cases.append((first, second, accepts, event))
    outputs = printed_by(
        f"    let all = [| for r in 0 .. {first - 1} do for t in 0 .. {second - 1} do"
        f" if {accepts} then yield {event} |]\n"
        '    printfn "%d %d" (Array.filter id all).Length all.Length'
        for first, second, accepts, event in cases
    )
    for (first, second, accepts, event), (hits, total) in zip(cases, outputs, strict=True):
        miss = rng.choice([0, 0, 1])
        chance = Fraction(int(hits) + miss, int(total))
        yield Claim(
            f'[<Ensures("Pr(result) {rng.choice(["=", ">="])} {chance.numerator}.0 / {chance.denominator}.0")>]\n'
            f"let rec NAME () : bool =\n    let r, t = Random.below {first}, Random.below {second}\n"
            f"    if {accepts} then {event} else NAME ()",
            miss == 0,
        )


def masked(rng, size):
    value = rng.choice(["k", "k", "(k &&& p)", "(k * p)", "(k + r)", "(k ||| t)", "p", "r"])
    for _ in range(rng.randint(1, 2)):
        value = f"({value} {rng.choice(['^^^', '^^^', '+', '+', '&&&', '*'])} {rng.choice('rrttp')})"
    return f"({value} % {size})"


def secrets(rng, count):
    sizes = [rng.choice([2, 4, 5, 32]) for _ in range(count)]
    cases = [(size, masked(rng, size), rng.choice(["0", "r", masked(rng, size)])) for size in sizes]
    outputs = printed_by(
        f"    let tally (p: int) (k: int) =\n        let counts = Array.zeroCreate<int> {size * size}\n"
        f"        for r in 0 .. {size - 1} do\n            for t in 0 .. {size - 1} do\n"
        f"                let outcome = {first} * {size} + {second}\n"
        "                counts.[outcome] <- counts.[outcome] + 1\n        counts\n"
        f"    let all = [ for p in 0 .. {size - 1} do for k in 1 .. {size - 1} -> tally p k = tally p 0 ]\n"
        '    printfn "%b" (List.forall id all)'
        for size, first, second in cases
    )
    for (size, first, second), [is_hidden] in zip(cases, outputs, strict=True):
        yield Claim(
            f'[<Requires("0 <= k && k < {size} && 0 <= p && p < {size}"); Hides("k")>]\nlet NAME (k: int) (p: int) =\n'
            f"    let r, t = Random.below {size}, Random.below {size}\n    {first}, {second}",
            is_hidden == "true",
        )


FAMILIES = {family.__name__: family for family in [integers, loops, floats, chances, secrets]}


def verdicts(claims):
    """For each claim: "proved", "false" or "undecided"."""
    owners = [i for i, claim in enumerate(claims) for _ in claim.source.splitlines()]
    with scratch() as folder:
        sources = [claim.source.replace("NAME", f"claim{i}") for i, claim in enumerate(claims)]
        (folder / "claims.clef").write_text("\n".join(sources) + "\n")
        done = run(CLEFC, "check", folder / "claims.clef", timeout=3000)
    errors = re.findall(r"(?m)^\S+:(\d+):\d+: error\[(\w+)\]: (.*)", done.stderr)
    assert done.returncode == (1 if errors else 0), done.stderr
    found = ["proved"] * len(claims)
    for line, code, message in errors:
        assert code in ("CCS8401", "CCS8403", "CCS8404"), done.stderr
        owner = owners[int(line) - 1]
        found[owner] = "undecided" if "cannot be proved" in message and found[owner] != "false" else "false"
    return found


def judged(family, seed, count):
    claims = list(FAMILIES[family](random.Random(seed), count))
    results = list(zip(claims, verdicts(claims), strict=True))
    for claim, verdict in results:
        assert claim.is_true or verdict != "proved", f"a false claim is proved:\n{claim.source}"
        # A grid can miss a float that breaks a claim.
        if family != "floats":
            assert not claim.is_true or verdict != "false", f"a true claim is refuted:\n{claim.source}"
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES))
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--undecided", action="store_true", help="print the claims that are neither proved nor refuted")
    options = parser.parse_args()
    for family in options.families:
        results = judged(family, options.seed, options.count)
        true, false = ([verdict for claim, verdict in results if claim.is_true == kind] for kind in (True, False))
        print(
            f"{family}: {true.count('proved')} of {len(true)} true claims are proved;"
            f" {false.count('false')} of {len(false)} false ones get a counterexample, and none is proved",
            flush=True,
        )
        for claim, verdict in results:
            if options.undecided and verdict == "undecided":
                print(f"// {'true' if claim.is_true else 'false'}\n{claim.source}")


if __name__ == "__main__":
    main()
