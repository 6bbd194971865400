"""[<Range>]: what is refused, and what range analysis makes of it. Programs are in programs/declared_ranges."""

import json
from functools import partial

from harness import CLEFC, assert_equal, functions_of, succeed_in
from suites.diagnostics import check_mistake

BYTE = "let f ([<Range(0, 255)>] n: int) = n\n"
RECORD = "type R = { [<Range(-4, 4)>] mutable X: int }\n"
MEASURE = "[<Measure; Range(0, 100)>] type percent\n"

MISTAKES = {
    "argument": (BYTE + "let a = f 256", ["2 CCS8012"], "256 is outside the range of the parameter `n`, 0 to 255"),
    "piped": (BYTE + "let a = 16 * 16 |> f", ["2 CCS8012"]),
    "tupled": ("let f (a: int, [<Range(1, 2)>] b: int) = a\nlet a = f (0, 2)\nlet b = f (1, 0)", ["3 CCS8012"]),
    "local": ("let g () =\n    let f x ([<Range(1, 2)>] b) = x + b\n    f 1 3", ["3 CCS8012"]),
    "field": (RECORD + "let r = { X = -5 }\nr.X <- 5", ["2 CCS8012", "3 CCS8012"], "the field `X`, -4 to 4"),
    "measure": (MEASURE + "let xs = [ 100<percent>; 101<percent> ]", ["2 CCS8012"], "`percent`"),
    "real": ("let f ([<Range(0.0, 0.5)>] x: float) = x\nlet a = f 0.75", ["2 CCS8012"], "0.75", "0 to 0.5"),
    "empty": ("let f ([<Range(3, 1)>] n: int) = n", ["1 CCS8013"], "empty"),
    "one_bound": ("type R = { [<Range(3)>] X: int }", ["1 CCS8013"], "two constant numbers"),
    "variable_bound": ("let m = abs 3\nlet f ([<Range(0, m)>] n: int) = n", ["2 CCS8013"], "two constant numbers"),
    "string": ("type R = { [<Range(0, 1)>] X: string }", ["1 CCS8013"], "for numbers"),
    "beyond_its_type": ("let f ([<Range(300, 400)>] n: byte) = n", ["1 CCS8013"], "no value of its type"),
    "on_a_tuple": ("let f ([<Range(0, 1)>] (a, b)) = a + b", ["1 CCS8013"], "one parameter"),
    "on_a_function": ("[<Range(0, 1)>]\nlet f n = n + 1", ["1 CCS0021"], "no effect"),
}

UNKNOWN_INPUTS = """\
[<Measure; Range(0, 100)>] type percent
type Cell = { [<Range(-8, 7)>] mutable Tilt: int }
let scale ([<Range(0, 1023)>] sample: int) = sample * 4
let read () = Parse.int (Console.readln ())
let cells = Array.init (read ()) (fun _ -> { Tilt = read () })
let shares = Array.init (read ()) (fun _ -> read () * 1<percent>)
let show (steps: (int -> int)[]) =
    let tilt = cells[read ()].Tilt
    let share = shares[read ()]
    printfn "%d %d %d" tilt share (steps[read ()] (read ()))
show [| scale; id |]
"""


def output_for(program, *command):
    return succeed_in({"case.clef": program}, CLEFC, *command, "case.clef").stdout


def test_explain_shows_them():
    rows = {row["name"]: row for row in json.loads(output_for(UNKNOWN_INPUTS, "explain", "--json"))["bindings"]}
    found = [(rows[name]["range"], rows[name]["width"]) for name in ["sample", "tilt", "share"]]
    assert_equal(found, [([0, 1023], 10), ([-8, 7], 4), ([0, 100], 7)])


def test_only_a_proved_guard_is_removed():
    for argument, is_kept in [("n &&& 255", False), ("n &&& 511", True)]:
        program = BYTE + f"let n = Parse.int (Console.readln ())\nSys.exit (f ({argument}))\n"
        assert_equal("declared range" in output_for(program, "build", "--emit", "mlir"), is_kept)


def cases():
    for name, mistake in MISTAKES.items():
        yield name, partial(check_mistake, *mistake)
    yield from functions_of(globals())
