"""Records, arrays, enumerations and callbacks between C and a Clef library."""

from functools import partial

from harness import CLEFC, assert_contains, assert_equal, run, scratch, succeed

LIBRARY = """\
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

CALLER = r"""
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
PRINTS = "1 3.5 2.5 2 -7 1099511627776\n-5000000000 2 3 11\n1 3.5 14\nkept 1\n"


def check(level):
    with scratch() as folder:
        (folder / "plot.fidproj").write_text('[build]\nsources = ["Plot.clef"]\noutput_kind = "library"')
        (folder / "Plot.clef").write_text(LIBRARY)
        (folder / "caller.c").write_text(CALLER)
        warnings = succeed(CLEFC, "build", "plot.fidproj", level, "--verify-each", cwd=folder).stderr
        assert_equal(warnings.count("is left out"), 1)
        assert_contains(warnings, "`Plot.label` is left out")
        succeed("clang-22", "-Wall", "-Werror", "caller.c", "-Itargets", "-Ltargets", "-lplot", "-lm", cwd=folder)
        done = run(folder / "a.out")
        assert_equal((done.stdout, done.returncode), (PRINTS, 70))
        assert_contains(done.stderr, "its items are NULL")


def cases():
    for level in ["-O0", "-O2"]:
        yield level, partial(check, level)
