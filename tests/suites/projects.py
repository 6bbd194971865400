"""Project files: sources, dependencies, targets, and calling C."""

from functools import partial

from harness import (
    CLEFC,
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

CC = "clang-22"
BUILD = '[build]\nsources = ["Main.clef"]\n'
HELLO = 'Console.writeln "hello"\n'


def depends(**paths):
    return "[dependencies]\n" + "".join(f'{name} = {{ path = "{path}" }}\n' for name, path in paths.items())


def prints(contents, expected):
    assert_equal(succeed_in(contents, CLEFC, "run", "app.fidproj").stdout, expected)


def is_refused(contents, *messages, command="build"):
    assert_exits(run_in(contents, CLEFC, command, "app.fidproj"), 1, *messages)


def test_sources_in_order_and_output_under_targets():
    contents = {
        "app/app.fidproj": '[package]\nname = "unused"\nauthors = ["x"]\n[compilation]\ntarget = "native"\n'
        "memory_model = 'stack'\n[build]\nsources = ['src\\Words.clef', 'Main.fs']\noutput = 'greeter'\n"
        "output_kind = 'console'\n[[bin]]\nx = 1",
        "app/src/Words.clef": 'module Words\nConsole.writeln "first"\nlet hello = "hello"\n',
        "app/Main.fs": "[<EntryPoint>]\nlet main _ =\n    Console.writeln Words.hello\n    0\n",
    }
    with scratch(contents) as folder:
        succeed(CLEFC, "build", "app/app.fidproj", cwd=folder)
        assert_equal(succeed(folder / "app/targets/greeter").stdout, "first\nhello\n")


def test_output_defaults_to_the_package_name():
    with scratch({"app.fidproj": BUILD + '[package]\nname = "greeter"', "Main.clef": HELLO}) as folder:
        succeed(CLEFC, "build", folder / "app.fidproj")
        assert_equal(succeed(folder / "targets/greeter").stdout, "hello\n")


def test_later_file_is_not_visible():
    contents = {
        "app.fidproj": '[build]\nsources = ["A.clef", "B.clef"]',
        "A.clef": "module A\nlet a = B.b\n",
        "B.clef": "module B\nlet b = 1\n",
    }
    is_refused(contents, "A.clef:2:")


def test_diamond_is_compiled_once():
    def library(name, dependencies=""):
        return {
            f"{name}/{name}.fidproj": f'[build]\nsources = ["{name}.clef"]\noutput_kind = "library"\n{dependencies}',
            f"{name}/{name}.clef": f'module {name}\nConsole.write "{name} "\nlet name = "{name}"\n',
        }

    contents = {
        "app.fidproj": BUILD + depends(left="Left", right="Right/Right.fidproj"),
        "Main.clef": "Console.write Base.name\n",
        **library("Left", depends(base="../Base")),
        **library("Right", depends(other="../Left/../Base/")),
        **library("Base"),
    }
    prints(contents, "Base Left Right Base")


def test_cycle():
    contents = {"app.fidproj": BUILD + depends(b="b"), "b/b.fidproj": depends(app=".."), "Main.clef": HELLO}
    is_refused(contents, "b/b.fidproj:2:", "cycle: app.fidproj -> b.fidproj -> app.fidproj")


def test_platform_that_exists_is_an_ordinary_dependency():
    contents = {
        "app.fidproj": BUILD + depends(platform="board"),
        "Main.clef": "Console.write Board.name\n",
        "board/Board.fidproj": '[build]\nsources = ["Board.clef"]',
        "board/Board.clef": 'module Board\nlet name = "board"\n',
    }
    prints(contents, "board")


def test_unknown_template_gives_a_warning():
    project = BUILD + '[compilation]\ntarget = "cpu"\n[platform]\ntemplate = "aarch46-linux"'
    with scratch({"app.fidproj": project, "Main.clef": HELLO}) as folder:
        warning = succeed(CLEFC, "check", "app.fidproj", cwd=folder).stderr
        assert_contains(warning, "app.fidproj:6:12: warning[CCS0007]: `aarch46-linux` names no built-in platform")


def test_fpga_output_needs_a_circuit():
    is_refused({"app.fidproj": BUILD + 'output_kind = "fpga"', "Main.clef": HELLO}, "has no design")


def test_check_refuses_the_output_kind_that_build_refuses():
    project = BUILD + 'output_kind = "embedded"\n[compilation]\ntarget = "cpu"'
    is_refused({"app.fidproj": project, "Main.clef": HELLO}, "cannot build `embedded` output", command="check")


def test_wrong_table_is_reported_once():
    with scratch({"app.fidproj": "compilation = 3\n" + BUILD, "Main.clef": HELLO}) as folder:
        assert_equal(run(CLEFC, "check", "app.fidproj", cwd=folder).stderr.count("must be a table"), 1)


ARTY = depends(platform="absent/FPGA/Xilinx/Artix7/ArtyA7_100T")
BUILDS_FOR_THE_CPU = {
    "platform named by its path": depends(platform="absent/CPU/Linux/x86_64/Fidelity.Platform.fidproj"),
    "platform named by a template": depends(platform="absent") + '[platform]\ntemplate = "linux-x86_64"',
    "target wins over the platform": ARTY + '[compilation]\ntarget = "cpu"',
    "freestanding": 'output_kind = "freestanding"',
}

# What follows the first two lines of a project, the line of its error, and a part of the message.
MISTAKES = [
    ('[compilation]\ntarget = "quantum"', 4, "unknown target `quantum`"),
    ('[compilation]\nclock_mhz = "fast"', 4, "clock_mhz"),
    ("[compilation]\ntarget = 3", 4, "`target` must be a string, but it is an integer"),
    ('output_kind = "dll"', 3, "unknown output kind `dll`"),
    ('output_kind = "embedded"\n[compilation]\ntarget = "cpu"', 3, "cannot build `embedded` output"),
    ('[platform]\ntemplate = "icebreakr"', 4, "`icebreakr` names no built-in platform"),
    ('output = ""', 3, "`output` cannot be empty"),
    (depends(platform="absent"), 4, "names no built-in platform"),
    (depends(maths="absent"), 4, "cannot find the dependency `maths`"),
    ('[dependencies]\nmaths = "1.0"', 4, "the dependency `maths` has no path"),
    ('[link]\nlibraries = ["m", 2]', 4, "an item of `libraries` must be a string"),
    ('[link]\nlibraries = ["no_such_library"]', 4, "cannot find the C library `no_such_library`"),
]

WRONG_SOURCES = [
    ('["Absent.clef"]', "2:12: error[CCS0001]: cannot read Absent.clef"),
    ('["Main.clef", "./Main.clef"]', "2:25: error[CCS0003]: Main.clef is listed twice"),
    ('"Main.clef"', "2:11: error[CCS0003]: `sources` must be an array"),
    ("[]", "1:2: error[CCS0003]: this project has no sources"),
]


def extern(library, symbol):
    declaration = f'[<FidelityExtern("{library}", "{symbol}")>]\nlet f (n: int64) : int64 = NativeDefault.zeroed ()\n'
    return declaration + 'printfn "%d" (f 21L)\n'


def calls_c(kind, library, link):
    contents = {"app.fidproj": BUILD + link, "Main.clef": extern(library, "twice")}
    with scratch({**contents, "twice.c": "long twice(long n) { return 2 * n; }"}) as folder:
        if kind == "shared":
            succeed(CC, "-shared", "-fPIC", "twice.c", "-o", "libtwice.so", cwd=folder)
        else:
            succeed(CC, "-c", "-fPIC", "twice.c", cwd=folder)
            succeed("ar", "rcs", "libtwice.a", "twice.o", cwd=folder)
        succeed(CLEFC, "build", "app.fidproj", cwd=folder)
        assert_equal(succeed(folder / "targets/app").stdout, "42\n")


def test_missing_c_library_or_function():
    is_refused({"app.fidproj": BUILD, "Main.clef": extern("absent", "f")}, "Main.clef:", "the C library `absent`")
    is_refused({"app.fidproj": BUILD, "Main.clef": extern("c", "absent")}, "Main.clef:", "the C function `absent`")


def test_unused_extern_needs_no_library():
    prints({"app.fidproj": BUILD, "Main.clef": extern("absent", "absent_f").split("printfn")[0] + HELLO}, "hello\n")


def test_library_needs_an_export_and_cannot_be_run():
    contents = {"app.fidproj": BUILD + 'output_kind = "library"', "Main.clef": "module Main\nlet private f x = x + 1\n"}
    is_refused(contents, "app.fidproj:3:", "no public function")
    is_refused(contents, "app.fidproj:3:", "cannot be run", command="run")


def cases():
    yield from functions_of(globals())
    for name, text in BUILDS_FOR_THE_CPU.items():
        yield name, partial(prints, {"app.fidproj": BUILD + text, "Main.clef": HELLO}, "hello\n")
    for text, line, message in MISTAKES:
        contents = {"app.fidproj": BUILD + text, "Main.clef": HELLO}
        yield message, partial(is_refused, contents, f"app.fidproj:{line}:", message)
    for sources, message in WRONG_SOURCES:
        contents = {"app.fidproj": f"[build]\nsources = {sources}", "Main.clef": HELLO}
        yield f"sources = {sources}", partial(is_refused, contents, f"app.fidproj:{message}")
    yield "shared C library", partial(calls_c, "shared", "twice", "")
    yield "static C library", partial(calls_c, "static", "libtwice", "")
    yield "C library under [link]", partial(calls_c, "static", "c", '[link]\nlibraries = ["twice"]')
