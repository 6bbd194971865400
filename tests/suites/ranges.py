"""Range analysis: checks that must go and stay, and Z3's validation of it."""

import re
from functools import partial

import integer_programs
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, run, scratch, succeed, succeed_in

PROGRAMS = ROOT / "tests" / "ranges"
SEEDS = range(4)
INT = "Number(Int, <>)"


def test_checks_go_and_stay():
    source = PROGRAMS / "checks.clef"
    code = succeed(CLEFC, "build", source, "--verify-each", "--skip", "version_loops", "--emit", "mlir").stdout
    may_stop = {int(line) for line in re.findall(r"checks\.clef:(\d+)", code)}
    lines = list(enumerate(source.read_text().splitlines(), 1))
    assert_equal([text for number, text in lines if text.endswith("// safe") and number in may_stop], [])
    assert_equal([text for number, text in lines if text.endswith("// checked") and number not in may_stop], [])


def test_a_versioned_loop_is_vectorised():
    def build(*flags):
        shown = ["--emit", "llvm", "--print-after", "forget_ranges"]
        return succeed(CLEFC, "build", PROGRAMS / "axpy.clef", *shown, *flags)

    def unchecked_loads(done):
        return len(re.findall(r"Unchecked\(\s*Index\(", done.stderr))

    versioned = build("--verify-each")
    assert unchecked_loads(versioned) >= unchecked_loads(build("--skip", "version_loops")) + 2
    assert re.search(r"fmul <\d+ x double>", versioned.stdout)


def test_a_versioned_loop_still_stops():
    with scratch() as folder:
        succeed(CLEFC, "build", PROGRAMS / "axpy.clef", "-o", folder / "axpy")
        assert_equal(succeed(folder / "axpy", stdin="8\n16\n1\n8\n").stdout, "5.0\n")
        for numbers in [(7, 16, 1, 8), (8, 15, 1, 8), (8, 16, -1, 8), (8, 16, 2**62, 8)]:
            done = run(folder / "axpy", stdin="".join(f"{number}\n" for number in numbers))
            assert_equal(done.returncode, 70)
            assert_contains(done.stderr, "axpy.clef:6:")


def test_each_array_and_field_takes_its_own_width():
    with scratch() as folder:
        shown = ["--verify-each", "--print-after", "forget_ranges", "-o", folder / "widths"]
        tree = re.sub(r"\s|Number\(|,\s*<>\)", "", succeed(CLEFC, "build", PROGRAMS / "widths.clef", *shown).stderr)
        printed = succeed(folder / "widths", stdin="1000\n").stdout
    assert_equal(printed, "127068 205 59883\n1000000000000999 2000 11\n-39810392\n")
    assert_contains(tree, "NewArray(Bits(8,false)", "NewArray(Bits(8,true)", "NewArray(Bits(16,false)")
    assert_contains(tree, "Read([Bits(8,false),Bits(8,false),Bits(8,false),Bits(32,true)]")
    assert_equal(tree.count("NewArray(Int,"), 2)


def test_checks_are_removed_all_through_a_long_function():
    loops = "".join(f"for i in 0 .. {n % 5 + 1} do a.[i] <- a.[i] % {n + 2}\n" for n in range(500))

    def lines_that_may_stop(least):
        start = f"let a = Array.create (max {least} (Parse.int (Console.readln ()))) 1\n"
        code = succeed_in({"loops.clef": start + loops}, CLEFC, "build", "loops.clef", "--emit", "mlir").stdout
        return set(re.findall(r"loops\.clef:(\d+)", code)) - {"1"}

    assert_equal(lines_that_may_stop(least=6), set())
    assert lines_that_may_stop(least=5)


def validate(body, facts="[]", bounds="[]"):
    function = f"Function(f: Code([{INT}], {INT}), [n: {INT}], Contract({facts}, result: {INT}, [],\n{body}))"
    main = f"Function(main: Code([], {INT}), [], Return(Integer({INT}, 0)))"
    with scratch() as folder:
        (folder / "claim.ir").write_text(f"Program({bounds}, [{function}, {main}], main)")
        return run(CLEFC, "pass", "--verify-each", "state_obligations", folder / "claim.ir")


def test_z3_refuses_an_unsafe_step():
    step = f"SafeStep(x: {INT}, Add(Ref(n), Integer({INT}, 1)), Return(Ref(x)))"
    assert_equal(validate(step, f"[Between(Ref(n), 0, {2**63 - 2})]").returncode, 0)
    done = validate(step, f"[Between(Ref(n), 0, {2**63 - 1})]")
    assert_equal(done.returncode, 3)
    assert_contains(done.stderr, "claim.ir:2:", "does not prove that this check cannot fail")


def test_z3_refuses_an_invariant_that_is_not_inductive():
    def loop(high):
        return f"""Where(Goto({INT}, again, [Integer({INT}, 0)]), again: Label([{INT}]), [i: {INT}],
          Invariant([Between(Ref(i), 0, {high})], Step(c: Bool, Less(Ref(i), Integer({INT}, 9)), Branch(Ref(c),
            Step(next: {INT}, Add(Ref(i), Integer({INT}, 1)), Goto({INT}, again, [Ref(next)])), Return(Ref(i))))))"""

    assert_equal(validate(loop(9)).returncode, 0)
    assert_contains(validate(loop(8)).stderr, "does not prove that the invariant of a block holds")


def test_z3_refuses_a_wrong_narrowing_and_live_code():
    claim = f"Claim([Between(Ref(n), 0, {2**32 - 1})], Return(Ref(n)))"
    assert_contains(validate(claim, f"[Between(Ref(n), 0, {2**32})]").stderr, "the operands are in their ranges")
    assert_contains(validate("Unreached(Return(Ref(n)))").stderr, "this code is not reached")


def test_z3_refuses_a_store_that_does_not_fit_its_place():
    store = f"Step(a: Array({INT}), ArrayOf({INT}, [Ref(n)]), Return(Ref(n)))"
    bounds = "[Stored([Access(a, 0)], 0, 255)]"
    assert_equal(validate(store, "[Between(Ref(n), 0, 255)]", bounds).returncode, 0)
    assert_contains(validate(store, "[Between(Ref(n), 0, 256)]", bounds).stderr, "what is stored fits its place")


def test_z3_runs_only_when_asked():
    def steps(*flags):
        done = succeed(CLEFC, "build", PROGRAMS / "axpy.clef", "--emit", "mlir", "--time-passes", *flags)
        return done.stderr.split()

    assert "smt" not in steps() and "smt" in steps("--verify-each")


def test_both_solvers_accept_the_obligations():
    with scratch() as folder:
        script = folder / "axpy.smt2"
        succeed(CLEFC, "build", PROGRAMS / "axpy.clef", "--emit", "smt", "-o", script)
        queries = script.read_text().count("(check-sat)")
        assert queries > 0
        for solver in ["z3", "cvc5"]:
            assert_equal(succeed(solver, script).stdout.split(), ["unsat"] * queries)


def check_levels_agree(seed):
    with scratch() as folder:
        (folder / "random.clef").write_text(integer_programs.program(seed))
        succeed(CLEFC, "build", folder / "random.clef", "-O0", "-o", folder / "plain")
        succeed(CLEFC, "build", folder / "random.clef", "--verify-each", "-o", folder / "optimised")
        for numbers in integer_programs.inputs(seed, 80):
            plain, optimised = (run(folder / name, stdin=numbers) for name in ["plain", "optimised"])
            assert_equal(*[(numbers, done.returncode, done.stdout, done.stderr) for done in [optimised, plain]])


def cases():
    yield from functions_of(globals())
    for seed in SEEDS:
        yield f"random program {seed}", partial(check_levels_agree, seed)
