#!/usr/bin/env python3
"""Seeded random designs. `tests/random_designs.py FIRST COUNT` checks each against its step function on the CPU."""

import random
import sys
from pathlib import Path

import circuits

SIZED = ["byte", "sbyte", "int16", "uint16", "int32", "uint32"]
HEADER = """module Random

type Mode =
    | Rest
    | Run of count: int * isUp: bool
    | Hold of int option
    | Pair of int * int

type State = {{ A: int; B: int; C: int; Flag: bool; Mode: Mode; Cells: int[] }}
type Inputs = {{ [<Range({0}, {1})>] X: int; [<Range(0, {2})>] Y: int; Z: {3}; P: bool; Q: bool }}
type Outputs = {{ U: int; V: int; W: bool; Seen: int }}
type Design = {{ InitialState: State; Step: State -> Inputs -> State * Outputs }}

let weights = [| 3; -1; 4; 1; -5; 9; 2; 6 |]

let step (s: State) (i: Inputs) =
"""


class Writer:
    """Each expression comes with a bound on its magnitude, which keeps the CPU from overflowing."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.length = self.chance.choice([2, 3, 5, 64])
        self.numbers = [(name, 1000) for name in ["s.A", "s.B", "s.C", "i.X", "i.Y", "s.Cells[1]"]] + [
            ("(int i.Z)", 2**32)
        ]
        self.truths = ["s.Flag", "i.P", "i.Q", "(s.Mode = Rest)", "(s.Mode > Run (2, false))"]

    def constant(self):
        return self.chance.choice([1, 2, 3, 4, 5, 7, 8, 10, 12, 16, 31, 100, 255, 256, 999])

    def leaf(self):
        if self.chance.random() < 0.2:
            n = self.constant() * self.chance.choice([0, 1, 1, 1, -1])
            return f"({n})", abs(n)
        return self.chance.choice(self.numbers)

    def number(self, depth):
        if depth == 0:
            return self.leaf()
        (a, m), (b, n) = self.number(depth - 1), self.number(self.chance.randrange(depth))
        k, sign = self.constant(), self.chance.choice(["", "", "-"])
        shift, kind = self.chance.randint(0, 7), self.chance.choice(SIZED)
        both = max(m, n)
        code, bound = self.chance.choice([
            (f"({a} + {b})", m + n),
            (f"({a} - {b})", m + n),
            (f"({a} * {b})", m * n),
            (f"({a} * {sign}{k})", m * k),
            (f"({a} / {sign}{k})", m),
            (f"({a} % {sign}{k})", k),
            (f"({a} / (abs {b} % 9 + 1))", m),
            (f"(if {b} = 0 then 1 else {a} % {b})", both + 1),
            (f"({a} {self.chance.choice(['&&&', '|||', '^^^'])} {b})", 2 * both + 1),
            (f"(~~~{a})", m + 1),
            (f"({a} <<< {shift})", m << shift),
            (f"({a} >>> {shift})", m),
            (f"({a} <<< ({b} &&& 3))", 8 * m),
            (f"({a} >>> clamp 0 9 {b})", m),
            (f"({self.chance.choice(['min', 'max'])} {a} {b})", both),
            (f"(compare {a} {b})", 1),
            (f"(int ({kind} {a} {self.chance.choice(['+', '-', '*', '^^^'])} {kind} {b}))", 2**32),
            (f"(int ({kind} {a} {self.chance.choice(['<<<', '>>>'])} {b}))", 2**32),
            (f"(if {self.truth(depth - 1)} then {a} else {b})", both),
            (f"(if {self.truth(0)} then {a} else {b})", both),
            (f"weights[{a} &&& 7]", 9),
            (f"s.Cells[abs {a} % {self.length}]", 1000),
            (f"(match {a} % 4 with | 0 | 2 -> {b} | 1 when i.P -> {k} | n -> n)", n + k + 4),
            (f"(match s.Mode with | Run (n, true) | Hold (Some n) -> n | Pair (m, n) when m < n -> m | _ -> {a})",
             m + 1000),
            (f"([ {a}; {b}; {k} ] |> List.filter (fun n -> n > 2) |> List.fold (+) 0)", m + n + k),
            (f"([| {a}; {b} |] |> Array.tryFind (fun n -> n % 2 = 0) |> Option.defaultValue {k})", both + k),
        ])  # fmt: skip
        return (code, bound) if bound < 2**44 else (f"({a} % 1000)", 1000)

    def truth(self, depth):
        if depth == 0 and self.chance.random() < 0.5:
            return self.chance.choice(self.truths)
        if depth > 0 and self.chance.random() < 0.5:
            return (
                f"({self.truth(depth - 1)} {self.chance.choice(['&&', '||', '<>', '&& not'])} {self.truth(depth - 1)})"
            )
        return f"({self.number(depth)[0]} {self.chance.choice(['<', '<=', '=', '<>', '>', '>='])} {self.number(0)[0]})"

    def stored(self):
        value, k = self.number(self.chance.randint(0, 2))[0], self.constant()
        return self.chance.choice([f"({value} % {k})", f"({value} &&& {k})", f"(clamp -{k} {self.constant()} {value})"])

    def register(self, name):
        k, when = self.constant(), self.truth(1)
        return self.chance.choice([
            self.stored(),
            f"(if {when} then {self.stored()} else {name})",
            f"(if {name} = {k} then 0 elif {when} then {name} + 1 else {name})",
            f"(if {when} && {name} < {k} then {name} + 1 elif {name} > -{self.constant()} then {name} - 1 else 0)",
        ])  # fmt: skip

    def mode(self):
        return self.chance.choice([
            "Rest", "s.Mode", "Hold None", f"Run ({self.stored()}, {self.truth(0)})", f"Hold (Some {self.stored()})",
            f"Pair ({self.stored()}, {self.stored()})", f"Pair ({self.stored()}, 3)",
        ])  # fmt: skip

    def cells(self):
        index, value = f"(abs {self.number(1)[0]} % {self.length})", self.stored()
        return self.chance.choice([
            f"if {self.truth(0)} then Array.updateAt {index} {value} s.Cells else s.Cells",
            f"s.Cells |> Array.mapi (fun k old -> if i.P && k = {index} then {value} else old)",
            f"(let cells = Array.copy s.Cells in cells[{index}] <- {value}; cells)",
        ])  # fmt: skip

    def design(self):
        lines = []
        for k in range(5):
            code, bound = self.number(self.chance.randint(1, 2))
            lines.append(f"let n{k} = {code}")
            self.numbers.append((f"n{k}", bound))
        lines += [
            "let mode =",
            "    match s.Mode with",
            f"    | Rest when {self.truth(0)} -> {self.mode()}",
            f"    | Run (n, isUp) when n < {self.constant()} && i.Q -> Run (n + 1, not isUp)",
            f"    | Pair (m, n) when {self.truth(0)} -> Pair (n, m)",
            f"    | _ -> if {self.truth(0)} then {self.mode()} elif i.P then {self.mode()} else {self.mode()}",
            f"let cells = {self.cells()}",
            "let seen =",
            "    match s.Mode with",
            "    | Rest -> -1 | Hold n -> defaultArg n -2 | Run (n, _) -> n | Pair (m, n) -> m - 2 * n",
            f"{{ A = {self.register('s.A')}",
            f"  B = {self.register('s.B')}",
            f"  C = {self.register('s.C')}",
            f"  Flag = {self.truth(1)}",
            "  Mode = mode",
            "  Cells = cells },",
            f"{{ U = {self.number(2)[0]}",
            f"  V = n4 + s.A + s.B + s.C + cells[i.Y % {self.length}]",
            f"  W = {self.truth(1)}",
            "  Seen = seen }",
        ]
        ends = [
            -self.constant() * self.chance.randint(0, 1),
            self.constant(),
            self.constant(),
            self.chance.choice(SIZED),
        ]
        start = (
            f"{{ A = 0; B = 1; C = 0; Flag = false; Mode = Rest; Cells = Array.init {self.length} (fun k -> k % 3) }}"
        )
        body = "".join(f"    {line}\n" for line in lines)
        return (
            f"{HEADER.format(*ends)}{body}\n[<HardwareModule>]\nlet top = {{ InitialState = {start}; Step = step }}\n"
        )


def designs(seeds):
    return [circuits.with_stimulus(Writer(seed).design(), seed, cycles=200) for seed in seeds]


def main():
    first, count = int(sys.argv[1]), int(sys.argv[2])
    made = designs(range(first, first + count))
    failures = 0
    for seed, (design, trace) in enumerate(zip(made, circuits.cpu_traces(made), strict=True), first):
        try:
            circuits.check_against_cpu(design, trace)
        except AssertionError as failure:
            kept = Path(f"build/random-design-{seed}.clef")
            kept.write_text(design.source)
            print(f"FAIL {kept}: {failure}", flush=True)
            failures += 1
    print(f"{count - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
