"""What the front end says about wrong programs, and that its limits hold."""

import re
from functools import partial

from harness import CLEFC, assert_contains, assert_equal, run_in, scratch, succeed

UNITS = "[<Measure>] type kg\n[<Measure>] type m\n[<Measure>] type s\n[<Measure>] type N = kg m / s^2\n"
SECRET = "module Secret =\n    type Email = private Email of string\n"
DOUBLING = "let f0 x = (x, x)\n" + "".join(f"let f{i + 1} x = f{i} (f{i} x)\n" for i in range(6))

# The program, then each diagnostic as "line code", and then what the text must hold.
MISTAKES = {
    "class": ("type Animal(name: string) =\n    member _.Name = name", ["1 CCS8011"], "no classes", "a record"),
    "interface": ("type IShape =\n    abstract Area: float", ["2 CCS8011"], "a record of functions"),
    "object_expression": ("let o = { new IShape with member _.Area = 1.0 }", ["1 CCS8011"], "object expressions"),
    "try": ("let f x =\n    try x / 0\n    with _ -> 0", ["2 CCS8011"], "no `try`", "`Result`"),
    "raise": ('let f () = raise (Exception "x")', ["1 CCS8011"], "no exceptions"),
    "use": ("let f () =\n    use r = 1\n    r", ["2 CCS8011"], "use `let`"),
    "type_test": ("let f x = match x with :? int -> 1", ["1 CCS8011"], "a union"),
    "obj": ("let f (o: obj) = o", ["1 CCS8011"], "no `obj`"),
    "system": ('System.Console.WriteLine "x"', ["1 CCS8011"], "no `System`"),
    "null": ("let s: string = null", ["1 CCS8010"], "`None`"),
    "colour_code": ("let n = \x1b[1m1", ["1 CCS8001"], "colour code"),
    "no_equality": ("[<NoEquality>]\ntype T = T of int\nlet b = [ T 1 ] = []", ["3 CCS8003"], "[<NoEquality>]"),
    "no_order": ("let most xs = List.max xs\nlet m = most [ ResizeArray [ 1 ] ]", ["2 CCS8003"], "cannot be ordered"),
    "tupled_function": ("let add (a, b) = a + b\nlet n = add 1 2", ["2 CCS8003"], "in parentheses"),
    "break": ("for i in 1..3 do\n    break", ["2 CCS8011"], "a flag"),
    "smart_quote": ("let s = \u201chello\u201d", ["1 CCS8001"], "smart quote"),
    "non_breaking_space": ("let x =\u00a01", ["1 CCS8001"], "non-breaking space"),
    "missing_then": ("let f x =\n    if x > 0\n        1\n    else 2", ["2 CCS8001"], "this `if` has no `then`"),
    "missing_arrow": ('let f x =\n    match x with\n    | _ "a"', ["3 CCS8001"], "expected `->`"),
    "wrong_bracket": ("let xs = [ 1; 2 )", ["1 CCS8001"], "does not fit the `[`"),
    "misaligned": ("let f x =\n      let a = 1\n    a", ["3 CCS8001"], "does not line up"),
    "syntax_recovery": (
        "module M =\n    let a = (1 +\n    let b = 2\n    let c = ]\nlet d = 1\nlet e = 1 +* )",
        ["2 CCS8001", "4 CCS8001", "6 CCS8001"],
        "closes nothing",
    ),
    "int_range": ("let n = 9223372036854775808", ["1 CCS8001"], "64 signed bits"),
    "signed_range": ("let n = 128y", ["1 CCS8001"], "outside the range"),
    "unsigned_range": ("let n = 256uy", ["1 CCS8001"], "outside the range of byte"),
    "unknown_escape": ("let c = '\\q'", ["1 CCS8001"], "no character"),
    "beyond_unicode": ("let c = '\\U00110000'", ["1 CCS8001"], "no character"),
    "enum_case_twice": ("type E =\n    | A = 1\n    | A = 2", ["3 CCS8003"], "declared twice"),
    "enum_case_without_value": ("type E =\n    | A\n    | B = 2", ["2 CCS8003"], "needs a constant"),
    "field_matched_twice": ("type P = { X: int }\nlet f { X = a; X = b } = a", ["2 CCS8003"], "given twice"),
    "number_in_unit": (UNITS + "[<Measure>] type km = 1000 m", ["5 CCS8706"], "is 1"),
    "digits_and_star": ('printfn "%1*d" 2', ["1 CCS8030"], "`%1*` is not"),
    "star_before_hole": ('let s = $"%*d{3}"', ["1 CCS8030"], "one value"),
    "printer_before_hole": ('let s = $"%a{1.5}"', ["1 CCS8030"], "one value"),
    "no_cascade": ("let e = missing 1 |> List.map (fun x -> x.Foo + 1)\nlet f = missing.Length", ["1 CCS8009"]),
    "independent": ('let a: int = "a"\nlet b = a + 1\nlet c: bool = b', ["1 CCS8003", "3 CCS8003"]),
    "misspelt_field": ("type P = { Name: string }\nlet p = { Nmae = 1 }", ["2 CCS8009"], "did you mean `Name`?"),
    "misspelt_type": ("let f (s: strnig) = s", ["1 CCS8706"], "did you mean `string`?"),
    "unqualified": ("let f = fold", ["1 CCS8009"], "did you mean `List.fold`?"),
    "missing_rec": ("let f n = f n", ["1 CCS8009"], "`let rec`"),
    "not_equal": ("let b = 1 != 2", ["1 CCS8009"], "write `<>`"),
    "units_as_written": (UNITS + "let f (x: float<N>) (y: float<m>) = x + y", ["5 CCS8040"], "`float<N>` and"),
    "units_of_result": (UNITS + "let f (d: float<m>) (t: float<s>) : float<m/s> = d * t", ["5 CCS8040"], "<m s>"),
    "operand_is_not_widened": ("let n = 2\nlet x = 1.0 + n", ["2 CCS8003"], "`float` and `int`"),
    "format_argument": ('printfn "%d"\n    1.5', ["2 CCS8003"], "needs an integer"),
    "format_variable": ("let f (s: string) = printfn s", ["1 CCS8003"], '"%s"'),
    "private_case": (SECRET + 'let e = Secret.Email "a"', ["3 CCS8009"], "private"),
    "defined_twice": ("let a = 1\nlet a = 2", ["2 CCS8014"], "already defined"),
    "needs_itself": ("let rec a = a + 1", ["1 CCS8003"], "to compute itself"),
    "missing_member": (
        "let inline area (x: ^T) = (^T: (member Area: float) x)\nlet a = area 1",
        ["2 CCS8003"],
        "needs a member `Area`",
    ),
    "value_restriction": ("let cache = ref []", ["1 CCS8016"], "add a type annotation"),
    "declared_parameter": ("let f<'T> (x: 'T) : int = x", ["1 CCS8003"], "declared as any type"),
    "parameter_twice": ("let f x x = x", ["1 CCS8003"], "declared twice"),
    "two_entry_points": ("[<EntryPoint>]\nlet a _ = 0\n[<EntryPoint>]\nlet b _ = 0", ["4 CCS8014"], "already has"),
    "and_without_rec": ("let f x = 1\nand g x = 2", ["1 CCS8001"], "add `rec`"),
    "average_of_integers": ("let mean = List.average [ 1; 2 ]", ["1 CCS8003"], "averageBy float"),
    "unknown_attribute": ("[<Literl>]\nlet a = 1", ["1 CCS0021"], "did you mean `Literal`?"),
    "misspelt_case": ("type C = Red | Green\nlet f = function Red -> 1 | Gren -> 2", ["2 CCS0049"], "`Green`"),
    "discarded": ("let f x =\n    x = 1\n    2", ["2 CCS0020"], "use `<-`"),
    "cycle_of_values": ("type N = { To: N }\nlet rec a = { To = b }\nand b = { To = a }", ["2 CCS8003"], "itself"),
    "write_to_inref": ("let f (x: inref<int>) = x <- 1", ["1 CCS8015"], "only be read"),
    "identity_of_a_tuple": ("let b = LanguagePrimitives.PhysicalEquality (1, 2) (1, 2)", ["1 CCS8003"], "use `=`"),
    "members_without_data": ("type T =\n    member _.Size = 1", ["1 CCS8011"], "no classes"),
    "dotnet_convert": ('let n = Convert.ToInt32 "1"', ["1 CCS8011"], "such as `int`"),
    "nesting_limit": ("let x = " + "(" * 3000 + "1" + ")" * 3000, ["1 CCS8090"], "2000 deep"),
    "type_size_limit": (DOUBLING, ["5 CCS8090"], "20,000 parts"),
}

LARGE = {
    "list": "let xs = [ " + "; ".join(map(str, range(100_000))) + " ]",
    "match": "let f n =\n    match n with\n" + "".join(f"    | {i} -> 1\n" for i in range(10_000)) + "    | _ -> 0",
    "function": "let f x =\n" + "    let x = x + x * x\n" * 10_000 + "    x",
    "elif": "let f n =\n    if n = 0 then 0\n" + "    elif n = 1 then 1\n" * 10_000 + "    else 2",
}


def checked(program):
    return run_in({"case.clef": program + "\n"}, CLEFC, "check", "case.clef", timeout=60)


def check_mistake(program, expected, *texts):
    done = checked(program)
    found = re.findall(r"^case\.clef:(\d+):\d+: (error|warning)\[(\w+)\]", done.stderr, re.MULTILINE)
    assert_equal([f"{line} {code}" for line, _, code in found], expected)
    assert_equal(done.returncode, int(any(severity == "error" for _, severity, _ in found)))
    assert_contains(done.stderr, *texts)


def check_large(program):
    done = checked(program)
    assert_equal((done.returncode, done.stderr), (0, ""))


def check_many_live_values():
    """More than LLVM's register allocator is given."""
    count = 1100
    values = "".join(f"    let x{i} = a[{i}] * 3\n" for i in range(count))
    uses = "".join(f"    sum <- sum + x{i}\n" for i in range(count))
    call = f'printfn "%d" (f (Array.init ({count} + (Console.readln ()).Length) id))'
    with scratch() as folder:
        (folder / "case.clef").write_text(f"let f (a: int[]) =\n{values}    let mutable sum = 0\n{uses}    sum\n{call}")
        assert_equal(succeed(CLEFC, "run", "case.clef", cwd=folder).stdout, f"{3 * sum(range(count))}\n")


def cases():
    yield "many live values", check_many_live_values
    for name, mistake in MISTAKES.items():
        yield name, partial(check_mistake, *mistake)
    for name, program in LARGE.items():
        yield f"large {name}", partial(check_large, program)
