"""Clef libraries that C calls: scalars, strings and state, and records, arrays, enumerations and callbacks."""

from functools import partial

from harness import CLEFC, assert_contains, assert_equal, run, scratch, succeed

CC = "clang-22"

PLOT = """\
module Plot
type Colour = Red = 1uy | Green = 2uy
type Point = { X: float; Y: float32 }
type Mark = { Shown: bool; At: Point; Colour: Colour; mutable Hits: int16; Id: int }
type Named = { Name: string }
let moved (mark: Mark) (dx: float) = { mark with At = { mark.At with X = mark.At.X + dx }; Shown = not mark.Shown }
let other (colour: Colour) = if colour = Colour.Red then Colour.Green else Colour.Red
let sort (values: int[]) = Array.sortInPlace values
let dot (left: float[], right: float[]) = Array.fold2 (fun sum a b -> sum + a * b) 0.0 left right
let shown (marks: Mark[]) = marks |> Array.filter _.Shown |> Array.map _.At
let integrate (f: float -> float) steps = Seq.sum (seq { for i in 1..steps -> f (float i) })
let visit (action: string * bool -> unit) (keep: sbyte -> bool) = action ("kept", keep -3y)
let label (named: Named) = named.Name
"""

PLOT_CALLER = r"""
#include <stdio.h>
#include <stdlib.h>
#include "plot.h"
static double square(double x) { return x * x; }
static void show(const char *text, bool flag) { printf("%s %d\n", text, flag); }
static bool is_negative(int8_t n) { return n < 0; }
int main(void) {
  Plot_Mark marks[] = {{false, {1.5, 2.5f}, 1, -7, 1LL << 40}, {0}};
  Plot_moved(&marks[0], 2, &marks[1]);
  printf("%d %g %g %d %d %ld\n", marks[1].Shown, marks[1].At.X, marks[1].At.Y, Plot_other(marks[1].Colour),
         marks[1].Hits, marks[1].Id);
  int64_t values[] = {3, -5000000000, 2}, count;
  Plot_sort(values, 3);
  Plot_sort(NULL, 0);
  printf("%ld %ld %ld %g\n", values[0], values[1], values[2], Plot_dot((double[]){1, 2}, 2, (double[]){3, 4}, 2));
  Plot_Point *points = Plot_shown(marks, 2, &count);
  printf("%ld %g %g\n", count, points[0].X, Plot_integrate(square, 3));
  free(points);
  Plot_visit(show, is_negative);
  fflush(stdout);
  Plot_sort(NULL, 1);
}
"""
PLOT_PRINTS = "1 3.5 2.5 2 -7 1099511627776\n-5000000000 2 3 11\n1 3.5 14\nkept 1\n"


def check_compound_values(level):
    with scratch() as folder:
        (folder / "plot.fidproj").write_text('[build]\nsources = ["Plot.clef"]\noutput_kind = "library"')
        (folder / "Plot.clef").write_text(PLOT)
        (folder / "caller.c").write_text(PLOT_CALLER)
        warnings = succeed(CLEFC, "build", "plot.fidproj", level, "--verify-each", cwd=folder).stderr
        assert_equal(warnings.count("is left out"), 1)
        assert_contains(warnings, "`Plot.label` is left out")
        succeed(CC, "-Wall", "-Werror", "caller.c", "-Itargets", "-Ltargets", "-lplot", "-lm", cwd=folder)
        done = run(folder / "a.out")
        assert_equal((done.stdout, done.returncode), (PLOT_PRINTS, 70))
        assert_contains(done.stderr, "its items are NULL")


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

SHAPES_CALLER = r"""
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
SHAPES_PRINTS = "49 6.0 -15\n2 -300\n65534.0 2.5\n1 0 18446744073709551615\n1000000 2.0\nhello, C\n"


def check_two_libraries(level):
    contents = {
        "shapes.fidproj": '[build]\nsources = ["Shapes.clef"]\noutput_kind = "library"',
        "other.fidproj": '[compilation]\ntarget = "library"\n[build]\nsources = ["Other.clef"]',
        "Shapes.clef": SHAPES,
        "Other.clef": "module Other\nlet triple n = 3 * n\n",
        "caller.c": SHAPES_CALLER,
    }
    with scratch(contents) as folder:
        warnings = succeed(CLEFC, "build", "shapes.fidproj", level, "--verify-each", cwd=folder).stderr
        assert_contains(warnings, "Shapes.clef:17:", "`Geometry.Shapes.first` is left out")
        assert "hidden" not in (folder / "targets/shapes.h").read_text()
        succeed(CLEFC, "build", "other.fidproj", level, cwd=folder)
        succeed(CC, "-Wall", "-Werror", "caller.c", "-Itargets", "-Ltargets", "-lshapes", "-lother", "-lm", cwd=folder)
        done = run(folder / "a.out")
        assert_equal(done.stdout, SHAPES_PRINTS)
        assert_equal((done.returncode, done.stderr.split(" ")[0]), (70, "Shapes.clef:6:"))


def cases():
    for level in ["-O0", "-O2"]:
        yield f"compound values {level}", partial(check_compound_values, level)
        yield f"C calls libraries {level}", partial(check_two_libraries, level)
