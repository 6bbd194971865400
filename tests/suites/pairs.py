"""Dual pairs: which settlements are proved, what is left of a pair in the graph and in MLIR, and passgen's guard."""

import json
import re
from functools import partial, reduce

from harness import (
    CLEFC,
    PASSGEN,
    ROOT,
    assert_contains,
    assert_equal,
    assert_exits,
    functions_of,
    run,
    run_in,
    scratch,
    succeed,
    succeed_in,
)

# The type of `n` and `k`, what comes between `let v, d = Dual.owe n` and the end, and whether it is proved.
SETTLEMENTS = [
    ("int", "Dual.settle v d", True),
    ("string list", "d |> Dual.settle n", True),
    ("float", "Dual.settle v d", True),
    ("int", "Dual.settle ((v * 3 + 3) / 3 - 1) d", True),
    ("int", "Dual.settle (v ^^^ k ^^^ k) d", True),
    ("byte", "Dual.settle (v + 200uy + 56uy) d", True),
    ("int * bool", "let a, b = v in Dual.settle (a + 0, not (not b)) d", True),
    ("int", "let undo x = x - k in Dual.settle (undo (v + k)) d", True),
    ("int", 'if k <> v then failwith "no" else Dual.settle k d', True),
    ("int", "let mutable w = v in (if k > 0 then w <- w + k); (if k > 0 then w <- w - k); Dual.settle w d", True),
    ("int[]", "Dual.settle v d", True),
    ("int", "Dual.settle k d", False),
    ("int", "Dual.settle (v / 2 * 2) d", False),
    ("byte", "Dual.settle (v * 2uy / 2uy) d", False),
    ("float", "Dual.settle (v + k - k) d", False),
    ("int[]", "k[0] <- 1; Dual.settle v d", False),
    ("int ref", "incr k; Dual.settle v d", False),
    ("int[]", "let later () = Dual.settle v d in k[0] <- 1; later ()", False),
    ("int", "let mutable w = v in (for i in 1 .. k do w <- w + 1); Dual.settle w d", False),
    ("int", "let mutable w = v in (let bump () = w <- w + 1 in bump ()); Dual.settle w d", False),
    (
        "int",
        "let mutable w = v in (match k with 0 -> () | _ when (w <- 0; false) -> () | _ -> ()); Dual.settle w d",
        False,
    ),
    (
        "int",
        "let w, e = Dual.owe k in let a, b = (if k > 0 then d, e else e, d) in Dual.settle v a; Dual.settle w b",
        False,
    ),
]

OPAQUE = "let input = Parse.int (Console.readln ())\n"

TESTED = (
    OPAQUE
    + """let back (d: Recip<int>) = Dual.settle input d
let f (flag: bool) =
    let _, d = if flag then Dual.owe 1 else Dual.owe 2
    if input > 5 then back d else Dual.settle (input + 1) d
let g () =
    let _, d = Dual.owe 3
    Dual.settle input d
f (input = 0)
g ()
"""
)


def chain(*links):
    return reduce(lambda first, second: f"(Iso.compose {first} {second})", links)


CUP = "(Iso.compose Iso.swapChoice Iso.epsilon)"

RIGHT_SNAKE = chain(
    "(Iso.inverse Iso.unitChoice)",
    "(Iso.either Iso.eta Iso.id)",
    "(Iso.inverse Iso.associateChoice)",
    f"(Iso.either Iso.id {CUP})",
    "Iso.swapChoice",
    "Iso.unitChoice",
)

LEFT_SNAKE = chain(
    "(Iso.inverse Iso.unitChoice)",
    "Iso.swapChoice",
    "(Iso.either Iso.id Iso.eta)",
    "Iso.associateChoice",
    f"(Iso.either {CUP} Iso.id)",
    "Iso.unitChoice",
)

PAIRED = """include "{root}/ir-languages/languages.def";
pass p : Core -> Core {{ {rule} }}
"""

BREAKING_RULES = {
    "Settle(_, ticket) => Do(ticket, Group([]));": "drops or changes Settle",
    "Owe(_) => Integer(Number(Bits(32, false), 1), 0);": "drops or changes Owe",
    "Settle(pair, ticket) => Settle(pair + 1, ticket);": "drops or changes Settle",
    "Settle(pair, Ref(t)) => Settle(pair, Zero(t.type));": "drops or changes Settle",
    "Settle(pair, Ref(t)) => Do(Settle(pair, Ref(t)), Settle(pair, Ref(t)));": "adds another Settle",
    "end @ Settle(_, _) => If(Truth(true), Group([]), end);": "drops or changes Settle",
    "Do(Settle(_, Ref(_)), rest) => rest;": "drops or changes Settle",
    "Let(t, Owe(_), Settle(_, Ref(t))) => Group([]);": "breaks the pairing",
    "Do(first, second) => second;": "drops first",
}


def emitted(program, form, *flags):
    return succeed_in({"p.clef": program}, CLEFC, "build", "p.clef", "--emit", form, *flags).stdout


RECURSIVE = """let rec f (n: int) : int =
    let v, d = Dual.owe 0
    let mutable w = n
    if n <> 0 then f 0 |> ignore
    Dual.settle w d
    v
f (Parse.int (Console.readln ())) |> ignore
"""


def test_a_recursive_call_has_its_own_variables():
    with scratch() as folder:
        (folder / "p.clef").write_text(RECURSIVE)
        done = run(CLEFC, "run", "p.clef", "-O0", cwd=folder, stdin="1\n")
    assert_equal(done.returncode, 70)
    assert_contains(done.stderr, "p.clef:5: the value that is handed back is not the one that was owed at p.clef:2")


def test_settlements():
    functions = [
        f"let f{i} (n: {type_name}) (k: {type_name}) =\n    let v, d = Dual.owe n\n    {body}\n"
        for i, (type_name, body, _) in enumerate(SETTLEMENTS)
    ]
    with scratch() as folder:
        (folder / "p.clef").write_text("".join(functions))
        succeed(CLEFC, "build", "p.clef", "-O0", "--record", "r.json", cwd=folder)
        assert_contains(succeed(CLEFC, "verify", "r.json", "--no-rebuild", cwd=folder).stdout, "cvc5: confirms")
        obligations = json.loads((folder / "r.json").read_text())["obligations"]
    verdicts = [(o["where"].split(":")[1], o["verdict"]) for o in obligations if o["step"] == "prove_settlements"]
    judged = {line for line, _ in verdicts}
    tested = {line for line, verdict in verdicts if verdict != "proved"}
    assert_equal(len(judged), len(SETTLEMENTS))
    for i, (_, body, is_proved) in enumerate(SETTLEMENTS):
        assert_equal((body, str(3 * i + 3) not in tested), (body, is_proved))


def test_a_hyperedge_joins_the_ends_that_can_meet():
    graph = emitted(TESTED, "psg")
    assert_equal(sorted(re.findall(r"\bOwe\((\d+)\)", graph)), ["1", "1", "2"])
    assert_equal(sorted(re.findall(r"\bSettle\((\d+),", graph)), ["1", "1", "2"])


def test_pairs_are_in_the_mlir_until_they_are_consumed():
    for level in ["-O0", "-O2"]:
        ends = set(re.findall(r"llvm.call @clef\.(owe|settle)\(.*\{clef.pair = (\d+)", emitted(TESTED, "mlir", level)))
        assert_equal(ends, {("owe", "1"), ("settle", "1"), ("owe", "2"), ("settle", "2")})
    assert not re.search(r"call.*clef\.(owe|settle)", emitted(TESTED, "llvm", "-O0", "-g"))


def test_a_loop_is_a_pair():
    program = (
        OPAQUE
        + 'printfn "%d" (Iso.run (Iso.loop (Iso.compose (Iso.either (Iso.add 1) Iso.id) Iso.swapChoice)) input)\n'
    )
    assert_contains(emitted(program, "mlir"), "@clef.owe(", "@clef.settle(", "clef.pair = 1")


def operations(program, level):
    found = re.findall(r"\b(?:arith|llvm|func|cf)\.[a-z_.]+", emitted(OPAQUE + program, "mlir", level))
    assert found, "the MLIR has no operations"
    return found


def test_the_snakes_of_a_debt_leave_no_code():
    plain = operations('printfn "%d" input\n', "-O2")
    first = 'let f x =\n    let v, d = Dual.owe (x: int)\n    Dual.settle x d\n    v\nprintfn "%d" (f input)\n'
    second = """let f (x: int) =
    let v, d = Dual.owe x
    let again =
        let w, e = Dual.owe v
        Dual.settle w d
        e
    Dual.settle v again
    v
printfn "%d" (f input)
"""
    for program in [first, second]:
        assert_equal(operations(program, "-O2"), plain)
        assert "clef.pair" not in emitted(OPAQUE + program, "mlir", "-O0")


def test_the_snakes_of_a_wire_leave_no_code():
    plain = operations('printfn "%d" input\n', "-O0")
    assert_equal(operations(f'printfn "%d" (input |> Iso.run {RIGHT_SNAKE})\n', "-O0"), plain)
    inside = chain("(Iso.add 1)", RIGHT_SNAKE, "Iso.negate")
    assert "clef.pair" not in emitted(f'printfn "%d" (Iso.run {inside} 3)\n', "mlir", "-O0")
    assert "Owe(" not in emitted(f"let s: Iso<Neg<int>, Neg<int>> = {LEFT_SNAKE}\n", "psg")


def test_a_snake_that_is_left_alone_is_the_identity():
    hidden = RIGHT_SNAKE.replace("Iso.either Iso.eta Iso.id", "Iso.either Iso.eta inner")
    program = f'let snake (inner: Iso<int, int>) =\n  {hidden}\nprintfn "%d" (Iso.run (snake (Iso.add 0)) 7)\n'
    assert_contains(emitted(program, "mlir", "-O0"), "clef.pair")
    with scratch() as folder:
        (folder / "p.clef").write_text(program)
        assert_equal(succeed(CLEFC, "run", "p.clef", "-O0", cwd=folder).stdout, "7\n")


def checked(rule):
    return run_in({"p.def": PAIRED.format(root=ROOT, rule=rule)}, PASSGEN, "--check", "--json", "p.def")


def check_breaking_rule(rule, message):
    assert_exits(checked(rule), 1, "p.def:2:", message)


def test_a_rule_may_cancel_a_pair():
    done = checked("Let(t, Owe(pair), Settle(pair, Ref(t))) => Group([]);")
    assert done.returncode == 0, done.stderr
    [entry] = json.loads(done.stdout)["passes"]
    assert_equal((entry["structure"], "pairing" in entry["preserves"]), ("certified", True))


def test_a_language_needs_both_ends():
    done = checked("}\nlanguage Half extends Core { Expr { - Settle; } }\npass q : Half -> Half { Not(Not(a)) => a;")
    assert_contains(done.stderr, "Half has Owe, but nothing that closes pairing")


def cases():
    yield from functions_of(globals())
    for rule, message in BREAKING_RULES.items():
        yield rule, partial(check_breaking_rule, rule, message)
