"""With -g, gdb shows Clef's function names and lines."""

import re
from functools import partial

from harness import CLEFC, scratch, succeed

SOURCE = """\
let rec depth n =
    if n = 0 then
        1000 / (Console.readln ()).Length
    else 1 + depth (n - 1) * (n % 2)
printfn "%d" (depth (Parse.int (Console.readln ())))
"""


def check_backtrace(level):
    with scratch() as folder:
        (folder / "nest.clef").write_text(SOURCE)
        (folder / "input").write_text("2\nab\n")
        succeed(CLEFC, "build", "nest.clef", "-g", level, cwd=folder)
        script = ["-ex", "break nest.clef:3", "-ex", "run < input", "-ex", "backtrace 4"]
        shown = succeed("gdb", "--batch", "--nx", *script, "./nest", cwd=folder).stdout
    frames = re.findall(r"^#\d+ .*?(\w+)[.\d]* \(\) at nest\.clef:(\d+)$", shown, re.M)
    assert frames == [("depth", "3"), ("depth", "4"), ("depth", "4"), ("main", "5")], shown


def cases():
    for level in ["-O0", "-O2"]:
        yield f"a backtrace at {level}", partial(check_backtrace, level)
