"""`--record` and `clefc verify`. A forged record has a digest that matches, so only the later checks can refuse it."""

import hashlib
import json
import os
import shutil
from contextlib import contextmanager
from functools import partial

from harness import CLEFC, PASSGEN, assert_contains, assert_equal, functions_of, run, scratch, succeed

SOURCE = """let last (items: int[]) = if items.Length > 0 then items[items.Length - 1] else 0
let n = Console.readln().Length
let lent, demand = Dual.owe n
Dual.settle (lent + last [| 1; 2 |] - 2) demand
"""

DESIGN = """type Design = { InitialState: int; Step: int -> int }
[<HardwareModule>]
let counter = { InitialState = 0; Step = fun n -> if n = 9 then 0 else n + 1 }
"""


@contextmanager
def recorded(*flags, source=SOURCE):
    with scratch() as folder:
        (folder / "p.clef").write_text(source)
        succeed(CLEFC, "build", "p.clef", "--record", "r.json", *flags, cwd=folder)
        yield folder, json.loads((folder / "r.json").read_text())


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def digest(record):
    rest = {key: value for key, value in record.items() if key != "digest"}
    return sha256(json.dumps(rest, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode())


def forge(folder, record):
    (folder / "r.json").write_text(json.dumps({**record, "digest": digest(record)}))


def refuses(folder, message, *flags):
    done = run(CLEFC, "verify", "r.json", *flags, cwd=folder)
    assert_equal(done.returncode, 1)
    assert_contains(done.stderr, message)
    assert "is verified" not in done.stdout


def test_it_lists_the_edges_and_the_obligations():
    passes = {entry["name"]: entry for entry in json.loads(succeed(PASSGEN, "--check", "--json").stdout)["passes"]}
    with recorded() as (folder, record):
        assert_equal((record["format"], record["digest"]), (1, digest(record)))
        assert_equal(record["inputs"], [{"path": "p.clef", "sha256": sha256(SOURCE.encode())}])
        assert_equal(record["output"], {"path": "p", "sha256": sha256((folder / "p").read_bytes())})
    names = [edge["name"] for edge in record["edges"]]
    assert_equal((names[0], names[-1], "fold_integers" in names, "raise_mlir" in names), ("parse", "link", True, True))
    for edge in record["edges"]:
        known = passes.get(edge["name"], {"structure": "trusted", "meaning": "trusted"})
        assert_equal((edge["structure"], edge["meaning"]), (known["structure"], known["meaning"]))
    assert {"infer_ranges", "prove_settlements", "compare_raised"} <= {o["step"] for o in record["obligations"]}
    assert all(o["tier"] in (1, 2) and o["trusted"] and o["verdict"] for o in record["obligations"])


def test_it_verifies_with_each_solver_after_a_move():
    with recorded("-g", "-o", "program") as (folder, _), scratch() as elsewhere:
        shutil.copytree(folder, elsewhere / "moved")
        printed = succeed(CLEFC, "verify", elsewhere / "moved" / "r.json").stdout
        assert_contains(printed, "rebuild: the same", "z3: confirms", "cvc5: confirms", "is verified")
        assert "gives up" not in printed and "confirms 0 " not in printed
        alone = succeed(CLEFC, "verify", "r.json", "--solver", "cvc5", "--no-rebuild", cwd=folder).stdout
        assert "cvc5: confirms" in alone and "z3" not in alone


def test_recording_does_not_change_the_executable():
    with recorded() as (folder, record):
        succeed(CLEFC, "build", "p.clef", "-o", "plain", cwd=folder)
        assert_equal(sha256((folder / "plain").read_bytes()), record["output"]["sha256"])


def test_an_altered_file_is_noticed():
    with recorded("-O0") as (folder, record):
        for name in ["p.clef", "p"]:
            original = (folder / name).read_bytes()
            (folder / name).write_bytes(original + b" ")
            refuses(folder, f"{name} has changed")
            (folder / name).unlink()
            refuses(folder, f"cannot read {name}")
            (folder / name).write_bytes(original)
        record["edges"][0]["structure"] = "certified"
        (folder / "r.json").write_text(json.dumps(record))
        refuses(folder, "r.json was altered")


def promote_an_edge(_, record):
    record["edges"][0]["meaning"] = "proved"


def drop_an_obligation(_, record):
    record["obligations"].pop()


def weaken_a_script(_, record):
    record["scripts"][0]["text"] = "(assert false)\n" + record["scripts"][0]["text"]


def swap_the_executable(folder, record):
    (folder / "p").write_bytes(b"another")
    record["output"]["sha256"] = sha256(b"another")


FORGERIES = {
    promote_an_edge: "edges are not those of its build",
    drop_an_obligation: "obligations are not those of its build",
    weaken_a_script: "scripts are not those of its build",
    swap_the_executable: "p is not what its sources build to",
}


def check_forgery(alter, message):
    with recorded("-O0") as (folder, record):
        alter(folder, record)
        forge(folder, record)
        refuses(folder, message)


def test_a_false_proof_fails_in_each_checker():
    with recorded("-O0") as (folder, record):
        record["obligations"] = [
            {"claim": "x is 0", "where": "p.clef:1:1", "verdict": "proved", "script": 0, "goal": 0}
        ]
        record["scripts"] = [{"language": "smtlib", "text": "(declare-const x Int)(assert (distinct x 0))(check-sat)"}]
        forge(folder, record)
        for solver in ["z3", "cvc5"]:
            refuses(
                folder, f"{solver} does not confirm that x is 0: it answers sat", "--no-rebuild", "--solver", solver
            )
        for text, answer in [("", "nothing"), ("(assert (= y 0))(assert false)(check-sat)", "(error")]:
            forge(folder, {**record, "scripts": [{"language": "smtlib", "text": text}]})
            refuses(folder, f"it answers {answer}", "--no-rebuild")
        forge(folder, {**record, "scripts": [{"language": "rocq", "text": "Goal 1 = 0. reflexivity. Qed."}]})
        refuses(folder, "Rocq refuses script 0", "--no-rebuild")
        forge(folder, {**record, "scripts": []})
        refuses(folder, "names no script", "--no-rebuild")


def test_without_cvc5():
    with recorded("-O0") as (folder, _):
        options = {"cwd": folder, "env": {**os.environ, "PATH": str(folder)}}
        assert_contains(succeed(CLEFC, "verify", "r.json", "--no-rebuild", **options).stdout, "cvc5: not on the PATH")
        assert_contains(
            run(CLEFC, "verify", "r.json", "--no-rebuild", "--solver", "cvc5", **options).stderr, "cannot run"
        )


def test_a_circuit_has_a_record():
    with recorded(source=DESIGN) as (folder, record):
        assert_equal(record["output"]["path"], "p.v")
        assert any("script" in obligation for obligation in record["obligations"])
        assert_contains(succeed(CLEFC, "verify", "r.json", cwd=folder).stdout, "is verified")


def test_what_is_not_a_record():
    with scratch() as folder:
        refuses(folder, "cannot read r.json")
        for text, message in [
            ("{", "is not a record"),
            ("[]", "is not a record"),
            ('{"format": 2}', "has the format 2"),
        ]:
            (folder / "r.json").write_text(text)
            refuses(folder, message)


def test_wrong_usage_and_failed_builds_write_nothing():
    with scratch() as folder:
        (folder / "p.clef").write_text("let x = 1\n")
        (folder / "bad.clef").write_text("let x = y\n")
        for words, status in [
            (["build", "p.clef", "--record", "p.clef"], 2),
            (["build", "p.clef", "--record", "out", "-o", "out"], 2),
            (["build", "p.clef", "--record", "r.json", "--emit", "mlir"], 2),
            (["check", "p.clef", "--record", "r.json"], 2),
            (["verify", "r.json", "--solver", "yices"], 2),
            (["build", "bad.clef", "--record", "r.json"], 1),
        ]:
            assert_equal((words, run(CLEFC, *words, cwd=folder).returncode), (words, status))
        assert_equal(sorted(path.name for path in folder.iterdir()), ["bad.clef", "p.clef"])
        assert_equal((folder / "p.clef").read_text(), "let x = 1\n")


def cases():
    yield from functions_of(globals())
    for alter, message in FORGERIES.items():
        yield alter.__name__, partial(check_forgery, alter, message)
