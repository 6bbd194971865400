"""Project files: sources, dependencies, targets, calling C, and libraries that C calls."""

from contextlib import contextmanager
from functools import partial

from harness import CLEFC, assert_contains, assert_equal, functions_of, run, scratch, succeed

CC = "clang-22"
BUILD = '[build]\nsources = ["Main.clef"]\n'
HELLO = 'Console.writeln "hello"\n'


@contextmanager
def files(contents):
    with scratch() as folder:
        for name, text in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        yield folder


def depends(**paths):
    return "[dependencies]\n" + "".join(f'{name} = {{ path = "{path}" }}\n' for name, path in paths.items())


def prints(contents, expected):
    with files(contents) as folder:
        assert_equal(succeed(CLEFC, "run", "app.fidproj", cwd=folder).stdout, expected)


def is_refused(contents, *messages, command="build"):
    with files(contents) as folder:
        done = run(CLEFC, command, "app.fidproj", cwd=folder)
        assert_equal(done.returncode, 1)
        assert_contains(done.stderr, *messages)


def test_sources_in_order_and_output_under_targets():
    contents = {
        "app/app.fidproj": '[package]\nname = "unused"\nauthors = ["x"]\n[compilation]\ntarget = "native"\n'
        "memory_model = 'stack'\n[build]\nsources = ['src\\Words.clef', 'Main.fs']\noutput = 'greeter'\n"
        "output_kind = 'console'\n[[bin]]\nx = 1",
        "app/src/Words.clef": 'module Words\nConsole.writeln "first"\nlet hello = "hello"\n',
        "app/Main.fs": "[<EntryPoint>]\nlet main _ =\n    Console.writeln Words.hello\n    0\n",
    }
    with files(contents) as folder:
        succeed(CLEFC, "build", "app/app.fidproj", cwd=folder)
        assert_equal(succeed(folder / "app/targets/greeter").stdout, "first\nhello\n")


def test_output_defaults_to_the_package_name():
    with files({"app.fidproj": BUILD + '[package]\nname = "greeter"', "Main.clef": HELLO}) as folder:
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
    with files({"app.fidproj": project, "Main.clef": HELLO}) as folder:
        warning = succeed(CLEFC, "check", "app.fidproj", cwd=folder).stderr
        assert_contains(warning, "app.fidproj:6:12: warning[CCS0007]: `aarch46-linux` names no built-in platform")


def test_fpga_output_needs_a_circuit():
    is_refused({"app.fidproj": BUILD + 'output_kind = "fpga"', "Main.clef": HELLO}, "has no design")


def test_check_refuses_the_output_kind_that_build_refuses():
    project = BUILD + 'output_kind = "embedded"\n[compilation]\ntarget = "cpu"'
    is_refused({"app.fidproj": project, "Main.clef": HELLO}, "cannot build `embedded` output", command="check")


def test_wrong_table_is_reported_once():
    with files({"app.fidproj": "compilation = 3\n" + BUILD, "Main.clef": HELLO}) as folder:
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
    with files({**contents, "twice.c": "long twice(long n) { return 2 * n; }"}) as folder:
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


SHAPES = """module Geometry.Shapes
[<Measure>] type m
let private squares = [| for i in 0..9 -> i * i |]
let mutable private calls = 0
let private hidden x = x + 1
let square n = squares[n]
let area (width: float<m>, height: float<m>) = width * height
let count () =
    calls <- hidden calls
    calls
let mix (a: sbyte) (b: uint16) (c: float32) (double: bool) = if double then 2.0f * c else float32 a + float32 b
let negate (a: int16) = -a
let isVowel c = c = 'a' || c = 'e'
let greet name = "hello, " + name
let say (text: string) = Console.writeln text
let rec depth n = if n = 0 then 0 else 1 + depth (n - 1) % 2000000
let first (items: int list) = List.head items
let second (items: nativeptr<float>) = NativePtr.add items 1
module Inner =
    let biggest () = 18446744073709551615UL
"""

CALLER = r"""
#include <stdio.h>
#include <stdlib.h>
#include "shapes.h"
#include "other.h"
int main(void) {
  printf("%ld %.1f %ld\n", Geometry_Shapes_square(7), Geometry_Shapes_area(1.5, 4), Other_triple(-5));
  Geometry_Shapes_count();
  printf("%ld %d\n", Geometry_Shapes_count(), Geometry_Shapes_negate(300));
  printf("%.1f %.1f\n", Geometry_Shapes_mix(-1, 65535, 0, false), Geometry_Shapes_mix(0, 0, 1.25f, true));
  printf("%d %d %lu\n", Geometry_Shapes_isVowel('e'), Geometry_Shapes_isVowel('x'), Geometry_Shapes_Inner_biggest());
  printf("%ld %.1f\n", Geometry_Shapes_depth(1000000), *Geometry_Shapes_second((double[]){1, 2}));
  fflush(stdout);
  char *greeting = Geometry_Shapes_greet("C");
  Geometry_Shapes_say(greeting);
  free(greeting);
  return (int)Geometry_Shapes_square(10);
}
"""
CALLER_PRINTS = "49 6.0 -15\n2 -300\n65534.0 2.5\n1 0 18446744073709551615\n1000000 2.0\nhello, C\n"


def c_calls_libraries(level):
    contents = {
        "shapes.fidproj": '[build]\nsources = ["Shapes.clef"]\noutput_kind = "library"',
        "other.fidproj": '[compilation]\ntarget = "library"\n[build]\nsources = ["Other.clef"]',
        "Shapes.clef": SHAPES,
        "Other.clef": "module Other\nlet triple n = 3 * n\n",
        "caller.c": CALLER,
    }
    with files(contents) as folder:
        warnings = succeed(CLEFC, "build", "shapes.fidproj", level, "--verify-each", cwd=folder).stderr
        assert_contains(warnings, "Shapes.clef:17:", "`Geometry.Shapes.first` is left out")
        assert "hidden" not in (folder / "targets/shapes.h").read_text()
        succeed(CLEFC, "build", "other.fidproj", level, cwd=folder)
        succeed(CC, "-Wall", "-Werror", "caller.c", "-Itargets", "-Ltargets", "-lshapes", "-lother", "-lm", cwd=folder)
        done = run(folder / "a.out")
        assert_equal(done.stdout, CALLER_PRINTS)
        assert_equal((done.returncode, done.stderr.split(" ")[0]), (70, "Shapes.clef:6:"))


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
    for level in ["-O0", "-O2"]:
        yield f"C calls libraries {level}", partial(c_calls_libraries, level)
