"""What the suites share. A suite is a module in suites/ whose `cases()` yields (name, function) pairs."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / os.environ.get("CLEF_BUILD", "build") / "bin"
CLEFC = Path(os.environ.get("CLEFC", BIN / "clefc"))
PASSGEN = BIN / "passgen"
# How many times longer than usual a command may take before it is taken to hang.
PATIENCE = int(os.environ.get("CLEF_PATIENCE", "1"))
# For a test that runs make itself, which must not take on the flags or the depth of the make that runs the tests.
OUTSIDE_MAKE = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}


def run(*command, stdin="", cwd=ROOT, timeout=120, env=None):
    words = [str(word) for word in command]
    limit = timeout * PATIENCE
    return subprocess.run(
        words, input=stdin, capture_output=True, text=True, errors="replace", cwd=cwd, timeout=limit, env=env
    )


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, f"{Path(command[0]).name} exits {done.returncode}: {done.stderr[:2000]}"
    return done


def assert_equal(got, expected):
    assert got == expected, f"got {got!r}, expected {expected!r}"


def assert_contains(text, *parts):
    for part in parts:
        assert part in text, f"{part!r} is not in {text[:2000]!r}"


def assert_exits(done, status, *parts):
    """The command gave this status, and each part is in its standard error."""
    assert done.returncode == status, f"exits {done.returncode}, expected {status}: {done.stderr[:2000]}"
    assert_contains(done.stderr, *parts)


@contextmanager
def scratch(files=None):
    """A temporary folder. `files` gives the text of each path that it starts with."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        yield Path(folder)


def run_in(files, *command, **options):
    """Runs the command in a temporary folder that holds these files."""
    with scratch(files) as folder:
        return run(*command, cwd=folder, **options)


def succeed_in(files, *command, **options):
    with scratch(files) as folder:
        return succeed(*command, cwd=folder, **options)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def fired_rules(statistics):
    """The file:line of each rule that fired, from what --rule-stats prints."""
    return set(re.findall(r"^ *[1-9]\d* +\w+ +(\S+:\d+)$", statistics, re.MULTILINE))


def named(path):
    return str(path.relative_to(ROOT))


def functions_of(namespace):
    """The cases of a suite that is written as functions named test_…."""
    return [(name.removeprefix("test_"), value) for name, value in namespace.items() if name.startswith("test_")]
