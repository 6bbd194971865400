"""The TOML reader. Python's own must agree on which documents are valid, and on what each string means."""

from functools import partial

import tomllib
from harness import CLEFC, assert_exits, run_in, succeed_in

VALID = [
    "a = 1\nb = +0\nc = -9223372036854775808\nd = 1_000\ne = 0xDead_beef\nf = 0o17\ng = 0b1_0",
    "a = 1.5\nb = -0.0\nc = 1e06\nd = 6.6E-3_4\ne = +inf\nf = -nan\ng = true\nh = false",
    "a = 1979-05-27T07:32:00Z\nb = 1979-05-27 07:32:00.999-07:00\nc = 2000-02-29\nd = 00:32:00.5\n"
    "e = 1979-05-27t07:32:00z\nf = 1979-05-27 # a date",
    "a = [ ]\nb = [ # one\n  1, 'x', [2, [3]], { k = 1 }, # two\n\n]\nc = {}\nd = { x.y = 1, x.z = [\n2\n] }",
    '"" = 1\n\'a b\' = 2\n"ʎ" = 3\n1.2 = 4\nx . "y.z" .\tw = 5\ntrue = 6\n-_ = 7',
    "[ a . b ]\nc = 1\n[a]\nd = 2\n\t[a.e] # tables in any order",
    "[a]\nb.c = 1\nb.d = 2\n[a.b.e]\nf = 3",
    "[[a]]\nn = 1\n[a.b]\n[[a.c]]\n[[a.c]]\n[[a]]\nn = 2\n[a.b]",
    "a = '''\n'one' ''two'''''\nb = \"\"\"\"quoted\"\"\"\"\nc = ''\nd = \"#\"",
]

# Each with the line of its error, and a part of the message.
INVALID = [
    ("a = 1\na = 2", 2, "`a` is already defined, as an integer on line 1"),
    ("[a]\n[a]", 2, "already defined"),
    ("a = 1\n[a.b]", 2, "already defined"),
    ("a.b = 1\n[a]", 2, "already defined"),
    ("[a.b]\n[a]\nb.c = 1", 3, "already defined"),
    ("a = { b = 1 }\na.c = 2", 2, "already defined"),
    ("a = []\n[[a]]", 2, "already defined"),
    ("[[a]]\n[a]", 2, "already defined"),
    ("a = { b = 1, }", 1, "expected a key"),
    ("a = { b = 1\n}", 1, "expected `,` or `}`"),
    ("a = [1 2]", 1, "expected `,` or `]`"),
    ("a = [,]", 1, "expected a value"),
    ("a = 1 b = 2", 1, "expected the end of the line"),
    ("a =\n1", 1, "expected a value, but found the end of the line"),
    ("a", 1, "expected `=`"),
    ("[a", 1, "expected `]`"),
    ("a = cpu", 1, "text needs quotes"),
    ("a = 0.1.0", 1, "put a version in quotes"),
    ("a = 01", 1, "cannot start with a zero"),
    ("a = 1__0", 1, "expected a digit"),
    ("a = 1.", 1, "expected a digit"),
    ("a = 0x", 1, "expected a digit"),
    ("a = 1900-02-29", 1, "the day must be from 1 to 28"),
    ("a = 24:00:00", 1, "the hour must be"),
    ("a = 07:32", 1, "expected a time"),
    ('a = "open\nb = 1', 1, "no closing quote"),
    ("a = '''open\n", 1, "no closing quote"),
    ('a = "src\\main"', 1, "in a path, write `/`"),
    ('a = "C:\\Users"', 1, "needs 8 hexadecimal digits"),
    ('a = "\\uD800"', 1, "not a Unicode scalar"),
    ("# \x01", 1, "control character U+0001"),
    ("a = “cpu”", 1, "a smart quote"),
    ("a\u00a0= 1", 1, "a non-breaking space"),
    ("// note", 1, "a comment starts with `#`"),
]

SPELLINGS = [
    'build.sources = ["a.clef"]',
    "build = { sources = ['x\"y.clef'] }",
    '["build"]\n\'sources\' = ["\\u00e9\\U0001D11E\\t\\".clef"]',
    '[build]\nsources = ["""\nlong \\\n\n    name.clef"""]',
    "[build]\nsources = [\n  '''it's.clef''', # the only one\n]",
]

BUILD = '\n[build]\nsources = ["a.clef"]\n'


def is_read(text):
    source = tomllib.loads(text)["build"]["sources"][0]
    succeed_in({"a.fidproj": text, source: ""}, CLEFC, "check", "a.fidproj")


def is_refused(text, line, message):
    done = run_in({"a.fidproj": text}, CLEFC, "check", "a.fidproj")
    assert_exits(done, 1, f"a.fidproj:{line}:", "error[CCS0002]", message)


def is_invalid(text, line, message):
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        is_refused(text, line, message)
    else:
        raise AssertionError("Python reads it")


def cases():
    yield from ((f"valid {text!r:.40}", partial(is_read, text + BUILD)) for text in VALID)
    yield from ((f"spelling {text!r:.40}", partial(is_read, text)) for text in SPELLINGS)
    yield from ((f"invalid {case[0]!r}", partial(is_invalid, *case)) for case in INVALID)
    yield "integer limit", partial(is_refused, "a = 9223372036854775808", 1, "does not fit in 64 bits")
    yield "nesting limit", partial(is_refused, "a = " + "[" * 100_000, 1, "deeper than the limit of 1000")
