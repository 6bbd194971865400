"""Seeded random Clef programs that are well typed and always end: closures, mutation, unions, units and edge values.

A program reads which of its cases to run and a number to give it, so that one case's stop does not hide the others.
"""

import random
import re

CASES = 6
EDGES = [127, 128, 255, 256, 32767, 65535, 2**31 - 1, 2**31, 2**32, 2**62, 2**63 - 1]
INT, BOOL, LENGTH, TEXT, LIST, ARRAY = "int", "bool", "float<m>", "string", "int list", "int[]"
OPTION, PAIR, TREE, CELL, FUNCTION = "int option", "(int * Cell)", "Tree", "Cell", "(int -> int)"
TYPES = [INT, INT, INT, BOOL, LENGTH, TEXT, LIST, ARRAY, OPTION, PAIR, TREE, CELL, FUNCTION]
PRELUDE = """\
[<Measure>] type m
[<Measure>] type s
type Cell = { mutable Low: int; mutable High: int; mutable Items: int[] }
type Tally = { mutable Count: int }
type Tree =
    | Leaf
    | Tip of int
    | Node of Tree * int * Tree
let rec weigh tree =
    match tree with
    | Leaf -> 0
    | Tip n -> n % 1000
    | Node(left, n, right) -> weigh left + n % 1000 + 2 * weigh right
let rec mapTree f tree =
    match tree with
    | Leaf -> Leaf
    | Tip n -> Tip(f n)
    | Node(left, n, right) -> Node(mapTree f left, f n, mapTree f right)
let rec times n (f: int -> int) x = if n <= 0 then x else f (times (n - 1) f x)
let note (n: int) =
    printf "%d " n
    n
let mutable shared = 1
"""

# A form is text with holes. `{int}` is an expression of that type, `{int: x y}` is one that may also use the
# variables x and y, `$x` is a new name, and `<|…|>` are real braces. A name's first letter says its type.
LETTERS = {"n": INT, "l": LIST, "t": TREE, "c": CELL, "a": ARRAY, "f": FUNCTION}
FORMS = {
    INT: [
        "({int} + {int})", "({int} - {int})", "({int} * {int})", "({int} / {int})", "({int} % 1000)", "({int} % 7)",
        "({int} &&& 255)", "({int} ^^^ {int})", "({int} >>> 3)", "(({int} &&& 65535) <<< 8)", "(min {int} {int})",
        "(int (int16 {int}))", "(int (byte {int} + 200uy))", "(note {int})", "({(int -> int)} {int})", "shared",
        "(weigh {Tree})", "(times 3 {(int -> int)} {int})", "{Cell}.Low", "{Cell}.High", "{string}.Length",
        "(Array.sum {int[]})", "(let $a = {int[]} in $a.[{int: a} &&& 1])", "(List.sum {int list})",
        "(List.max [ {int}; {int}; {int} ])", "(fst {(int * Cell)})", "(defaultArg {int option} {int})",
        "(List.fold (fun $n1 $n2 -> {int: n1 n2}) {int} {int list})",
        "(match {int list} with [] -> {int} | $n :: $l -> {int: n l})",
        "(match {int option} with Some $n when {bool: n} -> {int: n} | _ -> {int})",
        "(match {Tree} with Node($t, $n, Leaf) -> {int: t n} | Tip $n -> {int: n} | _ -> {int})",
        "(let mutable $n1 = {int} in (for $n2 in 0 .. {int} % 4 do $n1 <- {int: n1 n2}); $n1)",
        "(let mutable $n1 = {int} in (for $n2 in {int list} do $n1 <- {int: n1 n2}); $n1)",
        "(let $r = ref {int} in times 2 (fun $n -> ($r.Value <- {int: n} + $r.Value % 9; $n)) 0 + $r.Value)",
        "(let $r = <|Count = {int}|> in let $q = <|Count = 2|> in times 2 (fun $n -> $r.Count + $q.Count) {int})",
        "(seq <|for $n1 in {int list} do if {bool: n1} then yield {int: n1}|> |> Seq.truncate 3 |> Seq.sum)",
    ],
    BOOL: [
        "({int} < {int})", "({int} = {int})", "({bool} && {bool})", "({bool} || {bool})", "(not {bool})",
        "({float<m>} <= {float<m>})", "({Tree} = {Tree})", "({int list} < {int list})",
        "(List.contains {int} {int list})",
    ],
    LENGTH: [
        "(float {int} * 1.0<m>)", "({float<m>} + {float<m>})", "({float<m>} - {float<m>})",
        "({float<m>} / 3.0<s> * 0.1<s>)", "(sqrt ({float<m>} * {float<m>}))",
    ],
    TEXT: ["(string {int})", "({string} + {string})", '(sprintf "%d:%b" {int} {bool})'],
    LIST: [
        "({int} :: {int list})", "[ {int}; {int} ]", "({int list} @ {int list})", "[ 0 .. {int} % 4 ]",
        "(List.map {(int -> int)} {int list})", "(List.filter (fun $n -> {bool: n}) {int list})",
        "(List.rev {int list})", "(List.ofArray {int[]})",
    ],
    ARRAY: [
        "[| {int}; {int} |]", "(Array.init 3 {(int -> int)})", "(Array.create 2 {int})", "{Cell}.Items",
        "(Array.map {(int -> int)} {int[]})", "(Array.append {int[]} {int[]})",
    ],
    OPTION: ["(Some {int})", "(Option.map {(int -> int)} {int option})", "(List.tryHead {int list})"],
    PAIR: ["({int}, {Cell})"],
    TREE: ["(Tip {int})", "(Node({Tree}, {int}, {Tree}))", "(mapTree {(int -> int)} {Tree})"],
    CELL: [
        "<|Low = {int} &&& 127; High = {int} % 30000; Items = {int[]}|>", "<|{Cell} with Low = 3|>",
        "(snd {(int * Cell)})",
    ],
    FUNCTION: [
        "(fun $n -> {int: n})", "({(int -> int)} >> {(int -> int)})", "((+) {int})", "(times 2 {(int -> int)})",
        "(let mutable $n1 = {int} in fun $n2 -> ($n1 <- {int: n1 n2}; $n1))",
    ],
}
EFFECTS = [
    "shared <- {int}", "{Cell}.Low <- {int} &&& 255", "{Cell}.High <- {int} % 100", "{Cell}.Items <- {int[]}",
    "({int[]}).[1] <- {int}", "({int[]}).[0] <- {int} % 200",
]
ATOMS = {
    BOOL: ["true", "false"], LENGTH: ["0.0<m>", "1.5<m>", "(-0.0<m>)", "1e300<m>"], TEXT: ['""', '"ab"'],
    LIST: ["[ 4 ]", "(List.empty<int>)", "[ 3; 1; 2 ]"], ARRAY: ["[| 1; 2 |]"],
    OPTION: ["(Some 3)", "(None: int option)"],
    PAIR: ["(2, { Low = 1; High = 2; Items = [| 5; 6 |] })"], TREE: ["Leaf", "(Tip 2)"],
    CELL: ["{ Low = 0; High = 9; Items = [| 0; 7; 8 |] }"], FUNCTION: ["note", "(fun n -> n / 2)"],
}
SHOWN = {
    LENGTH: "{0} / 1.0<m>", LIST: "List.fold (fun h n -> (h * 31 + n % 1000) % 9973) 0 {0}",
    ARRAY: "{0}.[0] ^^^ {0}.[1]", OPTION: "defaultArg {0} -1", PAIR: "fst {0}", TREE: "weigh {0}",
    CELL: "{0}.Low + {0}.High + {0}.Items.[1] % 9", FUNCTION: "{0} 5",
}
NEW_NAME = re.compile(r"\$(\w+)")
PART = re.compile(r"\$(?P<stem>\w+)|(?P<brace><\||(?<! )\|>)|\{(?P<kind>[^:{}]+)(?::(?P<more>[^}]*))?\}")


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def name(self, stem):
        self.names += 1
        return f"{stem}_{self.names}"

    def atom(self, kind, scope):
        variables = [name for name, own in scope if own == kind]
        if variables and self.random.random() < 0.8:
            return self.random.choice(variables[-4:])
        if kind != INT:
            return self.random.choice(ATOMS[kind])
        value = self.random.choice(EDGES) if self.random.random() < 0.1 else self.random.randrange(1, 10)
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
        if chance < 0.28:
            return self.filled(f"(({self.random.choice(EFFECTS)}); {{{kind}}})", scope, depth)
        if chance < 0.36:
            name, own = self.name("v"), self.random.choice(TYPES)
            value = self.expression(own, scope, depth - 1)
            body = self.expression(kind, [*scope, (name, own)], depth - 1)
            return f"(let {name}: {own} = {value} in {body})"
        return self.filled(self.random.choice(FORMS[kind]), scope, depth)

    def case(self, number):
        scope, lines = [("input", INT)], [f"let case{number} (input: int) ="]
        for _ in range(5):
            name, kind = self.name("v"), self.random.choice(TYPES)
            lines.append(f"    let {name}: {kind} = {self.expression(kind, scope, 3)}")
            scope.append((name, kind))
        shown = "; ".join(f"string ({SHOWN.get(kind, '{0}').format(name)})" for name, kind in scope)
        return "\n".join([*lines, f'    printfn "%s" (String.concat " " [ {shown} ])\n'])


def program(seed):
    writer = Writer(seed)
    cases = "".join(writer.case(number) for number in range(CASES))
    calls = "".join(f"| {number} -> case{number} input\n" for number in range(CASES))
    reads = "let which = Parse.int (Console.readln ())\nlet input = Parse.int (Console.readln ())\n"
    return f"{PRELUDE}{cases}{reads}match which with\n{calls}| _ -> ()\n"


def inputs(seed):
    chooser = random.Random(seed)
    return [f"{case}\n{value}\n" for case in range(CASES) for value in [0, 3, -200, chooser.choice(EDGES)]]
