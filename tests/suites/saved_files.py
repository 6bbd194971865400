"""Sources and project files as editors save them: the same result as a clean file, or the cause."""

from functools import partial

from harness import CLEFC, assert_contains, assert_equal, functions_of, run, scratch, succeed

SOURCE = '// Grüße\nlet größe = """a\nb 𝄞"""\nif true then\n    Console.writeln größe\n'
PROJECT = '# Grüße\n[build]\nsources = [\n  "my größe.clef",\n]\n'
PRINTED = "a\nb 𝄞\n"

SAVINGS = {
    "clean": lambda text: text.encode(),
    "CR LF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
    "UTF-16 LE": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: text.encode("utf-16-be"),
    "UTF-16 LE with a mark and CR LF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE with a mark": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}

DAMAGE = {
    "Latin-1": ("// a\n// café\n".encode("latin-1"), "2:7: error[CCS0001]: invalid UTF-8, at a byte 0xE9"),
    "overlong": (b"// \xc0\xaf\n", "1:4: error[CCS0001]: invalid UTF-8"),
    "encoded surrogate": (b"// \xed\xa0\x80\n", "1:4: error[CCS0001]: invalid UTF-8"),
    "cut short": ("// é".encode()[:-1], "1:4: error[CCS0001]: invalid UTF-8"),
    "NUL": (b"// one\n// two \0 and the rest\n", "2:8: error[CCS0001]: a NUL byte"),
    "odd UTF-16": ("// a\n".encode("utf-16") + b"x", "2:1: error[CCS0001]: invalid UTF-16"),
    "lone surrogate": ("// ".encode("utf-16") + b"\x00\xd8a\x00", "1:4: error[CCS0001]: invalid UTF-16"),
}


def gives_the_clean_result(save):
    with scratch() as parent:
        folder = parent / "two wörds"
        folder.mkdir()
        (folder / "my größe.clef").write_bytes(save(SOURCE))
        (folder / "my app.fidproj").write_bytes(save(PROJECT))
        succeed(CLEFC, "build", "-O0", folder / "my app.fidproj")
        assert_equal(succeed(folder / "targets" / "my app").stdout, PRINTED)
        (folder / "wrong.clef").write_bytes(save("let é = 1\nlet ü = é + nothing\n"))
        assert_contains(run(CLEFC, "check", folder / "wrong.clef").stderr, "wrong.clef:2:13: error")


def is_refused(path, message):
    done = run(CLEFC, "check", path)
    assert_equal(done.returncode, 1)
    assert_contains(done.stderr, message)


def names_the_damage(content, message):
    with scratch() as folder:
        for name in ["a.clef", "a.fidproj"]:
            (folder / name).write_bytes(content)
            is_refused(folder / name, f"{name}:{message}")


def test_empty_source():
    with scratch() as folder:
        (folder / "empty.fs").touch()
        assert_equal(succeed(CLEFC, "run", folder / "empty.fs").stdout, "")


def test_unreadable_input():
    with scratch() as folder:
        is_refused(folder / "absent.clef", "absent.clef: No such file")
        is_refused(folder, "it is a directory")


def test_size_limit():
    with scratch() as folder, open(folder / "huge.clef", "wb") as huge:
        huge.truncate(64 * 2**20 + 1)
        is_refused(huge.name, "larger than the limit of 64 MiB")


def cases():
    yield from ((name, partial(gives_the_clean_result, save)) for name, save in SAVINGS.items())
    yield from ((name, partial(names_the_damage, *case)) for name, case in DAMAGE.items())
    yield from functions_of(globals())
