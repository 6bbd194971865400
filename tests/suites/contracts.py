"""The programs in tests/contracts/. Comments in them say what must happen on each line:

// error CODE words | more words     a diagnostic that holds these words (or `// warning CODE …`), and no others
// tier N                            `clefc explain` says that the function's claims are proved at this tier
"""

import json
import re
from functools import partial

from harness import CLEFC, ROOT, assert_contains, assert_equal, functions_of, named, run, scratch, succeed

FOLDER = ROOT / "tests" / "contracts"


def marked_lines(path, pattern):
    lines = enumerate(path.read_text().splitlines(), 1)
    return {number: found for number, line in lines if (found := re.search(pattern, line))}


def diagnostics(text):
    parts = re.split(r"(?m)^\S+:(\d+):\d+: (?=error|warning)", text)[1:]
    without_source = [re.sub(r"(?m)^ *\d* \|.*$", "", message) for message in parts[1::2]]
    return list(zip(map(int, parts[::2]), without_source, strict=True))


def check_refused(path):
    done = run(CLEFC, "check", path)
    expected = marked_lines(path, r"// (error|warning) (\w+) (.*)")
    found = diagnostics(done.stderr)
    assert_equal(sorted(line for line, _ in found), sorted(expected))
    for line, message in found:
        severity, code, words = expected[line].groups()
        assert_contains(message, f"{severity}[{code}]", *words.split(" | "))
    assert_equal(done.returncode, 1)


def check_accepted(path):
    """At -O0 the proved facts about integers are also checked as the program runs."""
    with scratch() as folder:
        done = succeed(CLEFC, "build", "-O0", path, "-o", folder / "program")
        assert_equal(done.stderr, "")
        assert_equal(succeed(folder / "program").stdout, path.with_suffix(".out").read_text())


def check_tiers(path):
    rows = json.loads(succeed(CLEFC, "explain", "--json", path).stdout)["bindings"]
    for line, marker in marked_lines(path, r"// tier (\d)").items():
        assert_equal((line, next(row["proof"] for row in rows if row["line"] == line)), (line, f"tier {marker[1]}"))


def cases():
    for path in sorted(FOLDER.glob("*.clef")):
        if path.with_suffix(".out").exists():
            yield named(path), partial(check_accepted, path)
        else:
            yield named(path), partial(check_refused, path)
    yield from functions_of(globals())
