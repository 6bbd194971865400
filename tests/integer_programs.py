"""Seeded random Clef programs that work near the edges of integer ranges and arrays."""

import random

LARGEST = 2**63 - 1
EDGES = [255, 256, 65535, 2**30, 2**31, 2**32 - 1, 2**32, 3037000500, 2**62, LARGEST - 1, LARGEST]
SIZED = ["byte", "sbyte", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
COMPARISONS = ["<", "<=", ">", ">=", "=", "<>"]
FUNCTIONS = 8
SHARED = """\
type Holder = { mutable Items: int[]; mutable Size: int }
let read () = Parse.int (Console.readln ())
let which = read ()
let first = Array.init (read ()) (fun i -> (i * 5 + 1) % 7)
let second = Array.init (read ()) (fun i -> i % 3)
let holders = [| { Items = first; Size = first.Length } |]
let holder = holders.[0]
let rows = [| first; second; [| 1; 2; 3 |] |]
let grown = ResizeArray<int[]>([ second; first ])
grown.Add second
let grid = Array2D.init first.Length second.Length (fun i j -> i - j)
let mutable limit = second.Length
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.helpers = 0

    def pick(self, *options):
        return self.random.choice(options)

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def literal(self):
        value = self.pick(*EDGES) if self.random.random() < 0.12 else self.random.randrange(10)
        return f"(-{value})" if self.random.random() < 0.15 else str(value)

    def variable(self, scope):
        return self.pick(*scope, *scope[-2:], *scope[-1:])

    def bound(self, scope):
        other = self.variable(scope)
        lengths = ["a.Length", "b.Length", "(a.Length - 1)", "holder.Size", "limit"]
        return self.pick(*lengths, "n", "m", other, self.literal())

    def item(self, scope):
        row = self.pick("0", "1", "m", self.variable(scope))
        array = self.pick(*"aaabbb", "first", "holder.Items", f"rows.[{row}]", f"grown.[{row}]", "grid")
        return f"grid.[{row}, {self.index(scope)}]" if array == "grid" else f"{array}.[{self.index(scope)}]"

    def index(self, scope):
        i, j = self.variable(scope), self.variable(scope)
        near = [f"{i} + 1", f"{i} - 1", f"{i} + {j}", f"{i} / 2", f"{i} &&& 3", f"{i} % a.Length", f"m * n + {i}"]
        return self.pick(i, scope[-1], scope[-1], self.pick(*near), f"a.Length - 1 - {scope[-1]}")

    def sized(self, scope, depth):
        kind = self.pick(*SIZED)
        left, right = (f"{kind} ({self.number(scope, depth)})" for _ in range(2))
        if self.random.random() < 0.3:
            return f"int ({left} {self.pick('<<<', '>>>')} {self.pick('1', '7', '33', self.variable(scope))})"
        return f"int ({left} {self.pick('+', '-', '*', '/', '%', '&&&', '|||', '^^^')} {right})"

    def number(self, scope, depth=2):
        if depth == 0:
            return self.pick(self.variable(scope), self.variable(scope), self.literal())
        left, right = self.number(scope, depth - 1), self.number(scope, self.random.randrange(depth))
        return self.pick(
            left,
            f"({left} {self.pick('+', '-')} {right})",
            f"({left} {self.pick('+', '-', '*', '/', '%', '&&&', '|||', '^^^')} {right})",
            f"({left} {self.pick('/', '%', '&&&', '*')} {self.pick('2', '7', '255', '1000003')})",
            f"({left} {self.pick('<<<', '>>>')} {self.pick('1', '5', '62', f'({right} &&& 63)', right)})",
            self.item(scope),
            f"(if {self.test(scope)} then {left} else {right})",
            f"({self.sized(scope, depth - 1)})",
            f"(help{self.random.randrange(self.helpers)} a b {left} {right})" if self.helpers else f"(-{left})",
        )

    def test(self, scope):
        def comparison():
            left, right = self.variable(scope), self.bound(scope)
            kind = self.pick(*SIZED) if self.random.random() < 0.15 else "int"
            return f"{kind} {left} {self.pick(*COMPARISONS)} {kind} {right}"

        first, second = comparison(), comparison()
        return self.pick(first, f"{first} && {second}", f"{first} || {second}", f"not ({first})")

    # Every turn of a loop is counted down, so that each program ends soon.
    def loop(self, scope, depth):
        i, start, end = self.name("i"), self.pick("0", "0", "1", self.bound(scope)), self.bound(scope)
        body = ["turns <- turns - 1", 'if turns < 0 then failwith "long"', *self.block([*scope, i], depth)]
        style = self.random.randrange(4)
        if style < 2:
            return [f"for {i} in {start} .. {end} do" if style else f"for {i} = {end} downto {start} do", *indent(body)]
        sign, relation = self.pick(("+", "<"), ("+", "<="), ("+", "<>"), ("-", ">"), ("-", ">="))
        start, end = (start, end) if sign == "+" else (end, start)
        step = f"{i} <- {i} {sign} {self.pick('1', '1', '2', 'm')}"
        return [f"let mutable {i} = {start}", f"while {i} {relation} {end} do", *indent([*body, step])]

    def statement(self, scope, depth):
        kind = self.random.randrange(7 if depth else 4)
        if self.random.random() < 0.15:
            size = f"{self.pick('limit', 'holder.Size')} <- {self.number(scope, 1)}"
            array = f"{self.pick('holder.Items', 'rows.[1]', 'grown.[0]')} <- {self.pick('a', 'b', 'rows.[2]')}"
            return [self.pick(size, array)]
        if kind == 0:
            return [f"{self.item(scope)} <- {self.number(scope, 1)}"]
        if kind == 1:
            return [f"x <- {self.pick('x + 1', self.number(scope))}"]
        if kind < 4:
            return [f"sum <- sum * 31L + int64 ({self.number(scope)})"]
        if kind == 4:
            return [f"if {self.test(scope)} then", *indent(self.block(scope, depth - 1))]
        return self.loop(scope, depth - 1)

    def block(self, scope, depth):
        return [line for _ in range(self.random.randint(1, 3)) for line in self.statement(scope, depth)]

    def helper(self):
        name, scope = f"help{self.helpers}", ["n", "m"]
        value, other = self.number(scope, 1), self.number(scope, 1)
        self.helpers += 1
        again = f"{name} a b (n {self.pick('- 1', '/ 2')}) {other} {self.pick('', '+ 1')}"
        head = f"let rec {name} (a: int[]) (b: int[]) n m : int ="
        return [head, f"    if n < 1 || n > 99 then {value} else {again}"]

    def function(self, number):
        scope = ["x", "m", "n"]
        start = ["let mutable sum = 0L", "let mutable turns = 300", f"let mutable x = {self.literal()}"]
        body = [*start, *self.loop(scope, self.random.randrange(2)), *self.block(scope, 2), "sum + int64 x"]
        return [f"let case{number} (a: int[]) (b: int[]) (n: int) (m: int) =", *indent(body)]


def indent(lines):
    return ["    " + line for line in lines]


def program(seed):
    """It reads five lines: which function to run, two array lengths and two numbers."""
    writer = Writer(seed)
    lines = ["module Generated", SHARED, *writer.helper(), *writer.helper()]
    for number in range(FUNCTIONS):
        lines += writer.function(number)
    lines += ["let n = read ()", "let m = read ()"]
    lines += [f'if which = {number} then printfn "%d" (case{number} first second n m)' for number in range(FUNCTIONS)]
    lines += ['for x in Array.append first second do printfn "%d" x']
    return "\n".join(lines) + "\n"


def inputs(seed, count):
    chance = random.Random(seed)

    def number():
        edge = chance.choice(EDGES)
        return chance.choice([edge, -edge - 1]) if chance.random() < 0.2 else chance.randint(-2, 9)

    for turn in range(count):
        lengths = [chance.choice([0, 1, 4, 8, 9, 10, 100]) for _ in "ab"]
        yield "".join(f"{value}\n" for value in [turn % FUNCTIONS, *lengths, number(), number()])
