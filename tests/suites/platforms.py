"""Platform files, and programs for other processors under qemu. `make test-aarch64` runs all of the conformance."""

import re
from functools import partial

import conformance
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, named, run, run_in, scratch, succeed

QEMU_M4 = ("qemu-system-arm", "-machine", "mps2-an386", "-nographic", "-semihosting", "-kernel")
HELLO = ROOT / "examples/microcontroller/hello.clef"
SAMPLES = [
    ("aarch64", "run/functions/tail_calls_mutual"),
    ("aarch64", "clef/stop_overflow"),
    ("riscv64", "run/core/chars"),
]

DESKTOP = 'format = 1\nextends = "x86_64-linux"\n'
BOARD = 'format = 1\nextends = "cortex-m4"\n'
# A file, the line of its first error, and a part of the message.
FAULTY = [
    ("", 1, "starts with `format = 1`"),
    ("format = 2", 1, "of format 1 only"),
    ("format = 1\ntarget = cpu", 2, "text needs quotes"),
    ("format = 1", 1, "needs the key `target`"),
    ('format = 1\ntarget = "dsp"', 2, "unknown target `dsp`"),
    ('format = 1\ntarget = "cpu"', 2, "needs `Pointer` under [widths]"),
    ('format = 1\nextends = "vax"', 2, "no platform `vax` to extend"),
    ('format = 1\nextends = "mine.toml"', 2, "in a cycle"),
    ('format = 1\nextends = "absent.toml"', 2, "cannot read"),
    (DESKTOP + "cach_line = 64", 3, "did you mean `cache_line`?"),
    (DESKTOP + "cache_line = 48", 3, "a power of two"),
    (DESKTOP + 'heap = "no"', 3, "must be a boolean"),
    (DESKTOP + "[widths]\nRegister = 0", 4, "at least 1"),
    (DESKTOP + "[integers]\nemulated = [8]", 4, "listed twice"),
    (DESKTOP + '[reals]\nemulated = ["posit12"]', 4, "not a format of reals"),
    (DESKTOP + "[clock]\nmhz = -1.5", 4, "a positive number"),
    (DESKTOP + '[clock]\npin = "clk"', 4, "no input `clk`"),
    (DESKTOP + '[pins]\na = { location = "A1" }', 4, "needs the key `direction`"),
    (DESKTOP + "[gpu]\ngroupsize = 64", 4, "did you mean `group_size`?"),
    (DESKTOP + "[fpga]\nbuad = 9600", 4, "unknown key `buad`"),
    (DESKTOP + '[cpu]\ntripel = "x"', 4, "did you mean `triple`?"),
    (DESKTOP + '[cpu]\ntriple = "vax-linux-gnu"', 4, "unknown target triple"),
    (DESKTOP + '[cpu]\nprocessor = "abacus"', 4, "abacus"),
    (DESKTOP + '[cpu]\ntriple = "aarch64_be-linux-gnu"', 4, "little-endian"),
    (DESKTOP + '[cpu]\ntriple = "i686-linux-gnu"', 4, "pointers have 32 bits"),
    (BOARD + "[memory.Sram]\norigin = 0x100", 4, "`Sram` overlaps `Flash`"),
    (BOARD + "[memory.Far]\norigin = 0x1_0000_0000\nsize = 1", 4, "a 32-bit pointer"),
    (BOARD + "[cpu.console]\nsetup = [1]", 4, "a value after each address"),
    (BOARD + '[cpu]\nincludes = ["nowhere"]', 4, "there is no ./nowhere"),
    (BOARD + "[memory.Flash]\nsize = 64", 3, "does not fit the 64 bytes of `Flash`"),
]


def clefc_in(files, *words):
    return run_in(files, CLEFC, *words)


def is_refused(text, line, part):
    done = clefc_in({"mine.toml": text, "main.clef": "()"}, "build", "-O0", "main.clef", "--platform", "mine.toml")
    assert_equal(done.returncode, 1)
    assert re.match(rf"mine.toml:{line}:\d+: error\[CCS000\d\]", done.stderr), done.stderr
    assert_contains(done.stderr, part)


def conforms(case, platform, runner):
    fault = conformance.check(case, str(CLEFC), ["--platform", platform, "--verify-each"], runner)
    assert fault is None, fault


def test_a_star_in_a_path_finds_the_highest_version():
    with scratch() as root:
        folder = root / "board [a]"
        for version in ["9", "12"]:
            (folder / version).mkdir(parents=True)
            (folder / version / "stdint.h").write_text(f"#error version {version}\n")
        (folder / "mine.toml").write_text(BOARD + '[cpu]\nincludes = ["*/"]\n')
        done = run(CLEFC, "build", "-O0", HELLO, "--platform", folder / "mine.toml", cwd=root)
    assert_contains(done.stderr, "version 12")


def test_each_listed_platform_prints_a_file_that_loads():
    names = [line.split()[0] for line in succeed(CLEFC, "platforms").stdout.splitlines()]
    assert {"host", "x86_64-linux", "aarch64-linux", "riscv64-linux", "cortex-m4"} <= set(names)
    for name in names:
        text = succeed(CLEFC, "platforms", name).stdout
        assert_equal(clefc_in({"copy.toml": text}, "platforms", "copy.toml").stdout, text)


def test_a_project_names_its_own_file():
    files = {
        "app.fidproj": '[build]\nsources = ["main.clef"]\n[platform]\nfile = "wide.toml"',
        "wide.toml": DESKTOP + "cache_line = 256",
        "main.clef": "[<Align(Platform.cacheLine)>]\ntype Slot = { Count: int }\n"
        'printf "%s %d" Platform.name Ptr.alignOf<Slot>',
    }
    assert_equal(clefc_in(files, "run", "-O0", "app.fidproj").stdout, "wide 256")
    assert_equal(clefc_in(files, "run", "-O0", "app.fidproj", "--platform", "host").stdout, "host 64")


def test_an_embedded_project_prints_through_a_register():
    project = '[compilation]\ntarget = "mcu"\n[build]\nsources = ["hello.clef"]\noutput_kind = "embedded"'
    done = clefc_in({"app.fidproj": project, "hello.clef": HELLO.read_text()}, "run", "app.fidproj")
    assert_equal(done.stdout, "Hello from a Cortex-M4\nPrimes: 2 3 5 7 11 13 17 19 23 29 31 37 41 43 47\n")


def test_a_board_of_ones_own_has_a_heap():
    program = 'printfn "%A" [ for i in 1 .. 3 -> string (sqrt (float i)), [| i |] ]\n'
    program += 'let rec f n = 1 + f (n + 1) * 3\nf 0'
    done = clefc_in({"main.clef": program}, "run", "main.clef", "--platform", HELLO.with_name("netduino.toml"))
    assert_contains(done.stdout, '("1.4142135623730951", [|2|])', "stack exhausted")
    assert_equal(done.returncode, 70)


def test_arguments_reach_an_emulated_program():
    program = "[<EntryPoint>]\nlet main argv =\n    Console.write argv[1]\n    argv.Length"
    done = clefc_in({"main.clef": program}, "run", "-O0", "main.clef", "--platform", "arm64", "--", "a", "b c")
    assert_equal((done.stdout, done.returncode), ("b c", 2))


def test_a_library_for_another_processor():
    with scratch() as folder:
        (folder / "sums.fidproj").write_text('[build]\nsources = ["Sums.clef"]\noutput_kind = "library"')
        (folder / "Sums.clef").write_text("module Sums\nlet upTo (n: int) = List.sum [ 1 .. n ]")
        (folder / "main.c").write_text('#include "targets/sums.h"\nint main(void) { return (int)Sums_upTo(9); }')
        succeed(CLEFC, "build", "-O0", "sums.fidproj", "--platform", "riscv64-linux", cwd=folder)
        cross = ["--target=riscv64-linux-gnu", "-fuse-ld=lld", "-static"]
        succeed("clang-22", *cross, "main.c", "targets/libsums.a", "-lm", cwd=folder)
        assert_equal(run("qemu-riscv64", folder / "a.out").returncode, 45)


def test_stored_integers_take_native_widths():
    program = 'let digits = Array.init (Parse.int (Console.readln ())) (fun i -> i % 10)\nprintfn "%d" digits[7]'
    for native, item in [("16, 32, 64", 16), ("32, 64", 32)]:
        files = {"main.clef": program, "words.toml": DESKTOP + f"[integers]\nnative = [{native}]"}
        flags = ["--platform", "words.toml", "--emit", "mlir", "--print-after", "narrow_storage"]
        assert_contains(clefc_in(files, "build", "main.clef", *flags).stderr, f"NewArray(Number(Bits({item}, ")


def test_an_escape_says_where():
    done = run(CLEFC, "check", "-O0", ROOT / "tests/platforms/heapless/returned.clef", "--platform", "cortex-m4")
    assert_contains(done.stderr, "this makes a `Tree`", "the value escapes: its function returns it")


def test_only_peripherals_are_volatile():
    program = """[<Align(16)>]
type Pair = { First: uint16; Second: uint16 }
let rec copy (source: Ptr<Pair, Sram, ReadOnly>) (port: Ptr<uint16, Peripheral, WriteOnly>) count =
    if count > 0 then
        Ptr.write port (Ptr.read source).First
        Ptr.write port (Ptr.read source).Second
        copy (Ptr.add source 1) port (count - 1)
copy (Ptr.ofAddress (Sys.nanoTime ())) (Ptr.ofAddress 0x1000) 9
"""
    for level in ["-O0", "-O2"]:
        mlir = clefc_in({"main.clef": program}, "build", level, "main.clef", "--emit", "mlir").stdout
        raw = re.findall(r"llvm\.(load|store) (volatile)?.*alignment = (\d+).*\bi16\b", mlir)
        assert_equal(set(raw), {("load", "", "16"), ("load", "", "2"), ("store", "volatile", "2")})


def cases():
    yield from functions_of(globals())
    for text, line, part in FAULTY:
        yield f"a faulty file: {part}", partial(is_refused, text, line, part)
    for processor, name in SAMPLES:
        case = ROOT / f"tests/conformance/{name}.clef"
        yield f"{name} on {processor}", partial(conforms, case, f"{processor}-linux", (f"qemu-{processor}",))
    for case in sorted((ROOT / "tests/platforms/heapless").glob("*.clef")):
        yield named(case), partial(conforms, case, "cortex-m4", QEMU_M4)
