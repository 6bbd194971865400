"""A demand is used exactly once. In a refused program, `// 1` marks the error's line and `// 2` that of a note."""

import re
from functools import partial

from harness import CLEFC, assert_contains, run, scratch


def inside(*lines):
    """A function that has a value `v` and its demand `d`."""
    return "\n".join(["let f (n: int) (flag: bool) =", "    let v, d = Dual.owe n", *(f"    {line}" for line in lines)])


def defined_here(program):
    return program.replace("Dual.owe n", "Dual.owe n // 2")


def dropped(program):
    return program.replace("Dual.owe n", "Dual.owe n // 1")


PAIR = "type Loan = { Count: int; Demand: Recip<int> }\n"

REFUSED = {
    "a copy": (inside("Dual.settle v d // 2", "Dual.settle v d // 1"), "`d` is used again"),
    "a copy in a tuple": (inside("(d, // 2", " d) // 1"), "`d` is used again"),
    "a copy by a second name": (inside("let e = d // 2", "Dual.settle v e", "Dual.settle v d // 1"), "used again"),
    "a drop": (dropped(inside("v + 1 // 2")), "`d` is never used"),
    "a drop by a wildcard": ("let f n =\n    let v, _ = // 1\n        Dual.owe (n + 1) // 2\n    v", "drops a value"),
    "a dropped parameter": ("let f (d: Recip<int>) = // 1\n    0 // 2", "`d` is never used"),
    "a dropped Neg": ("let f (n: Neg<int>) = // 1\n    0 // 2", "`n` is never used"),
    "a copied Neg": ("let f (n: Neg<int>) =\n    (n, // 2\n     n) // 1", "`n` is used again"),
    "a drop on one branch": (inside("if flag then Dual.settle v d // 2", "else () // 1"), "dropped on this path"),
    "a drop in one case": (inside("match n with", "| 0 -> () // 1", "| _ -> Dual.settle v d // 2"), "on this path"),
    "a drop after &&": (inside("flag && // 1", "    (Dual.settle v d; true) // 2"), "on this path"),
    "a use in a loop": (defined_here(inside("for i in 1 .. n do", "    Dual.settle v d // 1")), "in a loop"),
    "a use in a guard": (
        defined_here(inside("match n with", "| 0 when (Dual.settle v d; flag) -> () // 1", "| _ -> ()")),
        "in a `when`",
    ),
    "a use in recursion": (
        defined_here(inside("let rec go i = if i > 0 then go (i - 1) else Dual.settle v d // 1", "go n")),
        "in a recursive function",
    ),
    "a closure called twice": (inside("let k () = Dual.settle v d", "k () // 2", "k () // 1"), "`k` is used again"),
    "a closure never called": (inside("let k () = Dual.settle v d // 1", "0 // 2"), "`k` is never used"),
    "a generic closure called twice": (inside("let k _ = Dual.settle v d", "k 1 // 2", "k true // 1"), "used again"),
    "a demand used after its closure": (
        inside("let k () = Dual.settle v d // 2", "Dual.settle v d // 1", "k ()"),
        "`d` is used again",
    ),
    "a partial application called twice": (
        "let back (d: Recip<int>) (v: int) = Dual.settle v d\n" + inside("let k = back d", "k v // 2", "k v // 1"),
        "`k` is used again",
    ),
    "a closure given to one that calls it twice": (
        "let twice (k: unit -> unit) =\n    k ()\n    k () // 2\n" + inside("twice (fun () -> Dual.settle v d) // 1"),
        "`twice` is given a closure",
    ),
    "a closure given to List.iter": (
        defined_here(inside("List.iter (fun x -> Dual.settle x d) [ v; v ] // 1")),
        "`iter` is given",
    ),
    "a closure given to an unknown function": (
        "let g (use': (unit -> unit) -> unit) =\n    let v, d = Dual.owe 1\n    use' // 2\n"
        "        (fun () -> Dual.settle v d) // 1",
        "not known here",
    ),
    "a returned closure called twice": (
        "let take () =\n    let v, d = Dual.owe 1\n    v, (fun x -> Dual.settle x d)\n"
        "let g () =\n    let v, release = take ()\n    release v // 2\n    release v // 1",
        "`release` is used again",
    ),
    "a closure in a list": (inside("[ fun () -> Dual.settle v d ] // 1"), "cannot be kept here"),
    "a generic copy": (
        "let both x =\n    (x,\n     x) // 2\n" + inside("both d // 1"),
        "`both` is given a value that must be used exactly once",
    ),
    "a generic drop": ("let first a b = a // 2\n" + inside("first v d // 1"), "`first` is given"),
    "a generic drop two calls down": (
        "let first a b = a // 2\nlet outer x = first 0 x\n" + inside("outer d // 1"),
        "`outer` is given",
    ),
    "ignore": (defined_here(inside("ignore d // 1")), "`ignore` is given"),
    "printing": (defined_here(inside('printfn "%A" d // 1')), "this is given a value"),
    "fst": ("let f (n: int) = fst (Dual.owe n) // 1", "`fst` is given"),
    "a lazy value never forced": (inside("let later = lazy (Dual.settle v d) // 1", "0 // 2"), "`later` is never used"),
    "a lazy value forced twice": (
        inside("let later = lazy d", "Dual.settle v later.Value // 2", "Dual.settle v later.Value // 1"),
        "`later` is used again",
    ),
    "a demand used beside its lazy value": (
        inside("let later = lazy (Dual.settle v d) // 2", "Dual.settle v d // 1", "later.Force ()"),
        "`d` is used again",
    ),
    "a sequence": (inside("seq { Dual.settle v d; yield 1 } // 1"), "exactly once"),
    "an array": (inside("[| d |] // 1"), "cannot be kept in an array"),
    "a reference cell read twice": (inside("let r = ref d", "Dual.settle v r.Value // 2", "!r // 1"), "used again"),
    "a comparison": ("let same (a: Recip<int>) b = a = b // 1", "cannot be compared"),
    "a demand out of nothing": (
        "let d: Recip<int> = Unchecked.defaultof<Recip<int>> // 1\nDual.settle 0 d",
        "`defaultof` is given",
    ),
    "a debt of a demand": (inside("Dual.owe d // 1"), "`owe` is given"),
    "a field used twice": (
        PAIR + "let f (l: Loan) =\n    Dual.settle 1 l.Demand // 2\n    Dual.settle 1 l.Demand // 1",
        "part of `l` is used again",
    ),
    "a field never used": (PAIR + "let f (l: Loan) = // 1\n    l.Count // 2", "part of `l` is never used"),
    "a record and its copy": (PAIR + "let f (l: Loan) =\n    ({ l with Count = 1 }, // 2\n     l) // 1", "used again"),
    "a dropped tail": (
        "let f (ds: Recip<int> list) =\n    match ds with // 2\n    | [] -> ()\n    | d :: _ -> Dual.settle 1 d // 1",
        "drops a value",
    ),
    "an overwritten variable": (
        inside("let mutable held = d // 2", "let w, e = Dual.owe 2", "held <- e // 1", "Dual.settle w held"),
        "overwrites `held`",
    ),
    "a module-level copy": ("let v, d = Dual.owe 1\nDual.settle v d // 2\nDual.settle v d // 1", "`d` is used again"),
    "a module-level drop": ('let v, d = Dual.owe 1 // 1\nprintfn "%d" v // 2', "`d` is never used"),
    "a module-level closure called twice": (
        "let v, d = Dual.owe 1\nlet back () = Dual.settle v d\nback () // 2\nback () // 1",
        "`d` is used again",
    ),
    "a test of a Neg": ('let i: Iso<Neg<int>, _> = Iso.split (fun _ -> failwith "") // 1', "`split` is given"),
}


def marked(program, mark):
    return [number for number, line in enumerate(program.split("\n"), 1) if line.endswith(f"// {mark}")]


def check_refused(program, message, code="CCS8321"):
    with scratch() as folder:
        (folder / "p.clef").write_text(program + "\n")
        done = run(CLEFC, "check", "p.clef", cwd=folder)
    assert done.returncode == 1, f"exits {done.returncode}: {done.stderr}"
    first = re.search(rf"^p.clef:(\d+):\d+: error\[{code}\]: (.*)", done.stderr, re.MULTILINE)
    assert first, done.stderr
    assert_contains(first[2], message)
    assert [int(first[1])] == marked(program, 1), done.stderr
    notes = [int(line) for line in re.findall(r"^p.clef:(\d+):\d+: note", done.stderr, re.MULTILINE)]
    assert set(marked(program, 2)) <= set(notes), done.stderr


def cases():
    for name, (program, message) in REFUSED.items():
        yield name, partial(check_refused, program, message)
