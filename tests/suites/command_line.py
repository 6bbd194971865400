"""clefc's commands, flags and exit statuses, and what it leaves behind when it fails."""

import json
import os
import pty
import subprocess

from harness import (
    CLEFC,
    PATIENCE,
    assert_contains,
    assert_equal,
    assert_exits,
    functions_of,
    names_in,
    run,
    scratch,
    succeed,
)

HELLO = 'Console.writeln "hello"\n'
WRONG = 'let x = 1\nlet y: int = "one"\n'


def program(text=HELLO):
    return scratch({"hello.clef": text})


def fails(status, *arguments, saying=(), **options):
    done = run(CLEFC, *arguments, **options)
    assert_exits(done, status, *saying)
    return done


def test_help_names_every_command_and_flag():
    words = "build run check explain --json -o -O0 -O2 -g --platform --verify-each --time-passes --emit"
    assert_contains(succeed(CLEFC, "--help").stdout, "--print-after", "--skip", "--rule-stats", *words.split())


def test_version():
    assert succeed(CLEFC, "--version").stdout.startswith("clefc ")


def test_wrong_usage_exits_with_2():
    for line, message in [
        ("", "no command"),
        ("bild a.clef", "no command bild"),
        ("build", "no input"),
        ("build a.clef b.clef", "one input too many"),
        ("build a.clef --fast", "unknown flag --fast"),
        ("build a.clef -o", "-o needs a value"),
        ("build a.clef --emit elf", "no form elf"),
        ("sim a.clef", "needs --inputs"),
        ("sim a.clef --cycles many", "--cycles takes a whole number"),
        ("build a.clef --platform vax", "platform vax"),
        ("build a.clef --print-after nothing", "no pass nothing"),
        ("build a.clef --skip infer", "not optional"),
        ("build a.clef --json", "unknown flag --json"),
        ("check a.clef -o a", "go with `clefc build`"),
        ("explore a.clef --emit mlir", "--emit can only go with `clefc build`"),
        ("run a.clef first", "arguments go after --"),
    ]:
        fails(2, *line.split(), saying=[message])


def test_build_names_the_output_after_the_input():
    with program() as folder:
        succeed(CLEFC, "build", "hello.clef", cwd=folder)
        assert_equal(names_in(folder), ["hello", "hello.clef"])
        assert_equal(succeed(folder / "hello").stdout, "hello\n")


def test_flags_keep_the_result():
    with program() as folder:
        for flags in ["-O0", "-O2", "-g", "--verify-each", "--platform host", "--platform x86_64-linux"]:
            assert_equal(succeed(CLEFC, "run", "hello.clef", *flags.split(), cwd=folder).stdout, "hello\n")


def test_executable_needs_only_the_c_library():
    with program() as folder:
        succeed(CLEFC, "build", "hello.clef", cwd=folder)
        lines = succeed("readelf", "--dynamic", folder / "hello").stdout.splitlines()
        assert {line.split()[-1] for line in lines if "NEEDED" in line} <= {"[libc.so.6]", "[libm.so.6]"}


def test_debug_lines():
    with program() as folder:
        succeed(CLEFC, "build", "hello.clef", "-g", "-O0", cwd=folder)
        assert_contains(succeed("readelf", "--debug-dump=line", folder / "hello").stdout, "hello.clef")


def test_run_passes_arguments_input_and_status():
    text = "[<EntryPoint>]\nlet main (argv: string[]) =\n    Console.writeln (argv[1] + Console.readln ())\n    7\n"
    with program(text) as folder:
        done = run(CLEFC, "run", "hello.clef", "--", "a b", "--help", stdin="!\n", cwd=folder)
        assert_equal((done.returncode, done.stdout), (7, "--help!\n"))
        assert_equal(names_in(folder), ["hello.clef"])


def test_stop_exits_with_70():
    with program(HELLO + 'if Console.readln () = "" then failwith "no input"\n') as folder:
        done = fails(70, "run", "hello.clef", saying=["hello.clef:2: no input"], cwd=folder)
        assert_equal(done.stdout, "hello\n")


def test_check_builds_nothing():
    with program() as folder:
        done = succeed(CLEFC, "check", "hello.clef", cwd=folder)
        assert_equal((done.stdout, done.stderr, names_in(folder)), ("", "", ["hello.clef"]))


def test_diagnostic_has_a_place_a_code_and_a_caret():
    with program(WRONG) as folder:
        done = fails(1, "check", "hello.clef", saying=["hello.clef:2:14: error[CCS8003]: ", '"one"\n', "^"], cwd=folder)
        assert "\033" not in done.stderr


def test_colour_on_a_terminal():
    with program(WRONG) as folder:
        reader, terminal = pty.openpty()
        subprocess.run([CLEFC, "check", "hello.clef"], stderr=terminal, cwd=folder, env={}, timeout=60 * PATIENCE)
        os.close(terminal)  # or else the read would wait for ever if clefc wrote nothing
        shown = os.read(reader, 4096)
        os.close(reader)
    assert b"\033[" in shown, shown


def test_text_forms_go_to_standard_output_or_to_the_output():
    with program() as folder:
        for form, sign in [("psg", "Program("), ("mlir", "func"), ("llvm", "define "), ("asm", ".text")]:
            text = succeed(CLEFC, "build", "hello.clef", "--emit", form, cwd=folder).stdout
            assert_contains(text, sign, "hello")
            succeed(CLEFC, "build", "hello.clef", "--emit", form, "-o", "text", cwd=folder)
            assert_equal((folder / "text").read_text(), text)


def test_explain_and_emit_smt():
    with program('let digit = (Console.readln ()).Length % 10\nprintfn "%d" (digit * digit)\n') as folder:
        assert_contains(succeed(CLEFC, "explain", "hello.clef", cwd=folder).stdout, "digit")
        assert_contains(str(json.loads(succeed(CLEFC, "explain", "hello.clef", "--json", cwd=folder).stdout)), "digit")
        assert_contains(succeed(CLEFC, "build", "hello.clef", "--emit", "smt", cwd=folder).stdout, "(check-sat)")


def test_fault_exits_with_3_and_names_the_pass():
    # No program gives this tree, in which `nativeptr` is not a record.
    pointer = "Named(nativeptr, [Number(Int, <>)])"
    tree = f"""Program(
      [Data(nativeptr, UnionShape, []), Define(f: Fun({pointer}, Bool), false, Lambda(p: {pointer}, Truth(true)))],
      Do(Trait("export", Tuple([]), [Text("M.f"), Ref(f)]), Integer(Number(Int, <>), 0)))"""
    with program(tree) as folder:
        fails(3, "pass", "serve_exports", "hello.clef", saying=["fault in pass serve_exports"], cwd=folder)


def test_a_dash_is_standard_output():
    with program() as folder:
        assert_contains(succeed(CLEFC, "build", "hello.clef", "--emit", "llvm", "-o", "-", cwd=folder).stdout, "define")
        fails(2, "build", "hello.clef", "-o", "-", saying=["cannot go to standard output"], cwd=folder)
        assert_equal(names_in(folder), ["hello.clef"])


def test_emit_object():
    with program() as folder:
        succeed(CLEFC, "build", "hello.clef", "--emit", "obj", cwd=folder)
        assert (folder / "hello.o").read_bytes().startswith(b"\x7fELF")


def test_reports():
    with program() as folder:
        for flags, sign in [("--time-passes", "ms  link"), ("--rule-stats", ".def:"), ("--print-after parse", "File(")]:
            assert_contains(succeed(CLEFC, "build", "hello.clef", *flags.split(), cwd=folder).stderr, sign)


def test_skip_leaves_out_an_optional_pass():
    def steps(*flags):
        report = succeed(CLEFC, "build", "hello.clef", "--time-passes", *flags, cwd=folder).stderr
        return {line.split()[-1] for line in report.splitlines()}

    with program() as folder:
        optional = min(steps("-O2") - steps("-O0"))
        assert optional not in steps("--skip", optional)
        assert_equal(succeed(folder / "hello").stdout, "hello\n")


def test_failed_build_keeps_the_old_output():
    unlinkable = '[<FidelityExtern("c", "no_such_function")>]\nlet f () : unit = ()\nf ()\n'
    for text in [WRONG, unlinkable]:
        with program(text) as folder, scratch() as temporary:
            (folder / "hello").write_text("old")
            fails(1, "build", "hello.clef", cwd=folder, env=dict(os.environ, TMPDIR=str(temporary)))
            assert_equal((folder / "hello").read_text(), "old")
            assert_equal((names_in(folder), names_in(temporary)), (["hello", "hello.clef"], []))


def test_output_cannot_be_the_input():
    with program() as folder:
        (folder / "alias").symlink_to("hello.clef")
        for flags in ["-o hello.clef", "-o ./hello.clef --emit mlir", "-o alias"]:
            fails(2, "build", "hello.clef", *flags.split(), saying=["would overwrite an input"], cwd=folder)
        assert_equal((folder / "hello.clef").read_text(), HELLO)


def test_unwritable_output():
    with program() as folder:
        (folder / "folder").mkdir()
        for output, cause in [("absent/a", "No such"), ("folder", "Is a directory"), ("hello.clef/a", "Not a dir")]:
            fails(1, "build", "hello.clef", "-o", output, saying=[f"cannot write {output}: {cause}"], cwd=folder)
        assert_equal(names_in(folder), ["folder", "hello.clef"])


def test_full_disk():
    with program() as folder:
        for flags in [[], ["--emit", "mlir"]]:
            fails(1, "build", "hello.clef", "-o", "/dev/full", *flags, saying=["No space left"], cwd=folder)


def test_missing_linker():
    with program() as folder:
        fails(1, "build", "hello.clef", saying=["cannot run `ld`", "binutils"], cwd=folder, env={"PATH": str(folder)})
        assert_equal(names_in(folder), ["hello.clef"])


def test_missing_temporary_folder():
    with program() as folder:
        environment = dict(os.environ, TMPDIR=str(folder / "absent"))
        fails(1, "run", "hello.clef", saying=["cannot make a temporary folder"], cwd=folder, env=environment)


def cases():
    return functions_of(globals())
