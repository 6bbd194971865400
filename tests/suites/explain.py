"""What `clefc explain` says of a binding: its type, range, width, representation and escape."""

import json
import re

from harness import CLEFC, ROOT, assert_equal, functions_of, scratch, succeed


def test_it_shows_constants():
    source = '[<Measure>] type m\nlet limit = 10\n[<Literal>]\nlet Name = "a"\nlet height = 1.5<m>\nprintfn "%s" Name\n'
    with scratch() as folder:
        (folder / "main.clef").write_text(source)
        rows = json.loads(succeed(CLEFC, "explain", folder / "main.clef", "--json").stdout)["bindings"]
    assert_equal(
        [[row[key] for key in ["name", "type", "range", "representation", "escape"]] for row in rows],
        [
            ["limit", "int", [10, 10], "i64", "static"],
            ["Name", "string", None, "array", "static"],
            ["height", "float<m>", [1.5, 1.5], "f64", "static"],
        ],
    )


def test_it_gives_a_native_integer_the_width_of_a_pointer():
    with scratch() as folder:
        (folder / "main.clef").write_text("let address = 4n\nlet size = 4un\n")
        for platform, wanted in [("x86_64-linux", ["i64", "u64"]), ("cortex-m4", ["i32", "u32"])]:
            report = succeed(CLEFC, "explain", folder / "main.clef", "--json", "--platform", platform).stdout
            assert_equal([row["representation"] for row in json.loads(report)["bindings"]], wanted)


def test_it_shows_what_was_derived():
    source = ROOT / "tests" / "ranges" / "explained.clef"
    rows = {row["name"]: row for row in json.loads(succeed(CLEFC, "explain", source, "--json").stdout)["bindings"]}

    def facts(name, *keys):
        return [rows[name][key] for key in keys]

    assert_equal(facts("ratio", "line", "column", "type", "dimension"), [9, 9, "float<m/s>", "m/s"])
    assert_equal(facts("phase", "range", "width", "representation"), [[0, 1023], 10, "i64"])
    assert_equal(facts("offset", "range", "width"), [[-99, 99], 8])
    assert_equal(facts("register", "range", "width", "escape", "heap"), [[0, 255], 8, "stack", None])
    assert_equal(facts("turn", "range", "width"), [[1, 50], 6])
    assert_equal(facts("ticks", "escape", "heap"), ["closure", "a closure that outlives its frame captures it"])
    assert_equal(facts("both", "escape", "heap"), ["return", "its function returns it"])
    assert_equal(facts("stored", "escape", "heap"), ["reference", "it is passed to `remember`, which may keep it"])
    assert re.search(r":27:9 +phase +int +1 +\[0, 1023\] +10 +i64 +stack", succeed(CLEFC, "explain", source).stdout)


def cases():
    return functions_of(globals())
