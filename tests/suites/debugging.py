"""With -g, gdb and perf show Clef's function names and lines."""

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


def check_build_ids():
    """perf keeps a copy of each program under its build ID, and takes names and lines from that."""
    with scratch() as folder:
        (folder / "nest.clef").write_text(SOURCE)
        found = []
        for level in ["-O0", "-O2"]:
            succeed(CLEFC, "build", "nest.clef", "-g", level, cwd=folder)
            found += re.findall(r"Build ID: (\w+)", succeed("readelf", "--notes", folder / "nest").stdout)
    assert len(found) == len(set(found)) == 2, found


def cases():
    yield "each program has a build ID of its own", check_build_ids
    for level in ["-O0", "-O2"]:
        yield f"a backtrace at {level}", partial(check_backtrace, level)
