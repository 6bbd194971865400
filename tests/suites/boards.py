"""Boards: pins and their constraints, the serial report, timing, and the bitstream."""

import os
import re
import shutil

import circuits
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, run, scratch, succeed

EXAMPLES = ROOT / "examples" / "hardware"
ARTY_PINS = """sys_clk E3 led_0 H5 led_1 J5 led_2 T9 led_3 T10 sw_0 A8 sw_1 C11 sw_2 C10 sw_3 A10 btn_0 D9 btn_1 C9
btn_2 B9 btn_3 B8 led0_r G6 led0_g F6 led0_b E1 led1_r G3 led1_g J4 led1_b G4 led2_r J3 led2_g J2 led2_b H4
led3_r K1 led3_g H6 led3_b K2 uart_tx D10""".split()
TICKS_PER_BIT = 868

REPORTER = """open Fidelity.Platform.FPGA.Xilinx.Artix7.ArtyA7_100T.Prelude

[<BAREWireSchema>]
type ArtyReport = { Color: Color; Count: int; Raw: int16; Extra: (bool * int) option; Pair: byte[]; Odd: int list }

let reportFor n =
    { Color = (if n = 1 then Cyan else Off)
      Count = n * n * 5000 - 70
      Raw = int16 (-300 * n)
      Extra = (if n = 1 then Some (true, -1) else None)
      Pair = [| byte n; 200uy |]
      Odd = [ n; n + 1; 3 ] |> List.filter (fun k -> k % 2 = 1) }

let step (count: int) (inputs: Inputs) =
    let dark = colorToRgbBits Off false
    let leds =
        { Led0 = false; Led1 = false; Led2 = false; Led3 = false; Rgb0 = dark; Rgb1 = dark; Rgb2 = dark; Rgb3 = dark }
    (if inputs.Btn0 then (count + 1) % 4 else count),
    { Leds = leds; UartReport = if inputs.Btn0 then ValueSome (reportFor count) else ValueNone }

[<HardwareModule>]
let top: Design<int, ArtyReport> = { InitialState = 0; Step = step; Clock = Endpoints.clock }

for n in 0 .. 2 do
    for b in Bare.encode (reportFor n) do Console.writeln (string b)
"""


def receiver(ticks, messages):
    """Presses the button, and prints each byte that arrives before the next press. A bad stop bit prints -1."""
    return f"""module bench; reg clk = 0, press = 0; wire line; reg [7:0] data; integer i;
top dut(.sys_clk(clk), .btn_0(press), .uart_tx(line));
always #1 clk = !clk;
initial begin repeat ({messages}) begin #2 press = 1; #2 press = 0; #{2 * ticks * 10 * 20}; end $finish; end
always @(negedge line) begin
  #{ticks};
  for (i = 0; i < 8; i = i + 1) #{2 * ticks} data[i] = line;
  #{2 * ticks} if (line) $display("%0d", data); else $display("-1");
end endmodule"""


def test_the_report_is_bare_at_115200_baud():
    with scratch() as folder:
        (folder / "top.clef").write_text(REPORTER)
        expected = succeed(CLEFC, "run", "-O0", "top.clef", cwd=folder).stdout.split()
        succeed(CLEFC, "build", "top.clef", "--platform", "arty-a7", cwd=folder)
        circuits.lint(folder / "top.v")
        assert_equal(circuits.simulated(folder / "top.v", receiver(TICKS_PER_BIT, 1)), expected[:12])
        (folder / "fast.toml").write_text('format = 1\nextends = "arty-a7"\n[fpga]\nbaud = 5_000_000\n')
        succeed(CLEFC, "build", "top.clef", "--platform", "fast.toml", cwd=folder)
        assert_equal(circuits.simulated(folder / "top.v", receiver(20, 3)), expected)


def test_an_arty_project_gives_verilog_and_constraints():
    with scratch() as folder:
        shutil.copytree(EXAMPLES / "breathe", folder, dirs_exist_ok=True)
        assert_equal(succeed(CLEFC, "build", folder / "Breathe.fidproj").stderr, "")
        verilog, constraints = folder / "targets/breathe.v", (folder / "targets/breathe.xdc").read_text()
        circuits.lint(verilog)
        ports = re.findall(r"^  (?:in|out)put wire (\w+)", verilog.read_text(), re.MULTILINE)
    placed = re.findall(r"PACKAGE_PIN (\w+) IOSTANDARD LVCMOS33 } \[get_ports { (\w+) }\]", constraints)
    assert_equal({port: pin for pin, port in placed}, dict(zip(ARTY_PINS[::2], ARTY_PINS[1::2], strict=True)))
    assert_equal(sorted(ports), sorted(ARTY_PINS[::2]))
    assert_contains(constraints, "create_clock -name sys_clk -period 10.000")


def test_a_project_names_the_arty_by_an_absent_path():
    project = """[build]
sources = ["Breathe.clef"]
[dependencies]
platform = { path = "../Fidelity.Platform/FPGA/Xilinx/Artix7/ArtyA7_100T/Fidelity.Platform.fidproj" }
"""
    with scratch() as folder:
        shutil.copy(EXAMPLES / "breathe" / "Breathe.clef", folder)
        (folder / "lamp.fidproj").write_text(project)
        succeed(CLEFC, "build", folder / "lamp.fidproj")
        assert_equal(sorted(path.name for path in (folder / "targets").iterdir()), ["lamp.v", "lamp.xdc"])


def test_clock_mhz_sets_only_the_budget():
    with scratch() as folder:
        shutil.copytree(EXAMPLES / "breathe", folder, dirs_exist_ok=True)
        project = folder / "Breathe.fidproj"
        plain = succeed(CLEFC, "build", project, "--emit", "verilog").stdout
        project.write_text(project.read_text().replace('target = "fpga"', 'target = "fpga"\nclock_mhz = 400'))
        hurried = succeed(CLEFC, "build", project, "--emit", "verilog")
    assert_equal(hurried.stdout, plain)
    assert_contains(hurried.stderr, "warning[CCS0100]", "a cycle is 2.5 ns")
    assert len(re.findall(r"= [\d.]+ ns  `\w+` at \S+Breathe.clef:\d+", hurried.stderr)) >= 2, hurried.stderr


def test_a_wrong_pin_is_located():
    source = (EXAMPLES / "stopwatch.clef").read_text()
    with scratch() as folder:
        for right, wrong, place, message in [
            ('"btn[1]"', '"btn[7]"', 6, "has no input pin `btn[7]`"),
            ('"btn[1]"', '"btn[0]"', 6, "two ports would be named `btn_0`"),
            ('[<Pin("btn[1]")>] ', "", 6, "`in_Clear` needs one pin"),
            ('"btn[1]"', '"sys_clk"', 6, "two ports would be named `sys_clk`"),
            (', "led[4]"', "", 9, "may not fit its 4 pins"),
        ]:
            (folder / "top.clef").write_text(source.replace(right, wrong))
            done = run(CLEFC, "check", "top.clef", "--platform", "icebreaker", cwd=folder)
            assert re.match(rf"top.clef:{place}:\d+: error\[FPGA0005\]", done.stderr), done.stderr
            assert_contains(done.stderr, message)


def test_constraints_name_the_ports_that_the_verilog_has():
    source = """type Outputs = { [<Pin("7seg[0]")>] A: bool; [<Pin("output")>] B: bool; [<Pin("uart_tx")>] C: bool }
type Design = { InitialState: bool; Step: bool -> bool * Outputs }
[<HardwareModule>]
let uart_tx = { InitialState = false; Step = fun isOn -> not isOn, { A = isOn; B = not isOn; C = isOn } }
"""
    board = """format = 1
extends = "arty-a7"
[pins]
"7seg[0]" = { location = "A1", direction = "out" }
output = { location = "A2", direction = "out" }
"""
    with scratch() as folder:
        (folder / "top.clef").write_text(source)
        (folder / "mine.toml").write_text(board)
        succeed(CLEFC, "build", "top.clef", "--platform", "mine.toml", cwd=folder)
        circuits.lint(folder / "top.v")
        assert_equal(circuits.output_ports(folder / "top.v"), ["t7seg_0", "output_1", "uart_tx"])
        placed = re.findall(r"PACKAGE_PIN .*get_ports { (\w+) }", (folder / "top.xdc").read_text())
    assert_equal(placed, ["sys_clk", "t7seg_0", "output_1", "uart_tx"])


def test_an_input_has_no_more_pins_than_bits():
    pins = ", ".join(f'"{pin}"' for pin in ["btn_n", *(f"pmod_b[{i}]" for i in range(8))])
    source = f"""type Inputs = {{ [<Pins({pins})>] Code: byte }}
type Design = {{ InitialState: byte; Step: byte -> Inputs -> byte }}
[<HardwareModule>]
let top = {{ InitialState = 0uy; Step = fun _ inputs -> inputs.Code }}
"""
    with scratch() as folder:
        (folder / "top.clef").write_text(source)
        done = run(CLEFC, "check", "top.clef", "--platform", "icebreaker", cwd=folder)
    assert_contains(done.stderr, "error[FPGA0005]", "has 8 bits, and is bound to 9 pins")


def test_a_baud_rate_must_suit_the_clock():
    with scratch() as folder:
        for baud in [0, 90_000_000]:
            (folder / "mine.toml").write_text(f'format = 1\nextends = "icebreaker"\n[fpga]\nbaud = {baud}\n')
            done = run(CLEFC, "check", EXAMPLES / "stopwatch.clef", "--platform", "mine.toml", cwd=folder)
            assert_equal(done.returncode, 1)
            assert_contains(done.stderr, "error[FPGA0005]", f"cannot send a report at {baud} baud")


def test_an_ice40_build_gives_a_bitstream():
    with scratch() as folder:
        report = succeed(CLEFC, "build", EXAMPLES / "stopwatch.clef", "--platform", "icebreaker", cwd=folder).stdout
        assert re.fullmatch(
            r"logic cells: \d{2,3} of 5280\nblock RAMs: 0 of 30\nmaximum clock: [\d.]+ MHz\n", report
        ), report
        assert bytes.fromhex("7eaa997e") in (folder / "stopwatch.bin").read_bytes()[:64], "it lacks the iCE40 preamble"
        assert_contains((folder / "stopwatch.pcf").read_text(), "set_io sys_clk 35\n", "set_io uart_tx 9\n")


def test_a_missing_tool_is_named():
    with scratch() as folder:
        command = [CLEFC, "build", EXAMPLES / "stopwatch.clef", "--platform", "icebreaker"]
        done = run(*command, cwd=folder, env={**os.environ, "PATH": str(folder)})
        assert_equal((done.returncode, list(folder.iterdir())), (1, []))
        assert_contains(done.stderr, "cannot run `yosys`")


def cases():
    return functions_of(globals())
