"""The warnings for a value that a match misses and for a case that it never reaches."""

import re
from functools import partial

from harness import CLEFC, assert_equal, scratch, succeed

TYPES = """type Shape = Dot | Circle of float | Rect of float * float
type Point = { X: int; Ok: bool }
let (|Even|Odd|) n = if n % 2 = 0 then Even else Odd
let (|Small|_|) n = if n < 9 then Some n else None
let (|Round|_|) shape = if shape = Dot then Some () else None
"""

# The cases of a `function`, the example of what is missing, and the cases that are never reached.
MATCHES = [
    (["Dot", "Circle _", "Rect _"], None, []),
    (["Dot", "Circle _"], "Rect (_, _)", []),
    (["None", "Some Dot", "Some (Rect _)"], "Some (Circle _)", []),
    (["[]", "[ _ ]"], "_ :: _ :: _", []),
    (["true, _", "_, true"], "(false, false)", []),
    (["0", "1"], "2", []),
    (['"a"'], '""', []),
    (["[||]", "[| _ |]"], "[|_; _|]", []),
    (["{ Ok = true }"], "{ X = _; Ok = false }", []),
    (["Some n when n > 0", "None"], "Some _", []),
    (["Even", "Odd"], None, []),
    (["Even"], "_", []),
    (["Small _", "3", "_"], None, []),
    (["Small _", "Even", "Odd"], None, []),
    (["3", "Even", "Odd"], None, []),
    (["Even", "Odd", "3"], None, [2]),
    (["Small _", "0"], "1", []),
    (["Round", "Dot", "Circle _", "Rect _"], None, []),
    (["Round", "Dot", "Circle _"], "Rect (_, _)", []),
    (["_", "Dot"], None, [1]),
    (["Dot | Circle _", "Circle 1.0", "Rect _", "_"], None, [1, 3]),
    (["n when n > 0", "1", "1", "_"], None, [2]),
]


def check(patterns, example, unreached):
    arms = "".join(f"    | {pattern} -> ()\n" for pattern in patterns)
    with scratch() as folder:
        (folder / "m.clef").write_text(f"{TYPES}let f = function\n{arms}")
        report = succeed(CLEFC, "check", "m.clef", cwd=folder).stderr
    assert_equal(re.findall(r"m.clef:6:\d+: warning\[CCS0025\].*`(.*)`", report), [example] if example else [])
    assert_equal([int(line) - 7 for line in re.findall(r"m.clef:(\d+):\d+: warning\[CCS0026\]", report)], unreached)


def cases():
    for patterns, example, unreached in MATCHES:
        yield " | ".join(patterns), partial(check, patterns, example, unreached)
