"""Faults planted in the witness. One clefc is built with them all, and the variable PLANTED says which one acts."""

import filecmp
import json
import os
import shlex
import shutil
from functools import cache, partial
from threading import Lock

from harness import OUTSIDE_MAKE, PASSGEN, ROOT, assert_contains, assert_equal, run, scratch, succeed

COPY = ROOT / "build" / "planted"
PROGRAM = ROOT / "tests" / "lift" / "everything.clef"

# An expression of the witness, what takes its place, and what the lift must then say.
FAULTS = {
    "swapped operands": ('binary("arith.{operation}f", a, b)', 'binary("arith.{operation}f", b, a)', "gives its value"),
    "a lost sign": ("!(kind is Bits(_, false))", "kind is Int", "Convert on int8 gives its value"),
    "no overflow check": ("stop_on_overflow(has_overflowed)", "{}", "stops when it should"),
    "no check for zero": ('stop_if(compare_with("eq", kind, b, 0), "division by zero")', "{}", "stops when it should"),
    "an unmasked shift": ("constant_like(count, width_of(a) - 1)", "constant_like(count, 255)", "has a defined result"),
    "a wrong literal": ("[floating(scalars(type)[0], r)]", "[floating(scalars(type)[0], -r)]", "gives its value"),
    "a narrower real": ("[FloatType(bits)]", "[FloatType(32)]", "but is held as"),
    "swapped branches": ("fork(scalar(condition))", "reverse(fork(scalar(condition)))", "follows its condition"),
    "shifted keys": ("[way.key for way in ways]", "[way.key + 1 for way in ways]", "follows its key"),
    "a jump that repeats": (
        "jump(start, flattened(arguments))",
        "jump(start, [[w for w in flattened(arguments) if w.type == v.type][0] for v in flattened(arguments)])",
        "a jump passes its arguments",
    ),
    "swapped arguments": (
        'emit_all("func.call", scalars(e.type), flattened(arguments), [callee(symbol_of(function))])',
        'emit_all("func.call", scalars(e.type), if function.name == "ackermann" then reverse(flattened(arguments))'
        " else flattened(arguments), [callee(symbol_of(function))])",
        "an argument is not put where it is read from",
    ),
    "an ordinary tail call": ("uniform_call(e, [guarantee])", "uniform_call(e, [])", "tail call is not guaranteed"),
    "a bound off by one": (
        'compare("ge", unsigned(), index, length_of(array))',
        'compare("gt", unsigned(), index, length_of(array))',
        "the check of an index stops when it should",
    ),
    "fields in one place": ("[8 + offset for offset in offsets]", "[8 for _ in offsets]", "shares its place"),
    "fields stored elsewhere": (
        'places_at("field", Tuple(types), object, field_offsets(types))',
        'places_at("field", Tuple(types), object, reverse(field_offsets(types)))',
        "a field is not put where it is read from",
    ),
    "a wrong tag": (
        "integer(i32(), object_shape(tag, types))",
        "integer(i32(), object_shape(tag + 1, types))",
        "wrong tag",
    ),
    "items over the length": ("at_offset(array, 16)", "at_offset(array, 8)", "does not agree"),
    "a lost retain": ('count("clef_retain", x)', "{}", "clef_retain is not given"),
    "a leaked old value": ('for value in old do call_c("clef_release", [value], [])', "{}", "is not released"),
    "a short string": ("bytes_of(len(text), 8)", "bytes_of(max(len(text) - 1, 0), 8)", "does not agree"),
    "another pair": ("IntegerAttribute(i64(), pair)", "IntegerAttribute(i64(), pair + 1)", "pair 1 is not"),
    "a plain store to a device": ('e.region == "Peripheral"', "false", "is not volatile"),
}

UNKNOWN = ('"arith.minsi"', '"llvm.intr.smin"')

SWITCH = """
%{ #include <stdlib.h> %};
fn is_planted(string name) -> bool = %( strcmp(getenv("PLANTED"), name->text) == 0 %);
"""


def plant(name, right, wrong):
    parts = [COPY / "backends/cpu/witness.def", *sorted((COPY / "backends/cpu/witness").glob("*.def"))]
    holders = [part for part in parts if right in part.read_text()]
    assert holders, f"the witness no longer says {right}"
    choice = f'(if is_planted("{name}") then {wrong} else {right})'
    holders[0].write_text(holders[0].read_text().replace(right, choice, 1))


def link_command():
    relink = ["make", "--dry-run", "V=1", "--assume-new=build/objects/tools/clefc/main.o", "build/bin/clefc"]
    printed = succeed(*relink, env=OUTSIDE_MAKE).stdout
    return shlex.split(printed.strip().split("\n")[-1].split("; ")[-1])


@cache
def build_faulty_compiler():
    """Only the C that the faults change is compiled. The other objects are those of the real clefc."""
    shutil.rmtree(COPY, ignore_errors=True)
    (COPY / "gen").mkdir(parents=True)
    for name in ["passes.def", "gen/proofs.cache"]:
        shutil.copy(ROOT / name, COPY / name)
    for name in ["ir-languages", "passes", "backends", "proofs"]:
        shutil.copytree(ROOT / name, COPY / name, ignore=shutil.ignore_patterns("tests"))
    for name, (right, wrong, _) in FAULTS.items():
        plant(name, right, wrong)
    plant("unknown", *UNKNOWN)
    with (COPY / "backends/cpu/witness/operations.def").open("a") as part:
        part.write(SWITCH)
    succeed(PASSGEN, "-o", "gen", "passes.def", cwd=COPY)
    changed = [c for c in (COPY / "gen").glob("pass_witness*.c") if not filecmp.cmp(c, ROOT / "gen" / c.name, False)]
    succeed("clang-22", "-c", "-w", "-I.", "-Igen", f"-I{ROOT}/framework/include", *changed, cwd=COPY)
    replaced = {f"build/objects/gen/{c.stem}.o": COPY / f"{c.stem}.o" for c in changed}
    replaced["build/bin/clefc"] = COPY / "clefc"
    succeed(*(replaced.get(word, word) for word in link_command()))
    return COPY / "clefc"


BUILDING = Lock()


def built_with(fault, folder, level="-O0"):
    with BUILDING:
        compiler = build_faulty_compiler()
    words = ["build", PROGRAM, level, "--emit", "mlir", "-o", "p.mlir", "--record", "r.json"]
    return run(compiler, *words, cwd=folder, env={**os.environ, "PLANTED": fault})


def check_fault(name, message):
    with scratch() as folder:
        done = built_with(name, folder)
        assert_equal((done.returncode, list(folder.iterdir())), (3, []))
    assert_contains(done.stderr, "fault in pass witness: the MLIR that it wrote, lifted back", message)


def verdicts(folder):
    return {
        o["verdict"]
        for o in json.loads((folder / "r.json").read_text())["obligations"]
        if o["step"] == "compare_raised"
    }


def check_sound_witness(level):
    with scratch() as folder:
        done = built_with("nothing", folder, level)
        assert_equal((done.returncode, done.stderr, verdicts(folder)), (0, "", {"proved"}))


def check_unknown_operation():
    with scratch() as folder:
        done = built_with("unknown", folder)
        assert_equal((done.returncode, verdicts(folder)), (0, {"proved", "undecided"}))
    assert_contains(done.stderr, "everything.clef:", "warning[CCS8331]", "does not know the operation llvm.intr.smin")


def cases():
    for level in ["-O0", "-O2"]:
        yield f"no fault {level}", partial(check_sound_witness, level)
    yield "an unknown operation", check_unknown_operation
    for name, (_, _, message) in FAULTS.items():
        yield name, partial(check_fault, name, message)
