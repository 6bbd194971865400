"""What cannot be reversed is refused, and what can is undone by its inverse on seeded random inputs."""

import random
from functools import partial

from harness import CLEFC, assert_equal, scratch, succeed
from suites.linearity import check_refused

MARK = "[<Reversible>]\n"

REFUSED = {
    "a missing input": ("let f = function // 1\n    | true -> true", "no case takes `false`"),
    "a missing result": ("let f (x: int) = Some x // 1", "no case gives `None`"),
    "inputs that overlap": ("let f = function\n    | 0 -> None // 2\n    | n -> Some n // 1", "the same input"),
    "results that overlap": ("let f = function\n    | true -> 0 // 2\n    | false -> 0 // 1", "the same result"),
    "a dropped variable": ("let f (a: int, b: int) = // 1\n    a // 2", "`b` is dropped"),
    "a wildcard": ("let f (a: int, _: int) = // 1\n    a // 2", "this part of the input is dropped"),
    "a copied variable": ("let f (a: int) =\n    (a, // 2\n     a) // 1", "`a` is copied"),
    "a result computed twice over": ("let f (a: int) =\n    (a, // 2\n     a + 1) // 1", "`a` is copied"),
    "a guard": ("let f = function\n    | n when n > 0 -> n // 1\n    | n -> n", "a case has a `when`"),
    "a product": ("let f (n: int) = n * 2 // 1", "this cannot be undone"),
    "a sum of reals": ("let f (x: float) = x + 1.0 // 1", "a sum of reals rounds"),
    "a sum of two unknowns": ("let f (a: int, b: int) = a + b // 1", "one operand"),
    "a variable added to itself": ("let f (a: int) = a + a // 1", "one operand"),
    "a call with no inverse": ("let f (n: int) = abs n // 1", "cannot be"),
    "a field": ("let f (p: {| X: int |}) = p.X // 1", "reads one part"),
    "an alternative": ("let f = function\n    | Ok n | Error n -> (n: int) // 1", "two sides of this `|`"),
    "a choice on what it changes": ("let f (n: int) =\n    if n > 0 then n + 1 // 1\n    else n", "which way"),
    "output": ('let f (n: int) =\n    Console.writeln "n" // 1\n    n', "may change"),
}

OTHERS = {
    "a local function": (
        "let f () =\n    [<Reversible>]\n    let g (a, b) = a, a // 1\n    g (1, 2)",
        "top of a module",
    ),
    "a value": ("[<Reversible>] // 1\nlet f = Iso.add 1", "it is not a function"),
    "a mutable key": (f"let mutable key = 1\n{MARK}let f (n: int) = n + key // 1", "may change"),
    "a plain function": (f"let g (n: int) = n\n{MARK}let f (n: int) = g n // 1", "`g` has no inverse"),
}

CASES = "ABCD"
TRIALS = 200

HEADER = """type Tag = A | B | C | D
type State = Tag * bool * uint32 * uint32 * int
let mix (n: uint32) = (n * 2654435761u) ^^^ (n >>> 7)
"""

DRIVER = """
let mutable seed = {seed}UL
let next () =
    seed <- seed * 6364136223846793005UL + 1442695040888963407UL
    uint32 (seed >>> 32)
let anyState () : State = [| A; B; C; D |][int (next () % 4u)], next () % 2u = 0u, next (), next (), int (next ())
for iso in [ {isos} ] do
    let states = List.init {trials} (fun _ -> anyState ())
    let count test = states |> List.filter test |> List.length
    let back = Iso.inverse iso
    let restored there back = count (fun s -> Iso.run back (Iso.run there s) = s)
    printfn "%d %d %b" (restored iso back) (restored back iso) (count (fun s -> Iso.run iso s <> s) > 0)
"""


def random_step(generator, target, other):
    key = generator.choice([f"{generator.randrange(1, 1 << 32)}u", other, f"mix {other}", "uint32 k"])
    forms = [f"{target} + {key}", f"{key} - {target}", f"{target} ^^^ {key}", f"~~~{target}"]
    return generator.choice([*forms, f"if {other} % 3u = 0u then {forms[0]} else {forms[2]}"])


def random_function(generator, number):
    """It permutes the tag and the flag, and in each case stirs the numbers in its own way."""
    heads = [(case, flag) for case in CASES for flag in ["true", "false"]]
    around = f"f{number - 1} 7" if number % 3 == 2 else ""
    lines = [MARK + f"let f{number} (k: int) (state: State) : State =", f"    {around} (", "    match state with"]
    for (case, flag), (new_case, new_flag) in zip(heads, generator.sample(heads, len(heads)), strict=True):
        lines.append(f"    | {case}, {flag}, x, y, n ->")
        for _ in range(generator.randrange(3)):
            target, other = generator.sample("xy", 2)
            lines.append(f"        let {target} = {random_step(generator, target, other)}")
        last = generator.choice(["n", "-n", "n + k", "int x - n"])
        result = f"{new_case}, {new_flag}, {generator.choice(['x, y', 'y, x'])}, {last}"
        lines.append(f"        {result}")
    return "\n".join([*lines[:2], *(f"    {line}" for line in lines[2:])]) + ")\n"


def random_iso(generator, count, depth):
    """A loop's body swaps its branches around one of the functions, so each value goes round once."""
    if depth == 0:
        return f"(f{generator.randrange(count)} {generator.randrange(1, 99)})"
    first, second = (random_iso(generator, count, depth - 1) for _ in range(2))
    return generator.choice(
        [
            f"(Iso.compose {first} {second})",
            f"(Iso.inverse {first})",
            f"(Iso.repeat 2 {first})",
            f"(Iso.loop (Iso.compose (Iso.either {first} {second}) Iso.swapChoice))",
        ]
    )


def check_round_trips(seed):
    generator = random.Random(seed)
    count = 6
    isos = [f"f{number} 5" for number in range(count)] + [random_iso(generator, count, 2) for _ in range(6)]
    functions = "".join(random_function(generator, number) for number in range(count))
    with scratch() as folder:
        (folder / "r.clef").write_text(
            HEADER + functions + DRIVER.format(seed=seed, isos="; ".join(isos), trials=TRIALS)
        )
        printed = succeed(CLEFC, "run", "r.clef", "-O2" if seed % 2 else "-O0", cwd=folder).stdout
    assert_equal(printed, f"{TRIALS} {TRIALS} true\n" * len(isos))


def cases():
    for name, (program, message) in REFUSED.items():
        yield name, partial(check_refused, MARK + program, message, "CCS8320")
    for name, (program, message) in OTHERS.items():
        yield name, partial(check_refused, program, message, "CCS8320")
    for seed in range(3):
        yield f"round trips, seed {seed}", partial(check_round_trips, seed)
