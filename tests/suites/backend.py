"""The CPU target: its MLIR, its use of the heap, and its ownership checker."""

import os
import re
from functools import partial

import conformance
import leaks
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, named, run, scratch, succeed

CORPUS = ROOT / "tests" / "conformance" / "run"
PAPERS = CORPUS / "papers"
MEMORY = ROOT / "tests" / "programs" / "memory"
ALLOCATION = re.compile(r"@clef_(?:allocate|reallocate|allocate_array|copy_array)\(")


def mlir_of(program, level="-O0"):
    return succeed(CLEFC, "build", program, level, "--emit", "mlir").stdout


def function_in(module, name):
    found = re.search(rf"^  (?:func|llvm)\.func (?:internal )?@{name}\(.*?^  }}$", module, re.M | re.S)
    assert found, f"the module has no function {name}"
    return found[0]


def compiled(source, name):
    with scratch() as folder:
        (folder / "main.clef").write_text(source)
        return function_in(mlir_of(folder / "main.clef"), name)


def test_kinetic_is_three_multiplications():
    kinetic = function_in(mlir_of(PAPERS / "kinetic.clef"), "kinetic")
    assert_contains(kinetic, "func.func @kinetic")
    assert_equal(len(re.findall(r"arith\.mulf .* : f64", kinetic)), 3)


def test_only_the_cell_that_escapes_is_on_the_heap():
    module = mlir_of(PAPERS / "escape.clef")
    assert_equal(re.findall(r"@clef_(?:\w*allocate\w*|retain|release)\(", function_in(module, "total")), [])
    assert_equal(len(ALLOCATION.findall(function_in(module, "odometer"))), 1)


def test_a_walk_touches_no_count():
    source = (
        "let rec count n (rows: int[] list) =\n"
        "    match rows with\n    | [] -> n\n    | row :: rest -> count (n + row.Length) rest\n"
        'printfn "%d" (count 0 [ [| 1 |] ])\n'
    )
    assert_equal(re.findall(r"@clef_(?:retain|release)", compiled(source, "count")), [])


def test_a_map_is_a_loop_that_reuses_its_cells():
    source = (
        "let rec bump items =\n    match items with\n    | [] -> []\n    | x :: rest -> x + 1 :: bump rest\n"
        'printfn "%d" (List.sum (bump [ Parse.int (Console.readln ()) ]))\n'
    )
    bump = compiled(source, "bump")
    assert_equal(ALLOCATION.findall(bump), ["@clef_reallocate("])
    assert "call @bump" not in bump, bump


def test_a_closure_that_does_not_escape_is_on_the_stack():
    source = (
        "let twice (f: int -> int) x = f (f x)\n"
        "let scale a b x = twice (fun y -> a * y + b) x\n"
        'printfn "%d" (scale 2 3 4)\n'
    )
    scale = compiled(source, "scale")
    assert_contains(scale, "llvm.alloca")
    assert_equal(ALLOCATION.findall(scale), [])


def test_a_cycle_is_reported_as_a_leak():
    with scratch() as folder:
        (folder / "main.clef").write_text(
            "type Ring = { Id: int; mutable Next: Ring option }\n"
            "let ring = { Id = 1; Next = None }\nring.Next <- Some ring\n"
        )
        done = run(CLEFC, "run", folder / "main.clef", "-O0", env=leaks.WITH_MALLOC)
    assert_equal((done.returncode, done.stderr), (70, "objects that were never freed: 1\n"))


def test_a_zeroed_record_stops_the_program():
    with scratch() as folder:
        (folder / "main.clef").write_text(
            "type Counter = { mutable Count: int }\nlet counters: Counter[] = Array.zeroCreate 2\n"
            'printfn "%d" counters[Parse.int (Console.readln ())].Count\n'
        )
        done = run(CLEFC, "run", folder / "main.clef", "-O0", stdin="1\n")
    assert_equal(done.returncode, 70)
    assert_contains(done.stderr, "main.clef:3: this `Counter` was zeroed")


def checker_refuses(body, complaint):
    with scratch() as folder:
        (folder / "wrong.ir").write_text(
            "Program([Function(main: Code([], Number(Int, <>)), [],"
            " Step(x: Object, Allocate(Object, 0, [Integer(Number(Int, <>), 1)]),"
            f" {body.replace('DONE', 'Return(Integer(Number(Int, <>), 0))')}))], main)"
        )
        done = run(CLEFC, "pass", "check_ownership", folder / "wrong.ir")
    assert_equal(done.returncode, 3)
    assert_contains(done.stderr, complaint)


WRONG_COUNTS = {
    "a leak": ("DONE", "x is never consumed"),
    "a leak on one path": ("Branch(Truth(true), Release(x, DONE), DONE)", "x is never consumed"),
    "a second release": ("Release(x, Release(x, DONE))", "x is consumed where it is not owned"),
    "a use after release": ("Release(x, Retain(x, Release(x, DONE)))", "x is used after"),
}


def mlir_opt_accepts(program):
    for level in ["-O0", "-O2"]:
        succeed("mlir-opt-22", "-o", os.devnull, stdin=mlir_of(program, level))


def cases():
    yield from functions_of(globals())
    for name, (body, complaint) in WRONG_COUNTS.items():
        yield f"the checker refuses {name}", partial(checker_refuses, body, complaint)
    programs = [path for path in sorted(CORPUS.rglob("*.clef")) if not conformance.marker(path, "stop")]
    own = sorted([*MEMORY.glob("*.clef"), *MEMORY.with_name("calls").glob("*.clef")])
    negative_keys = ROOT / "tests" / "programs" / "middle" / "negative_keys.clef"
    for program in [*own, negative_keys, *programs[::10]]:
        yield f"mlir-opt accepts {named(program)}", partial(mlir_opt_accepts, program)
    for program in sorted(MEMORY.glob("*.clef")) + programs[::30]:
        yield f"valgrind passes {named(program)}", partial(leaks.check_under_valgrind, program)
