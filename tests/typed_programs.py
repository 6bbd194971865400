"""Seeded random Clef programs that are well typed and always end: closures, mutation, unions, units and edge values.

Several programs share an executable, which saves most of the time of building them. It reads a seed and a number,
runs that seed's program on the number, and repeats until its input ends.
"""

import random
import re

from typed_forms import ATOMS, EFFECTS, FORMS, FUNCTION, INT, LETTERS, PRELUDE, RESET, SHOWN, TYPES

NARROW_EDGES = [0, 127, 128, 255, 256, 32767, 65535, 2**31 - 1]
EDGES = [*NARROW_EDGES, 2**31, 2**32, 2**62, 2**63 - 1]
BINDINGS = 3
NEW_NAME = re.compile(r"\$(\w+)")
PART = re.compile(r"\$(?P<stem>\w+)|(?P<brace><\||(?<! )\|>)|\{(?P<kind>[^:{}]+)(?::(?P<more>[^}]*))?\}")


class Writer:
    def __init__(self, seed, edges):
        self.random = random.Random(seed)
        self.edges = edges
        self.names = 0
        # A program keeps to a few of the forms, so that those meet each other often.
        self.forms = {kind: self.random.sample(forms, min(len(forms), 3 + len(forms) // 5))
                      for kind, forms in FORMS.items()}

    def name(self, stem):
        self.names += 1
        return f"{stem}_{self.names}"

    def atom(self, kind, scope):
        variables = [name for name, own in scope if own == kind]
        if variables and self.random.random() < 0.75:
            return self.random.choice(variables[-4:])
        if kind != INT:
            return self.random.choice(ATOMS[kind])
        value = self.random.choice(self.edges) if self.random.random() < 0.15 else self.random.randrange(1, 10)
        return f"(-{value})" if self.random.random() < 0.15 else str(value)

    def filled(self, form, scope, depth):
        names = {stem: self.name(stem) for stem in NEW_NAME.findall(form)}

        def part(found):
            if found["stem"]:
                return names[found["stem"]]
            if found["brace"]:
                return "{ " if found["brace"] == "<|" else " }"
            more = [(names[stem], LETTERS[stem[0]]) for stem in (found["more"] or "").split()]
            return self.expression(found["kind"], scope + more, depth - 1)

        return PART.sub(part, form)

    def expression(self, kind, scope, depth):
        chance = self.random.random()
        if depth <= 0 or chance < 0.1:
            return self.atom(kind, scope)
        if chance < 0.2:
            return self.filled(f"(if {{bool}} then {{{kind}}} else {{{kind}}})", scope, depth)
        if chance < 0.27:
            return self.filled(f"(({self.random.choice(EFFECTS)}); {{{kind}}})", scope, depth)
        if chance < 0.34:
            name, own = self.name("v"), self.random.choice(TYPES)
            value = self.expression(own, scope, depth - 1)
            body = self.expression(kind, [*scope, (name, own)], depth - 1)
            return f"(let {name}: {own} = {value} in {body})"
        return self.filled(self.random.choice(self.forms[kind]), scope, depth)


def program(seed, edges=EDGES):
    writer = Writer(seed, edges)
    lines = [
        f"module Program{seed} =",
        f"    let helper (input: int): int = {writer.expression(INT, [('input', INT)], 2)}",
        "    let main (input: int) =",
    ]
    scope = [("helper", FUNCTION), ("input", INT)]
    for _ in range(BINDINGS):
        name, kind = writer.name("v"), writer.random.choice(TYPES)
        lines.append(f"        let {name}: {kind} = {writer.expression(kind, scope, 3)}")
        scope.append((name, kind))
    for i, (name, kind) in enumerate(scope[-BINDINGS:]):
        array, value = SHOWN[kind]
        lines.append(f"        {array}.[{i}] <- {value.format(name)}")
    return "\n".join(lines) + "\n"


def definitions(seeds, edges=EDGES):
    """The programs of a range of seeds, and `runProgram seed input`."""
    mains = "; ".join(f"Program{seed}.main" for seed in seeds)
    return PRELUDE + "".join(program(seed, edges) for seed in seeds) + f"""\
let programs = [| {mains} |]
let runProgram (seed: int) (input: int) =
    {"; ".join(RESET)}
    programs.[seed - {seeds[0]}] input
    for i in 0 .. {BINDINGS - 1} do Console.write (string numbers.[i] + " " + string reals.[i] + " " + texts.[i] + ";")
    Console.writeln ""
"""


def executable(seeds, edges=EDGES):
    return definitions(seeds, edges) + """\
let rec serve () =
    match Console.tryReadln () with
    | Some seed ->
        runProgram (Parse.int seed) (Parse.int (Console.readln ()))
        serve ()
    | None -> ()
serve ()
"""


def runs(seeds, edges=EDGES):
    """Each seed, with each number that its program is given. A run that ends prints one line."""
    return [(seed, number) for seed in seeds for number in [0, 3, -200, random.Random(seed).choice(edges[1:])]]


def as_input(runs):
    return "".join(f"{seed}\n{number}\n" for seed, number in runs)
