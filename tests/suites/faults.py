"""A full disk, an output that cannot be written, a missing linker and an interrupt: a message, and no stray file."""

import os
import resource
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import partial

from harness import (
    CLEFC,
    PASSGEN,
    PATIENCE,
    ROOT,
    assert_equal,
    assert_exits,
    functions_of,
    names_in,
    run,
    scratch,
)

BUILD = [CLEFC, "build", "-O0", "hello.clef", "-o", "hello"]


@contextmanager
def unharmed():
    """A folder with a source and an old output, and an environment. Neither it nor TMPDIR may change."""
    with scratch() as folder, scratch() as temporary:
        (folder / "hello.clef").write_text('Console.write "hello"\n')
        (folder / "hello").write_text("the old output")
        yield folder, {**os.environ, "TMPDIR": str(temporary)}
        assert_equal(names_in(folder), ["hello", "hello.clef"])
        assert_equal((folder / "hello").read_text(), "the old output")
        assert_equal(list(temporary.iterdir()), [])


def fails(done, *parts):
    assert_exits(done, 1, *parts)


def with_room_for(size, command, **options):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, timeout=60 * PATIENCE, **options)


def test_no_room_for_temporary_files():
    with unharmed() as (folder, env):
        fails(with_room_for(512, BUILD, cwd=folder, env=env), "cannot write the temporary file", "too large")


def test_no_room_for_the_output():
    with unharmed() as (folder, env):
        fails(with_room_for(64, [*BUILD, "--emit", "obj"], cwd=folder, env=env), "cannot write hello", "too large")


def test_no_room_for_generated_c():
    with scratch() as folder:
        fails(with_room_for(64, [PASSGEN, "-o", folder, ROOT / "examples/lambda/lambda.def"]), "cannot write")
        assert_equal([path.name for path in folder.iterdir() if path.suffix in (".partial", ".c", ".h")], [])


def test_full_device():
    with unharmed() as (folder, env):
        fails(run(*BUILD[:-1], "/dev/full", cwd=folder, env=env), "cannot write /dev/full: No space left")


def test_output_in_no_folder():
    with unharmed() as (folder, env):
        fails(run(*BUILD[:-1], "hello/inner", cwd=folder, env=env), "cannot write hello/inner")


def test_missing_tools():
    with unharmed() as (folder, env):
        bare = {**env, "PATH": str(folder)}
        fails(run(*BUILD, cwd=folder, env=bare), "cannot run `ld`", "install binutils")
        fails(run(*BUILD, "--platform", "aarch64-linux", cwd=folder, env=bare), "cannot run `clang-22`")


def is_interrupted_while_linking(number):
    with unharmed() as (folder, env), scratch() as tools:
        started = tools / "started"
        linker = tools / "ld.gold"
        linker.write_text(f"#!/bin/sh\necho $$ >{started}.new; mv {started}.new {started}; exec sleep 60\n")
        linker.chmod(0o755)
        clefc = subprocess.Popen(
            BUILD, cwd=folder, env={**env, "PATH": f"{tools}:{env['PATH']}"}, stderr=subprocess.PIPE, text=True,
            preexec_fn=partial(signal.signal, number, signal.SIG_DFL),
        )
        while not started.exists() and clefc.poll() is None:
            time.sleep(0.02)
        clefc.send_signal(number)
        assert_equal(clefc.communicate(timeout=30 * PATIENCE)[1], "clefc: interrupted\n")
        assert_equal(clefc.returncode, -number)
        assert not os.path.exists(f"/proc/{started.read_text().strip()}"), "the linker is still running"


def cases():
    interrupts = [signal.SIGINT, signal.SIGTERM]
    return functions_of(globals()) + [(each.name, partial(is_interrupted_while_linking, each)) for each in interrupts]
