"""`clefc lsp`, through a small client and through Neovim, and the highlighting of .def files."""

import json
import os
import re
from functools import partial

from editor_client import EVERYWHERE, position_of, session
from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, scratch, succeed

PROGRAM = """\
[<Measure>] type m
type Point = { X: float<m>; mutable Hits: int } with
    member p.Far = p.X > 1.0<m>
type Shape =
    | Dot of Point
    | Ring of float
/// Halves a sample.
let half ([<Range(0, 1023)>] sample: int) = sample / 2
let rec even n = n = 0 || odd (n - 1)
and odd n = n <> 0 && even (n - 1)
let describe shape =
    let label = "😀" in let size = label.Length
    match shape with
    | Dot point -> if point.Far then size else point.Hits
    | Ring _ -> let size = 2 in size
let origin = { X = 0.0<m>; Hits = 0 }
let reach = origin.X * 2.0
printfn "%d %b %g" (half (Parse.int (Console.readln ())) + describe (Dot origin)) (odd 3) reach
printfn "%A" (List.rev [ 1 ])
"""

# Where the cursor is, where its word is defined, and the signature.
MEANINGS = [
    ("= s|ample / 2", "] |sample: int", "sample : int"),
    ("let h|alf", "let |half", "half : int -> int"),
    (" o|dd (n", "and |odd", "odd : int -> bool"),
    ("then si|ze", "in let |size = label", "size : int"),
    ("2 in s|ize", "let |size = 2", "size : int"),
    ("point.F|ar", "p.|Far", "member Point.Far : bool"),
    ("point.H|its", "mutable |Hits", "Point.Hits : int"),
    ("; H|its = 0", "mutable |Hits", "Point.Hits : int"),
    ("(D|ot origin", " |Dot of", "Shape = Dot of Point"),
    (" R|ing _", " |Ring of", "Shape = Ring of float"),
    ("of P|oint", "type |Point", "type Point = { X: float<m>; Hits: int }"),
    ("0.0<|m>", "type |m", "[<Measure>] type m"),
]

# What is typed after PROGRAM, with names that must and must not be offered.
COMPLETIONS = [
    ("let a = or|", ["origin", "half", "List", "printfn", "Dot"], ["sample", "Runtime", "a"]),
    ("let f count =\n    let step = 1\n    |", ["count", "step"], ["size"]),
    ("let a = origin.|", ["X", "Hits", "Far"], ["origin"]),
    ("let a = List.|", ["map", "sortBy"], ["half"]),
    ("let a = [ origin ] |> List.map (fun p -> p.F|", ["Far"], ["map"]),
    ('let f (s: string) =\n    if s.St|\nlet g = 1', ["StartsWith", "Length"], ["Hash"]),
    ("let f (r: ResizeArray<int>) =\n    let n = r.|", ["Count", "Add"], ["Slots"]),
    ("let f (p: Po|) = p", ["Point", "int"], ["origin"]),
    ("let a = { origin with H| = 1 }", ["Hits"], ["half"]),
    ("// origin.|", [], ["X"]),
]

# Incomplete programs, with the line and code of each diagnostic.
INCOMPLETE = [
    ('let f x = (x +\nlet g = f 1\nlet h: int = "a"', ["1 CCS8001", "3 CCS8003"]),
    ('let f x =\n    let y = x *\n    let z: int = "a"\n    y + z', ["2 CCS8001", "3 CCS8003"]),
    ("type T = { A: }\nlet t: T = { A = 1 }\nlet u = missing", ["1 CCS8001", "3 CCS8009"]),
    ("let f x =\n    match x with\n    | 1 ->\n    | _ -> 2\nlet b = f 1\nlet c: bool = 1", ["3 CCS8001", "6 CCS8003"]),
    ('let s = "never closed\nlet t = 1', ["1 CCS8001"]),
    ("".join(f"let a{i} = b{i}\n" for i in range(60)), [*(f"{i} CCS8009" for i in range(1, 51)), "51 CCS8090"]),
]


def summary(diagnostics):
    ordered = sorted(diagnostics, key=lambda found: found["range"]["start"]["line"])
    return [f"{found['range']['start']['line'] + 1} {found['code']}" for found in ordered]


def hover(client, part):
    while "still being worked out" in (text := client.ask("hover", "main.clef", part)["contents"]["value"]):
        pass
    return text


def check_meanings(program):
    with session() as client:
        client.edit("main.clef", program)
        for use, definition, signature in MEANINGS:
            found = client.ask("definition", "main.clef", use)
            assert_equal((use, found["range"]["start"]), (use, position_of(program, definition)))
            assert_contains(hover(client, use), f"\n{signature}\n")
        assert_equal(client.ask("hover", "main.clef", "ma|tch"), None)


def test_hover_shows_what_was_derived():
    with session() as client:
        client.edit("main.clef", PROGRAM)
        sample = hover(client, "= s|ample / 2")
        assert_contains(sample, "range: `[0, 1023]`", "width: `10` bits", "representation: `", "escape: `stack`")
        assert_contains(hover(client, "let r|each"), "unit: `m`", "representation: `f64`", "escape: `static`")
        assert_contains(hover(client, "let h|alf"), "Halves a sample.", " proved")
        assert "Halves" not in sample
        hints = [(hint["position"], hint["label"]) for hint in client.hints("main.clef")]
        assert (position_of(PROGRAM, "sample|: int"), "10 bits") in hints, hints


SAMPLES = """\
let half ([<Range(0, 1023)>] sample: int) =
    let low = sample &&& 7
    let high = sample / 2
    low + high
printfn "%d" (half (Parse.int (Console.readln ())))
"""


def labels_by_line(hints):
    return {hint["position"]["line"]: hint["label"] for hint in hints}


def test_old_hints_follow_their_lines_while_the_program_has_errors():
    edits = [
        ("// One.\n// Two.\n" + SAMPLES + "let (", {2: "10 bits?", 3: "3 bits?", 4: "9 bits?"}),
        (SAMPLES.replace("&&& 7", "&&& 15") + "let (", {0: "10 bits?", 2: "9 bits?"}),
        (SAMPLES.replace("    let low = sample &&& 7\n", "") + "let (", {0: "10 bits?", 1: "9 bits?"}),
        (SAMPLES.replace("    let high", "     let high") + "let (", {0: "10 bits?", 1: "3 bits?"}),
    ]
    with session() as client:
        for text, expected in edits:
            client.edit("main.clef", SAMPLES)
            assert_equal(labels_by_line(client.hints("main.clef")), {0: "10 bits", 1: "3 bits", 2: "9 bits"})
            client.edit("main.clef", SAMPLES + "let (")
            client.edit("main.clef", text)
            assert_equal(labels_by_line(client.hints("main.clef")), expected)
        assert_contains(hover(client, "] s|ample"), "Before the latest edits:", "range: `[0, 1023]`")


def test_a_large_program_gets_its_new_hints_by_a_refresh():
    large = SAMPLES + "\n" * 400
    with session(can_refresh=True) as client:
        client.edit("main.clef", large + "let (")
        assert_equal(client.hints("main.clef"), [])
        client.edit("main.clef", large)
        assert_equal(labels_by_line(client.refreshed_hints("main.clef")), {0: "10 bits", 1: "3 bits", 2: "9 bits"})
        client.edit("main.clef", large.replace("1023", "255"))
        assert_equal(labels_by_line(client.hints("main.clef")), {1: "3 bits?", 2: "9 bits?"})
        assert_equal(labels_by_line(client.refreshed_hints("main.clef")), {0: "8 bits", 1: "3 bits", 2: "7 bits"})


def test_completion():
    with session() as client:
        for typed, wanted, unwanted in COMPLETIONS:
            front, _, back = typed.rpartition("|")
            client.edit("main.clef", PROGRAM + front + back)
            position = position_of(PROGRAM.replace("|", "!") + front.replace("|", "!") + "$", "|$")
            question = {"textDocument": {"uri": client.uri("main.clef")}, "position": position}
            labels = {item["label"] for item in client.request("textDocument/completion", question)["result"]["items"]}
            assert_equal((typed, set(wanted) - labels, set(unwanted) & labels), (typed, set(), set()))


def test_incomplete_programs():
    with session() as client:
        for program, expected in INCOMPLETE:
            client.edit("main.clef", program)
            assert_equal(summary(client.diagnostics("main.clef")), expected)


def test_a_project_is_checked_with_its_unsaved_text():
    files = {"app.fidproj": '[build]\nsources = ["Lib.clef", "Main.clef"]', "Lib.clef": "let one = 1", "Main.clef": ""}
    with session(files) as client:
        client.edit("Main.clef", "let two = Lib.one + 1\r\n")
        assert_equal(client.diagnostics("Main.clef"), [])
        assert_equal(client.ask("definition", "Main.clef", "Lib.o|ne")["uri"], client.uri("Lib.clef"))
        client.edit("Lib.clef", "let uno = 1")
        client.diagnostics("Lib.clef")
        client.hints("Lib.clef")
        assert_equal(summary(client.published[client.uri("Main.clef")]["diagnostics"]), ["1 CCS8009"])


def test_a_quick_answer_is_the_whole_answer():
    """In a large project only part is inferred at first, and here the rest decides a type."""
    library = "let names = ResizeArray()\nlet add (name: string) = names.Add name\nlet join a b = a + b\n" + "\n" * 400
    files = {"app.fidproj": '[build]\nsources = ["Lib.clef", "main.clef"]', "Lib.clef": library, "main.clef": ""}
    with session(files) as client:
        client.edit("main.clef", 'let size = Lib.names[0].Length\nlet both = Lib.join "a" "b"')
        assert_equal(client.diagnostics("main.clef"), [])
        assert_contains(hover(client, "let s|ize"), "size : int")
        client.edit("main.clef", "let wrong: int = [ 1 ]")
        assert_equal(summary(client.diagnostics("main.clef")), ["1 CCS8003"])


def test_hover_shows_a_contract_as_proved():
    with session() as client:
        contract = '[<Requires("n >= 0 && n < 100"); Ensures("result > n")>]'
        client.edit("main.clef", f'/// One more.\n{contract}\nlet next n = n + 1\nprintfn "%d" (next 3)\n')
        assert re.search(r"One more\.(.|\n)*line 2: .*\(proved\)", hover(client, "(n|ext 3"))
        assert "One more" not in hover(client, "= |n + 1")


def test_a_circuit_is_checked_as_one():
    design = "[<HardwareModule>]\nlet counter = {{| InitialState = 0; Step = fun count -> {} |}}\n"
    with session() as client:
        client.edit("main.clef", design.format("count + 1"))
        assert_equal([found["code"] for found in client.diagnostics("main.clef")], ["FPGA0001"])
        client.edit("main.clef", design.format("(count + 1) &&& 7"))
        assert_equal(client.diagnostics("main.clef"), [])
        assert_contains(hover(client, "fun c|ount"), "count : int", "range: `[0, 7]`", "width: `3` bits")


def test_a_faulty_project_file_is_blamed_until_it_is_mended():
    with session({"app.fidproj": '[build]\nsources = ["Main.clef", "Gone.clef"]', "Main.clef": ""}) as client:
        for version, expected in enumerate([["2 CCS0001"], []]):
            client.edit("Main.clef", f"let n = {version}")
            client.hints("Main.clef")
            assert_equal(summary(client.published[client.uri("app.fidproj")]["diagnostics"]), expected)
            (client.folder / "Gone.clef").write_text("")


def test_a_definition_in_the_library():
    with session() as client:
        client.edit("main.clef", PROGRAM)
        found = client.ask("definition", "main.clef", "List.r|ev")
        (copy,) = (client.folder / "cache").rglob("*.clef")
        start = found["range"]["start"]
        assert_equal(found["uri"], copy.as_uri())
        assert copy.read_text().split("\n")[start["line"]][start["character"] :].startswith("rev ")


def test_wrong_messages_are_answered():
    with session() as client:
        client.send_bytes(b"{not json")
        assert_equal(client.response()["error"]["code"], -32700)
        assert_equal(client.request("textDocument/rename", {})["error"]["code"], -32601)
        assert_equal(client.request("textDocument/hover", {"textDocument": {"uri": 3}})["result"], None)
        client.edit("main.clef", "let a = 1")
        beyond = {"textDocument": {"uri": client.uri("main.clef")}, "position": EVERYWHERE["end"]}
        assert_equal(client.request("textDocument/definition", beyond)["result"], None)


def test_every_prefix_of_a_program_is_answered():
    with session() as client:
        for length in range(0, len(PROGRAM), 13):
            client.edit("main.clef", PROGRAM[:length])
            codes = [found.get("code", "internal") for found in client.diagnostics("main.clef")]
            assert "internal" not in codes, PROGRAM[:length]


def test_the_server_does_not_grow():
    with session() as client:
        sizes = []
        for turn in range(1000):
            client.edit("main.clef", PROGRAM + f"let n = {turn}\n" + "//" * 5000)
            if turn % 100 == 99:
                client.diagnostics("main.clef")
                client.ask("definition", "main.clef", "(h|alf")
                sizes.append(client.resident_kilobytes())
        assert sizes[-1] <= sizes[1] + 256, sizes


NEOVIM_FILES = {
    "main.clef": 'let input = Parse.int (Console.readln ())\nlet level = input &&& 1023\nprintfn "😀 %d" (1 + "a")\n',
    "fold.def": "// Folds.\npass fold : A -> A {\n  Add(a, b) => a when small(b);\n"
    '  fn said(int n) -> string = "n is {if n > 0 then "+" else "-"} and";\n  fn one() -> int = %{ return 1; %};\n'
    "  state int n = size(source);\n}\n",
}


def test_neovim():
    with scratch() as folder:
        for name, text in NEOVIM_FILES.items():
            (folder / name).write_text(text)
        setup = ["--cmd", f"set runtimepath+={ROOT}/editors/vim | let g:clefc = '{CLEFC}'"]
        script = ["-c", f"luafile {ROOT}/tests/editor/neovim.lua"]
        home = {**os.environ, "HOME": str(folder), "XDG_CACHE_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        done = succeed("nvim", "--headless", "-n", "-i", "NONE", *setup, *script, cwd=folder, env=home)
    seen = json.loads(done.stdout)
    assert "problem" not in seen, seen
    assert_equal((seen["opened"], len(seen["mended"])), ([[3, "CCS8003"]], 0))
    assert_contains(seen["hover"], "level : int", "[0, 1023]")
    assert_equal(seen["definition"], {"line": 1, "character": 4})
    assert "10 bits" in [hint["label"] for hint in seen["hints"]]
    assert [4, "CCS8001"] in seen["typing"] and "Length" in seen["completions"]
    assert_equal(seen["clef_groups"], ["clefKeyword", "clefNumber"])
    groups = "Comment Declaration Name Production Operator Control String Control String".split()
    assert_equal(seen["def_groups"], [*(f"passgen{name}" for name in groups), "cStatement", "passgenDeclaration", ""])


def test_both_grammars_know_every_keyword_of_def_files():
    keywords = re.findall(r'\{"(\w+)", TK_', (ROOT / "tools" / "passgen" / "lexer.re").read_text())
    assert len(keywords) > 50
    for name in ["vim/syntax/passgen.vim", "vscode/passgen.tmLanguage.json"]:
        words = re.findall(r"[a-z_]+", (ROOT / "editors" / name).read_text())
        assert_equal((name, [keyword for keyword in keywords if keyword not in words]), (name, []))


def cases():
    yield "meanings", partial(check_meanings, PROGRAM)
    yield "meanings beside errors", partial(check_meanings, PROGRAM + 'let broken = (1 +\nlet wrong: int = "a"\n')
    yield from functions_of(globals())
