"""`clefc explore`, as a browser shows it, and `passgen --graph`, as Graphviz reads it."""

import html
import json
import os
import re

from harness import CLEFC, PASSGEN, assert_contains, assert_equal, functions_of, run, scratch, succeed

MARKUP = "</script><img src=x onerror=\\\"document.title='ran'\\\"><!-- é"
PROGRAM = f'let twice (n: int) = n |> fun k -> k * 2  // {MARKUP}\nConsole.writeln "{MARKUP}"\nSys.exit (twice 0)\n'

# Clicks on the pipe, opens the step that removes it, and leaves what it sees in the page.
VISIT = """<script>
[...document.querySelectorAll("#source span")].find((piece) => piece.textContent.includes("|>")).click();
const operator = document.querySelector("#source .followed").textContent;
follow(nodes.find((node) => node.production.name === "Pipe" && fileOf(node)));
[...document.querySelectorAll("#steps button")].find((step) => step.textContent.startsWith("reduce_pipes")).click();
const texts = (selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent);
const seen = { operator, title: document.title, images: document.images.length, source: texts("#source pre"),
               touched: texts("#steps .touched .name"), summary: texts("#summary"), removed: texts("#before .old"),
               followed: texts("#after .followed"), steps: texts("#steps .name") };
document.body.replaceChildren(element("output", "", JSON.stringify(seen)));
</script>"""


def visit(folder, page):
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={folder}/profile"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    (folder / "visit.html").write_text(page + VISIT)
    document = succeed("chromium", *flags, "--dump-dom", (folder / "visit.html").as_uri()).stdout
    return json.loads(html.unescape(re.search(r'<output class="">(.*)</output>', document)[1]))


def test_a_click_follows_an_expression():
    with scratch() as folder:
        (folder / "twice.clef").write_text(PROGRAM)
        succeed(CLEFC, "explore", "twice.clef", "-o", "twice.html", cwd=folder)
        page = (folder / "twice.html").read_text()
        assert not re.search(r"\b(src|href)=[\"']|https?://", page), "the page must need nothing else"
        seen = visit(folder, page)
    assert_equal((seen["title"], seen["images"], seen["source"]), ("twice.clef", 0, [PROGRAM]))
    assert_contains(seen["operator"], "|>")
    assert_contains(seen["summary"][0], "certified", "Psg → Unpiped", " ms", "× passes/reduce/reduce_pipes.def:")
    assert "Pipe" in seen["removed"] and seen["followed"] and "Pipe" not in seen["followed"], seen
    assert "reduce_pipes" in seen["touched"] and "reduce_while" not in seen["touched"], seen["touched"]
    assert_equal((seen["steps"][0], seen["steps"][-1]), ("parse", "llvm"))


def test_a_faulty_program_leaves_the_page_alone():
    with scratch() as folder:
        (folder / "wrong.clef").write_text("let x: int = true\n")
        (folder / "page.html").write_text("old")
        assert_equal(run(CLEFC, "explore", "wrong.clef", "-o", "page.html", cwd=folder).returncode, 1)
        assert_equal(run(CLEFC, "explore", "wrong.clef", "-o", "wrong.clef", cwd=folder).returncode, 2)
        assert_equal((folder / "page.html").read_text(), "old")


def test_the_graph_has_every_pass_in_order():
    graph = succeed(PASSGEN, "--graph", "examples/calc/calc.def").stdout
    drawn = json.loads(succeed("dot", "-Tjson", stdin=graph).stdout)
    names = {box["_gvid"]: box["label"].split("\\n")[0] for box in drawn["objects"]}
    arrows = [(names[arrow["tail"]], names[arrow["head"]], arrow["label"]) for arrow in drawn["edges"]]
    first = [("pipeline calc", "parse", ""), ("parse", "remove_neg", "Surface"), ("remove_neg", "fold", "Core")]
    assert_equal(arrows[:3], first)
    (group,) = [box for box in drawn["objects"] if "nodes" in box]
    assert "fold" in [names[box] for box in group["nodes"]] and group["label"].startswith("fix")


def cases():
    yield from functions_of(globals())
