"""passgen's structural checks. In each faulty file, `// error: TEXT` marks the line and message of the first error."""

import json
import re
from functools import partial

from harness import PASSGEN, ROOT, assert_contains, assert_equal, functions_of, named, run, scratch, succeed

FOLDER = ROOT / "tests" / "passgen"


def check_fault(case):
    lines = case.read_text().split("\n")
    number, message = next((i, line.split("// error: ")[1]) for i, line in enumerate(lines, 1) if "// error: " in line)
    done = run(PASSGEN, "--check", named(case))
    assert_equal(done.returncode, 1)
    heading, excerpt, caret = done.stderr.split("\n")[:3]
    assert re.match(rf"{named(case)}:{number}:\d+: error: ", heading), heading
    assert_contains(heading, message)
    assert_contains(excerpt, lines[number - 1][:40])
    assert_contains(caret, "^")


def report(path):
    return json.loads(succeed(PASSGEN, "--check", "--json", path).stdout)


def test_evidence_is_derived():
    for entry in report(FOLDER / "evidence.def")["passes"] + report(FOLDER / "repetition.def")["passes"]:
        assert_equal((entry["name"], entry["structure"]), (entry["name"], entry["name"].split("_")[0]))


def test_json_follows_annotations():
    passes = {entry["name"]: entry for entry in report(FOLDER / "driver" / "driver.def")["passes"]}
    assert_equal(passes["measure"]["establishes"], ["bits"])
    assert_equal(passes["grow"]["preserves"], ["type", "dimension", "bits"])
    assert_equal(passes["narrow"]["reads"], ["bits"])
    assert_equal((passes["count_bits"]["c_lines"], passes["grow"]["c_lines"]), (1, 0))


def test_type_is_read_wherever_it_is_listed():
    with scratch() as folder:
        (folder / "case.def").write_text("""language L { carries dimension, type; Type { Int; } Expr { Nil : Int; } }
            pass p : L -> L { e @ Nil when e.type == Int => e; }""")
        assert_equal(report(folder / "case.def")["passes"][0]["reads"], ["type"])


def test_a_validated_edge_names_the_pass_that_it_trusts():
    with scratch() as folder:
        (folder / "case.def").write_text(f"""include "{FOLDER}/validation.def";
            pass audit : Claimed -> Claimed {{ validates claim; Small(a) => a; }}
            pipeline all {{ claim; audit; }}""")
        assert_contains(succeed(PASSGEN, "--check", folder / "case.def").stdout, "validated", "trusts audit to check")


def test_half_the_passes_are_certified_as_documented():
    passes = report("passes.def")["passes"]
    certified = sum(entry["structure"] == "certified" for entry in passes)
    assert 2 * certified >= len(passes), f"only {certified} of {len(passes)} passes are certified"
    assert_contains((ROOT / "docs" / "evidence.md").read_text(), f"{certified} of {len(passes)} passes")


def test_the_def_files_are_the_compiler():
    def lines(pattern):
        return sum(len(path.read_text().split("\n")) for path in (ROOT / "passes").rglob(pattern))

    assert 3 * sum(entry["c_lines"] for entry in report("passes.def")["passes"]) < lines("*.def")
    assert lines("*.c") + lines("*.h") < lines("*.def")


def test_every_prefix_of_a_file_is_answered():
    text = (ROOT / "examples" / "lambda" / "lambda.def").read_text()
    with scratch() as folder:
        for length in range(0, len(text), 41):
            (folder / "cut.def").write_text(text[:length])
            done = run(PASSGEN, "--check", "cut.def", cwd=folder)
            is_refused = done.returncode == 1 and re.match(r"cut.def:\d+:\d+: error: ", done.stderr)
            assert done.returncode == 0 or is_refused, (length, done.returncode, done.stderr)


def test_unchanged_output_is_not_written_again():
    with scratch() as folder:
        succeed(PASSGEN, "-o", folder, "examples/calc/calc.def")
        before = (folder / "pass_fold.c").stat().st_mtime_ns
        succeed(PASSGEN, "-o", folder, "examples/calc/calc.def")
        assert_equal((folder / "pass_fold.c").stat().st_mtime_ns, before)


def compile_against(folder, source):
    return run("clang-22", "-std=c11", "-fsyntax-only", "-Iframework/include", f"-I{folder}", source)


def test_only_passes_and_sources_build_nodes():
    with scratch() as folder:
        succeed(PASSGEN, "-o", folder, "examples/calc/calc.def")
        (folder / "analysis.c").write_text('#include "Core_build.h"\n')
        assert_contains(compile_against(folder, folder / "analysis.c").stderr, "only passes and declared sources")


def test_c_errors_point_into_the_def():
    with scratch() as folder:
        rule = "Neg(a) =>\n %( a %);"  # a node of the source language, where the target's is wanted
        (folder / "wrong.def").write_text(f'include "{FOLDER}/base.def";\npass p : Surface -> Core {{ {rule} }}\n')
        succeed(PASSGEN, "-o", folder, folder / "wrong.def")
        done = compile_against(folder, folder / "pass_p.0.wrong.c")
        assert_contains(done.stderr, "wrong.def:3:5: error: incompatible")


def test_a_zero_byte_is_refused_wherever_it_is():
    for rule in ["Num(_) => %( \0 `Num(1)` %);", 'Num(_) => fault("\0");', "// \0"]:
        with scratch() as folder:
            (folder / "zero.def").write_text(f'include "{FOLDER}/base.def";\npass p : Core -> Core {{ {rule}\n}}\n')
            done = run(PASSGEN, "--check", folder / "zero.def")
        assert_equal(done.returncode, 1)
        assert_contains(done.stderr, "zero.def:2:", "a zero byte")


def test_usage():
    assert_contains(succeed(PASSGEN, "--help").stdout, "--check")
    assert re.fullmatch(r"passgen [\d.]+\n", succeed(PASSGEN, "--version").stdout)
    assert_equal([run(PASSGEN, *words).returncode for words in [[], ["--frob"], ["absent.def"]]], [2, 2, 1])


def cases():
    for case in sorted((FOLDER / "faults").glob("*.def")):
        yield named(case), partial(check_fault, case)
    yield from functions_of(globals())
