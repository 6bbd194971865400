"""What is left of a program after `simplify`. The programs suite checks that these programs still run correctly."""

import re
from functools import cache, partial

from harness import CLEFC, ROOT, scratch, succeed

PIPELINES = ROOT / "tests/programs/optimiser/pipelines.clef"
LAST_PASS = "loop_functions"
CLOSURES = ["Lambda(", "Apply("]


@cache
def simplified(program):
    with scratch() as folder:
        done = succeed(CLEFC, "build", program, "--emit", "mlir", "-o", folder / "out", "--print-after", LAST_PASS)
    _, heading, tree = done.stderr.rpartition(f"// after {LAST_PASS}\n")
    assert heading and tree, f"no tree was printed after {LAST_PASS}"
    return tree


def function_named(name, tree):
    """The items of a program start in its fourth column, and `main` in its third."""
    found = re.search(rf"^   Function\({name}(#\d+)?:.*?(?=^ {{2,3}}\S)", tree, re.MULTILINE | re.DOTALL)
    assert found, f"there is no function {name}"
    return found.group()


def check_loops_without(name, absent):
    code = function_named(name, simplified(PIPELINES))
    assert "Loop(" in code, f"{name} has no loop"
    for text in CLOSURES + absent:
        assert text not in code, f"{name} still has {text}"


def check_printf():
    with scratch() as folder:
        (folder / "print.clef").write_text('let x = Console.readln ()\nprintfn "%s %d %b" x x.Length true\n')
        tree = simplified(folder / "print.clef")
    for text in CLOSURES:
        assert text not in tree, f"printfn still has {text}"


def check_state_monad():
    tree = simplified(PIPELINES.with_name("state_monad.clef"))
    for text in CLOSURES:
        assert text not in tree, f"the monad still has {text}"


def check_short_list():
    with scratch() as folder:
        (folder / "least.clef").write_text("let x = (Console.readln ()).Length\nexit (List.min [ x + 3; 9; x * x ])\n")
        tree = simplified(folder / "least.clef")
    assert "Construct(" not in tree and "Loop(" not in tree, tree


def cases():
    for name in ["sequences", "lists", "arrays", "options"]:
        yield f"{name} allocate nothing", partial(check_loops_without, name, ["Construct(", "NewArray(", "Call("])
    yield "zipped sequences need no cursor", partial(check_loops_without, "zipped", ["Cursor", "Call("])
    yield "printf is straight-line code", check_printf
    yield "a short list is never built", check_short_list
    yield "a state monad needs no closure", check_state_monad
