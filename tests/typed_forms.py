"""The grammar of typed_programs.py: for each type, the forms of its expressions.

A form is text with holes. `{int}` is an expression of that type, `{int: x y}` is one that may also use the
variables x and y, `$x` is a new name, and `<|…|>` are real braces. A name's first letter says its type, and one that
starts with `m` is a mutable local.
"""

INT, BOOL, LENGTH, TEXT, LIST, ARRAY = "int", "bool", "float<m>", "string", "int list", "int[]"
OPTION, PAIR, TREE, CELL, FUNCTION = "int option", "(int * Cell)", "Tree", "Cell", "(int -> int)"
WORD, SEQUENCE, POINT, SHAPE = "uint32", "int seq", "Point", "Shape"
TYPES = [INT, INT, INT, BOOL, LENGTH, TEXT, LIST, ARRAY, OPTION, PAIR, TREE, CELL, FUNCTION, WORD, POINT, SHAPE]
LETTERS = {
    "n": INT, "m": INT, "l": LIST, "t": TREE, "c": CELL, "a": ARRAY, "f": FUNCTION, "p": POINT, "x": LENGTH, "s": TEXT,
}

PRELUDE = """\
[<Measure>] type m
[<Measure>] type s
type Cell = { mutable Low: int; mutable High: int; mutable Items: int[] }
type Tally = { mutable Count: int }
type Mark = { Id: int }
type Point = { X: int; Along: float<m>; Tags: int list }
type Shape =
    | Dot
    | Ring of int * float<m>
    | Named of string * Point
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
let rec insert key tree =
    match tree with
    | Node(left, n, right) when key < n -> Node(insert key left, n, right)
    | Node(left, n, right) -> Node(left, n, insert key right)
    | Tip n -> Node(Leaf, n, Tip key)
    | Leaf -> Tip key
let rec times n (f: int -> int) x = if n <= 0 then x else f (times (n - 1) f x)
let digest (items: int list) = List.fold (fun h n -> (h * 31 + n % 1000) % 9973) 0 items
let (|Even|Odd|) (n: int) = if n % 2 = 0 then Even(n / 2) else Odd
let (|Multiple|_|) (k: int) (n: int) = if k <> 0 && n % k = 0 then Some(n / k) else None
let (|Offset|) (k: int) (n: int) = n + k % 9
let same (a: Mark) (b: Mark) = LanguagePrimitives.PhysicalEquality a b
let rec ping n (f: int -> int) x = if n <= 0 then x else pong (n - 1) f (f x)
and pong n f x = if n <= 0 then -1 else ping (n - 1) (f >> f) x
let note (n: int) =
    Console.write (string n + " ")
    n
let mutable shared = 1
let table = Array.create 4 0
let numbers, reals, texts = Array.create 3 0, Array.create 3 0.0, Array.create 3 ""
"""
# What a run changes outside itself.
RESET = [
    "shared <- 1", "Array.fill table 0 4 0", "Array.fill numbers 0 3 0", "Array.fill reals 0 3 0.0",
    'Array.fill texts 0 3 ""',
]

ARITHMETIC = [
    "({int} + {int})", "({int} - {int})", "({int} * {int})", "({int} / ({int} ||| 1))", "({int} % {int})",
    "({int} % 1000)", "({int} / 4)", "({int} % 8)", "({int} / -3)", "(-({int}))", "(abs {int})", "({int} &&& 255)",
    "({int} &&& {int})", "({int} ||| {int})", "({int} ^^^ {int})", "(~~~({int}))", "({int} >>> ({int} &&& 15))",
    "(({int} &&& 65535) <<< 8)", "(min {int} {int})", "(max {int} 0)", "(sign {int})", "(compare {int} {int})",
    "(int (int16 {int}))", "(int (byte {int} + 200uy))", "(int (sbyte {int} >>> 1))", "(int ({uint32} >>> 8))",
    "(int (int64 {int} * 6364136223846793005L >>> 40))",
    "(int (int16 {int} / (int16 ({int} &&& 63) + 2s)))", "(int (sbyte {int} % -5y))", "(int (int64 {int} / -8L))",
    "(int (sbyte {int} / 4y * 3y))", "(int (-(int16 {int}) % 8s))", "(int (uint16 {int} * 259us >>> 3))",
]
# One value in two places, for the algebra and for the relations between ranges.
REPEATS = [
    "(let $n = {int} in ($n - $n) + ($n ^^^ $n) + ($n &&& $n))", "(let $n = {int} in $n / 2 * 2 - $n)",
    "(let $n1 = {int} in let $n2 = {int} in ($n1 + $n2) - $n2 - ($n1 - $n1))", "({int} * 0 + {int} * 1)",
    "(let $n = {int} in if $n < 0 then $n % 7 else $n / 3 - $n % 16)", "({int} + 3 + {int} - 5)",
    "(let $n1 = {int} in let $n2 = {int} in if $n1 < $n2 then table.[($n2 - $n1) % 4] else {int: n1 n2})",
    "(let $n = {int} &&& 7 in if $n <> 0 && $n <> 7 then 42 / $n + 42 / (7 - $n) else {int: n})",
]
IDENTITIES = [
    "(let $k = <|Id = {int}|> in let $j = (if {bool} then $k else <|Id = $k.Id|>) in if same $k $j then 1 else $j.Id)",
    "(match List.map (fun $n -> <|Id = $n % 2|>) {int list} with"
    " $k :: $j :: _ when not (same $k $j) -> $k.Id | _ -> 9)",
    "(let $ks = Array.init 2 (fun _ -> <|Id = 1|>) in if same $ks.[0] $ks.[{int} &&& 1] then {int} else 4)",
]
COLLECTIONS = [
    "(let $b = ResizeArray<int>() in (for $n in {int list} do $b.Add({int: n})); $b.Count + Seq.sum $b)",
    "(defaultArg (Map.tryFind {int} (Map.ofList [ for $n in {int list} -> $n, {int: n} ])) {int})",
    "(Set.count (Set.add {int} (Set.ofList {int list})))", "(defaultArg (Seq.tryHead {int seq}) {int})",
    "(let $a = Array.copy {int[]} in (Array.sortInPlace $a; $a.[0] - {int: a}))",
    "(let $gs = [ for $n in 0 .. 2 -> fun () -> {int: n} ] in List.sumBy (fun $g -> $g ()) (List.rev $gs))",
    "(let $a = Array.create 6 1 in (for $n1 in 0 .. 1 do for $n2 in 0 .. {int} % 4 do"
    " $a.[$n1 * 3 + $n2] <- {int: n1 n2 a}); $a.[{int} &&& 3])",
]
LOOPS = [
    "(let mutable $m = {int} in (for $n in 0 .. {int} % 4 do $m <- {int: m n}); $m)",
    "(let mutable $m = {int} in (for $n = {int} % 4 downto -1 do $m <- {int: m n}); $m)",
    "(let mutable $m = {int} in (for $n in {int list} do $m <- {int: m n}); $m)",
    "(let mutable $m = 0 in (for $n in {int seq} do $m <- {int: m n}); $m)",
    "(let mutable $m1 = 0 in let mutable $m2 = {int} in"
    " (while $m1 < 5 && {bool: m1 m2} do ($m2 <- {int: m1 m2}; $m1 <- $m1 + 2)); $m1 + $m2)",
    "(let $a = {int[]} in let mutable $m = 0 in (for $n in 0 .. $a.Length - 1 do $m <- $m + $a.[$n] * {int: n}); $m)",
    "(let $a = {int[]} in let $n1 = {int} &&& 1 in let mutable $m = 0 in"
    " (for $n2 in 0 .. {int} % 3 do $m <- $m ^^^ $a.[$n1 + $n2]); $m)",
    "(let rec $go $n1 $n2 = (if $n1 <= 0 then $n2 else $go ($n1 - 1) {int: n1 n2}) in $go ({int} % 4) {int})",
    "(let rec $go $l = (match $l with [] -> {int} | $n :: $rest -> {int: n} - $go $rest) in $go {int list})",
    "(List.fold (fun $n1 $n2 -> {int: n1 n2}) {int} {int list})",
    "(List.foldBack (fun $n1 $n2 -> {int: n1 n2}) {int list} {int})",
    "(Array.fold (fun $n1 $n2 -> {int: n1 n2}) {int} {int[]})", "(Array.sum {int[]})", "(List.sum {int list})",
    "(List.max [ {int}; {int}; {int} ])", "(Seq.sum {int seq})",
]
MATCHES = [
    "(match {int list} with [] -> {int} | $n :: $l -> {int: n l})",
    "(match {int list} with [ $n ] | [ _; $n ] when {bool: n} -> {int: n} | _ -> {int})",
    "(match {int option} with Some $n when {bool: n} -> {int: n} | _ -> {int})",
    "(match {int option}, {bool} with Some $n, true -> {int: n} | None, false -> {int} | _ -> 7)",
    "(match {Tree} with Node($t, $n, Leaf) -> {int: t n} | Tip $n -> {int: n} | _ -> {int})",
    "(match {Shape} with Dot -> {int} | Ring($n, $x) -> {int: n x} | Named($s, $p) -> {int: s p})",
    "(match {int} with 0 -> {int} | 1 | 3 -> {int} | $n -> {int: n})",
    "(match {int} with Even $n -> {int: n} | Odd -> {int})",
    "(match {int} with Multiple 2 $n when {bool: n} -> {int: n}"
    " | Multiple 3 (Even $n) -> $n | Multiple 2 _ -> 5 | _ -> 6)",
    "(let $n1 = {int} in match {int}, {bool} with Offset $n1 3, _ -> {int} | Offset 1 $n2, true -> $n2 | _ -> 8)",
    "(match {int[]} with [| 1; $n |] | [| $n; _; _ |] -> {int: n} | $a -> {int: a})",
    "(let ($n, $c) = {(int * Cell)} in {int: n c})",
]
STATE = [
    "shared", "table.[{int} &&& 3]", "(note {int})", "{Cell}.Low", "{Cell}.High",
    "(let $a = {int[]} in $a.[{int: a} &&& 1])",
    "(let $a = {int[]} in let $n = {int} in if $n >= 0 && $n < $a.Length then $a.[$n] else {int})",
    "(let $r = ref {int} in times 2 (fun $n -> ($r.Value <- {int: n} + $r.Value % 9; $n)) 0 + $r.Value)",
    "(let $r = <|Count = {int}|> in let $q = <|Count = 2|> in times 2 (fun $n -> $r.Count + $q.Count) {int})",
    "(let $z = lazy {int} in (if {bool} then $z.Value else 0) + $z.Value)",
    "(let $c = {Cell} in let $a = $c.Items in ($c.Items <- {int[]}; $a.[0] - $c.Items.[1]))",
    "(let $r = ref {int list} in let $l = $r.Value in ($r.Value <- {int list: l}; digest $l - digest $r.Value))",
    "(let $rows = [| {int[]}; {int[]} |] in ($rows.[0].[1] <- {int}; $rows.[{int} &&& 1].[1]))",
    "(let $fs = [| {(int -> int)}; {(int -> int)} |] in $fs.[{int} &&& 1] {int})",
]
FORMS = {
    INT: [
        *ARITHMETIC, *LOOPS, *MATCHES, *STATE, *REPEATS, *IDENTITIES, *COLLECTIONS,
        "(ping ({int} % 4) {(int -> int)} {int})",
        "({(int -> int)} {int})", "(weigh {Tree})", "(times 3 {(int -> int)} {int})", "{string}.Length", "{Point}.X",
        "{int[]}.Length", "(fst {(int * Cell)})", "(defaultArg {int option} {int})",
        "(let $g $n1 $n2 = {int: n1 n2} in $g {int} 2 - $g 3 {int})",
    ],
    BOOL: [
        "({int} < {int})", "({int} <= {int})", "({int} = {int})", "({int} <> 0)", "({int} >= 0)", "({bool} && {bool})",
        "({bool} || {bool})", "(not {bool})", "({bool} = {bool})", "({float<m>} <= {float<m>})",
        "({float<m>} <> {float<m>})", "({uint32} > {uint32})", "({Tree} = {Tree})", "({int list} < {int list})",
        "({int option} < {int option})", "({string} = {string})", "(List.contains {int} {int list})",
        "(Array.exists (fun $n -> {bool: n}) {int[]})",
    ],
    LENGTH: [
        "(float {int} * 1.0<m>)", "({float<m>} + {float<m>})", "({float<m>} - {float<m>})", "(-({float<m>}))",
        "({float<m>} / 3.0<s> * 0.1<s>)", "({float<m>} / 2.0)", "({float<m>} * 0.0)", "(abs {float<m>})",
        "(sqrt ({float<m>} * {float<m>}))", "(max {float<m>} {float<m>})", "{Point}.Along",
    ],
    WORD: [
        "(uint32 {int})", "({uint32} + {uint32})", "({uint32} - {uint32})", "({uint32} * {uint32})",
        "({uint32} / ({uint32} ||| 1u))", "({uint32} % 16u)", "({uint32} ^^^ {uint32})",
        "({uint32} <<< ({int} &&& 31))", "({uint32} >>> 5)",
    ],
    TEXT: ["(string {int})", "({string} + {string})", '(sprintf "%d:%b" {int} {bool})'],
    LIST: [
        "({int} :: {int list})", "[ {int}; {int} ]", "({int list} @ {int list})", "[ 0 .. {int} % 4 ]",
        "(List.map {(int -> int)} {int list})", "(List.filter (fun $n -> {bool: n}) {int list})",
        "(List.choose (fun $n -> {int option: n}) {int list})", "(List.rev {int list})", "(List.ofArray {int[]})",
        "(List.ofSeq {int seq})", "[ for $n in {int list} do if {bool: n} then yield {int: n} ]", "{Point}.Tags",
        "(let rec $go $l = (match $l with [] -> {int list} | $n :: $rest -> {int: n} :: $go $rest) in $go {int list})",
    ],
    SEQUENCE: [
        "(seq <|for $n in {int list} do if {bool: n} then yield {int: n}|>)", "(Seq.ofArray {int[]})",
        "(seq <|yield {int}; yield! {int seq}|>)", "(Seq.map {(int -> int)} {int seq})", "(Seq.truncate 2 {int seq})",
        "(Seq.filter (fun $n -> {bool: n}) {int seq})", "(Seq.map2 (fun $n1 $n2 -> {int: n1 n2}) {int seq} {int seq})",
    ],
    ARRAY: [
        "[| {int}; {int} |]", "(Array.init 3 {(int -> int)})", "(Array.create 2 {int})", "{Cell}.Items", "table",
        "(Array.map {(int -> int)} {int[]})", "(Array.append {int[]} {int[]})", "(Array.copy {int[]})",
        "(let $a = Array.create 5 0 in (for $n in 1 .. 4 do $a.[$n] <- ($a.[$n - 1] + {int: n}) % 200); $a)",
    ],
    OPTION: [
        "(Some {int})", "(Option.map {(int -> int)} {int option})", "(List.tryHead {int list})",
        "(Option.bind (fun $n -> {int option: n}) {int option})", "(List.tryFind (fun $n -> {bool: n}) {int list})",
    ],
    PAIR: ["({int}, {Cell})"],
    TREE: ["(Tip {int})", "(Node({Tree}, {int}, {Tree}))", "(mapTree {(int -> int)} {Tree})", "(insert {int} {Tree})"],
    CELL: [
        "<|Low = {int} &&& 127; High = {int} % 30000; Items = {int[]}|>", "<|{Cell} with Low = 3|>",
        "(snd {(int * Cell)})",
    ],
    POINT: ["<|X = {int}; Along = {float<m>}; Tags = {int list}|>", "<|{Point} with X = {int}|>"],
    SHAPE: ["(Ring({int}, {float<m>}))", "(Named({string}, {Point}))"],
    FUNCTION: [
        "(fun $n -> {int: n})", "({(int -> int)} >> {(int -> int)})", "((+) {int})", "(times 2 {(int -> int)})",
        "((fun $n1 $n2 -> {int: n1 n2}) {int})", "(let mutable $m = {int} in fun $n -> ($m <- {int: m n}; $m))",
    ],
}
EFFECTS = [
    "shared <- {int}", "{Cell}.Low <- {int} &&& 255", "{Cell}.High <- {int} % 100", "{Cell}.Items <- {int[]}",
    "({int[]}).[1] <- {int}", "({int[]}).[0] <- {int} % 200", "table.[{int} &&& 3] <- {int}", "ignore {int list}",
]
ATOMS = {
    BOOL: ["true", "false"], LENGTH: ["0.0<m>", "1.5<m>", "(-0.0<m>)", "1e300<m>"], TEXT: ['""', '"ab"'],
    WORD: ["0u", "7u", "2147483648u", "4294967295u"], LIST: ["[ 4 ]", "(List.empty<int>)", "[ 3; 1; 2 ]"],
    SEQUENCE: ["(seq { 1 .. 3 })", "(Seq.empty<int>)"], ARRAY: ["[| 1; 2 |]", "[| 9; -4; 300 |]"],
    OPTION: ["(Some 3)", "(None: int option)"], PAIR: ["(2, { Low = 1; High = 2; Items = [| 5; 6 |] })"],
    TREE: ["Leaf", "(Tip 2)"], CELL: ["{ Low = 0; High = 9; Items = [| 0; 7; 8 |] }"],
    POINT: ["{ X = 4; Along = 2.5<m>; Tags = [ 1 ] }"], SHAPE: ["Dot", "(Ring(2, 0.5<m>))"],
    FUNCTION: ["note", "(fun n -> n / 2)"],
}
# A program leaves something of each value in an array, since code that prints would take most of its time to build.
SHOWN = {
    LENGTH: ("reals", "{0} / 1.0<m>"),
    TEXT: ("texts", "{0}"),
    INT: ("numbers", "{0}"),
    BOOL: ("numbers", "if {0} then 1 else 2"),
    WORD: ("numbers", "int ({0} % 1000003u)"),
    LIST: ("numbers", "digest {0}"),
    ARRAY: ("numbers", "{0}.[0] ^^^ {0}.[1]"),
    OPTION: ("numbers", "defaultArg {0} -1"),
    PAIR: ("numbers", "fst {0}"),
    TREE: ("numbers", "weigh {0}"),
    CELL: ("numbers", "{0}.Low + {0}.High + {0}.Items.[1] % 9"),
    FUNCTION: ("numbers", "{0} 5"),
    POINT: ("numbers", "{0}.X ^^^ digest {0}.Tags"),
    SHAPE: ("numbers", "match {0} with Dot -> 0 | Ring(n, _) -> n | Named(_, p) -> p.X"),
}
