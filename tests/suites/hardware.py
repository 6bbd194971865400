"""Designs behave as their step functions do, in the fewest flip-flops, and what cannot be a circuit is refused."""

import json
import re
import threading
from functools import cache, partial

import circuits
import conformance
import random_designs
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, named, run, scratch, succeed

FOLDER = ROOT / "tests" / "hardware"
WRITTEN = [
    *sorted((FOLDER / "designs").glob("*.clef")),
    ROOT / "examples/hardware/uart.clef",
    ROOT / "examples/hardware/filter.clef",
]
SEEDS = [1, 2, 3]
UART = ROOT / "tests/conformance/hardware/uart.clef"
COUNTER = """type Design = { InitialState: int; Step: int -> int }
[<HardwareModule>]
let top = { InitialState = 2; Step = fun n -> (n + 1) % 5 }
"""
only_once = threading.Lock()


@cache
def designs_and_traces():
    designs = [circuits.with_stimulus(path.read_text(), seed=1) for path in WRITTEN] + random_designs.designs(SEEDS)
    return list(zip(designs, circuits.cpu_traces(designs), strict=True))


def check_against_cpu(index):
    with only_once:
        design, trace = designs_and_traces()[index]
    circuits.check_against_cpu(design, trace)


def check_against_fsharp(case):
    inputs, *rows = [line.split(",") for line in case.with_suffix(".stim").read_text().split()]
    trace = case.with_suffix(".trace").read_text().split()[1:]
    circuits.check(case.read_text(), inputs, rows, trace, int(case.with_suffix(".bits").read_text()))


def check_refused(case):
    fault = conformance.check(case, str(CLEFC), [])
    assert fault is None, fault


def verilog_of(path):
    return succeed(CLEFC, "build", path, "--emit", "verilog").stdout


def test_an_error_gives_the_call_chain():
    report = run(CLEFC, "check", FOLDER / "refused" / "printing.clef").stderr
    assert_contains(report, "cannot build strings")
    assert_equal(re.findall(r"in `(show|step)`, called at \S+:(\d+)", report), [("show", "3"), ("step", "9")])


def test_explain_gives_the_bounds_of_wires():
    source = """let limit = 10
let unread = Parse.int (Console.readln ())
type Design = { InitialState: int; Step: int -> int }
let step count =
    let wide = count <<< 70
    if count < limit then
        let next = count + 1
        next
    else
        let back = 3 - (wide >>> 70)
        -back
[<HardwareModule>]
let top = { InitialState = 2; Step = step }
"""
    with scratch() as folder:
        (folder / "top.clef").write_text(source)
        rows = json.loads(succeed(CLEFC, "explain", folder / "top.clef", "--json").stdout)["bindings"]
    found = {row["name"]: (row["range"], row["width"], row["representation"]) for row in rows}
    assert_equal(found["limit"], ([10, 10], 4, "u4"))
    assert_equal(found["count"], ([2, 10], 4, "u4"))
    assert_equal(found["next"], ([3, 10], 4, "u4"))
    assert_equal(found["back"], ([-7, -7], 4, "i4"))
    assert_equal((found["wide"][0], found["unread"][0]), (None, None))


def test_constants_need_no_multiplier_or_divider():
    code = re.sub(r"//.*|/\*.*", "", verilog_of(ROOT / "tests/conformance/hardware/fir.clef"))
    assert_equal(re.findall(r"[*/%]", code), [])


def test_wires_have_the_programs_names_and_lines():
    verilog = verilog_of(ROOT / "tests/conformance/hardware/fader.clef")
    assert re.search(r"wire \[7:0\] ramp = .*  // fader.clef:16\n", verilog), verilog
    assert_contains(verilog, "reg [5:0] Period = 6'd2;", "output wire [7:0] out_Level")


def test_nested_ports_are_named_by_their_paths():
    source = """type Command = Rest | Move of dx: sbyte * isFast: bool
type Point = { X: int; Y: int }
type Inputs = { Command: Command; Pair: bool * bool }
type Outputs = { At: Point; Last: int option; Lamps: bool[] }
type Design = { InitialState: bool; Step: bool -> Inputs -> bool * Outputs }
let step (was: bool) (i: Inputs) =
    let dx = match i.Command with | Move (dx, true) -> 2 * int dx | Move (dx, _) -> int dx | Rest -> 0
    fst i.Pair, { At = { X = dx; Y = 1 }; Last = (if was then Some dx else None); Lamps = [| was; snd i.Pair |] }
[<HardwareModule>]
let top = { InitialState = false; Step = step }
"""
    inputs = ["in_Command", "in_Command_Move_dx", "in_Command_Move_isFast", "in_Pair_0", "in_Pair_1"]
    circuits.check(
        source,
        inputs,
        [[1, -3, 1, 1, 0], [1, 7, 0, 0, 1], [0, 7, 0, 0, 0]],
        ["-6,1,0,0,0,0", "7,1,1,7,1,1", "0,1,0,0,0,0"],
    )
    with scratch() as folder:
        (folder / "top.clef").write_text(source)
        succeed(CLEFC, "build", "top.clef", cwd=folder)
        outputs = ["out_At_X", "out_At_Y", "out_Last", "out_Last_Some", "out_Lamps_0", "out_Lamps_1"]
        assert_equal(circuits.output_ports(folder / "top.v"), outputs)


def test_each_port_is_driven_whatever_its_name():
    source = """type Outputs = { X': bool; X_next: bool }
type Design = { InitialState: bool; Step: bool -> bool -> bool * Outputs }
[<HardwareModule>]
let top = { InitialState = false; Step = fun was x -> x, { X' = x; X_next = was } }
"""
    circuits.check(source, ["in"], [[1], [0]], ["1,0", "0,1"])
    with scratch() as folder:
        for name in ["out", "clk", "rst"]:
            (folder / "top.clef").write_text(COUNTER.replace("let top", f"let {name}"))
            succeed(CLEFC, "build", "top.clef", "-o", "top.v", cwd=folder)
            assert_contains((folder / "top.v").read_text(), f"module {name}_1 (", "wire clk,", "wire rst,", "] out\n")
            circuits.lint(folder / "top.v")


def test_constant_strings_compare_as_on_a_cpu():
    source = """type Design = { InitialState: bool; Step: bool -> bool -> bool * int[] }
let orders = [| compare "a" "d"; compare "abcd" "ab"; compare "abc" "a"; compare "" "a"; compare "é" "e" |]
[<HardwareModule>]
let top = { InitialState = false; Step = fun _ x -> x, orders }
printfn "%s" (orders |> Array.map string |> String.concat ",")
"""
    with scratch() as folder:
        (folder / "top.clef").write_text(source)
        expected = succeed(CLEFC, "run", "-O0", folder / "top.clef").stdout.split()
        assert_equal(circuits.sim_trace(folder / "top.clef", ["in"], [[0]]), expected)


def test_a_plain_input_takes_its_parameters_range():
    source = """type Design = { InitialState: int; Step: int -> int -> int * int }
let step (peak: int) ([<Range(-5, 20)>] x: int) = max peak x, peak
[<HardwareModule>]
let top = { InitialState = 0; Step = step }
"""
    circuits.check(source, ["in"], [[-5], [20], [3]], ["0", "0", "20"], bits=5)


def test_a_circuit_may_be_wider_than_a_word():
    source = """type Design = { InitialState: int; Step: int -> uint32 -> int * int }
[<HardwareModule>]
let top = { InitialState = 1; Step = fun n x -> (n * 1000003 + int x) % (1 <<< 100), n * n / 7 }
"""
    rows, trace, state = [[2**32 - 1 - i] for i in range(12)], [], 1
    for (x,) in rows:
        trace.append(str(state * state // 7))
        state = (state * 1000003 + x) % 2**100
    circuits.check(source, ["in"], rows, trace, bits=100)


def test_a_long_array_becomes_block_ram():
    with scratch() as folder:
        succeed(CLEFC, "build", FOLDER / "designs" / "delay.clef", "-o", folder / "top.v")
        kinds = [cell["type"] for cell in circuits.cells(folder / "top.v", "synth_ice40 -run :map_ffram")]
    assert_equal(kinds.count("SB_RAM40_4K"), 2)


def test_another_solver_accepts_the_obligations():
    script = succeed(CLEFC, "build", UART, "--emit", "smt").stdout
    assert_contains(script, "`Baud` is from 0 to 3 in every cycle")
    answers = succeed("cvc5", "--incremental", "--lang", "smt2", stdin=script).stdout.split()
    assert answers, "the script asks nothing"
    assert_equal(answers, ["unsat"] * script.count("(check-sat)"))


def test_a_false_bound_is_not_proved():
    example = (ROOT / "backends/fpga/tests/prove_bounds.counter.ir").read_text()
    with scratch() as folder:
        for right, wrong in [('Claimed("0", "9", [next', 'Claimed("0", "8", [next'), ('"1", "10"', '"1", "9"')]:
            assert_contains(example, right)
            (folder / "wrong.ir").write_text(example.replace(right, wrong))
            done = run(CLEFC, "pass", "prove_bounds", folder / "wrong.ir")
            assert_equal(done.returncode, 3)
            assert_contains(done.stderr, "Z3 does not prove")


def test_a_bound_of_one_wire_less_itself_is_not_reused_for_two():
    example = """Module("top",
  [Wire(a: Int, Input(Int, "a", "", "0", "9"), Proved("0", "9")),
   Wire(b: Int, Input(Int, "b", "", "0", "9"), Proved("0", "9")),
   Wire(same: Int, Sub(Ref(a), Ref(a)), Claimed("0", "0", [])),
   Wire(gap: Int, Sub(Ref(a), Ref(b)), Claimed("0", "0", []))], [])
"""
    with scratch() as folder:
        (folder / "wrong.ir").write_text(example)
        done = run(CLEFC, "pass", "prove_bounds", folder / "wrong.ir")
    assert_equal(done.returncode, 3)
    assert_contains(done.stderr, "Z3 does not prove that `gap` is from 0 to 0")


def test_sim_counts_cycles_resets_and_writes_a_waveform():
    with scratch() as folder:
        (folder / "top.clef").write_text(COUNTER)
        (folder / "in.csv").write_text("rst\r\n0\r\n1\r\nfalse\r\n")
        assert_equal(succeed(CLEFC, "sim", "top.clef", "--cycles", "4", cwd=folder).stdout, "out\n2\n3\n4\n0\n")
        succeed(CLEFC, "sim", "top.clef", "in.csv", "--cycles", "4", "-o", "out.csv", "--vcd", "top.vcd", cwd=folder)
        assert_equal((folder / "out.csv").read_text(), "out\n2\n3\n2\n3\n")
        waveform = (folder / "top.vcd").read_text()
    code = re.search(r"\$var reg 3 (\S+) state \$end", waveform)[1]
    assert_equal(re.findall(rf"^b(\d+) {code}$", waveform, re.MULTILINE), ["10", "11", "10", "11"])


def test_sim_locates_a_fault_in_its_table():
    with scratch() as folder:
        for table, place, message in [
            ("in_Send,in_Date\n", "1:9", "no input `in_Date`"),
            ("in_Send\n1\n", "1:1", "no column for `in_Data`"),
            ("in_Send,in_Data\n1,256\n", "2:3", "from 0 to 255"),
            ("in_Send,in_Data\n1,x\n", "2:3", "from 0 to 255"),
            ("in_Send,in_Data\n0,1\n1\n", "3:1", "needs 2 values"),
        ]:
            (folder / "in.csv").write_text(table)
            done = run(CLEFC, "sim", UART, "--inputs", "in.csv", "-o", "out.csv", cwd=folder)
            assert_equal((done.returncode, (folder / "out.csv").exists()), (1, False))
            assert_contains(done.stderr, f"in.csv:{place}: error[FPGA0007]", message)


def test_a_design_with_a_test_bench_builds_for_either():
    with scratch() as folder:
        (folder / "both.clef").write_text(COUNTER + 'printfn "%d" (top.Step 4)\n')
        succeed(CLEFC, "build", "both.clef", cwd=folder)
        assert_equal(succeed(folder / "both").stdout, "0\n")
        assert_contains(verilog_of(folder / "both.clef"), "reg [2:0] state")


def cases():
    for index, name in enumerate([*map(named, WRITTEN), *(f"random design {seed}" for seed in SEEDS)]):
        yield name, partial(check_against_cpu, index)
    for case in sorted((ROOT / "tests/conformance/hardware").glob("*.stim")):
        yield named(case), partial(check_against_fsharp, case.with_suffix(".clef"))
    for case in sorted((FOLDER / "refused").glob("*.clef")):
        yield named(case), partial(check_refused, case)
    yield from functions_of(globals())
