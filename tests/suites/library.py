"""The library as a whole, its stops, and what it does with files and input. Its functions are in programs/library/."""

from functools import partial

from harness import CLEFC, assert_contains, assert_equal, functions_of, run, scratch, succeed

STOPS = [
    ("List.head ([]: int list)", "empty"),
    ("List.item 3 [ 1 ]", "outside the bounds"),
    ("List.take 3 [ 1 ]", "too few"),
    ("List.zip [ 1 ] [ 1; 2 ]", "different lengths"),
    ("List.removeAt 1 [ 1 ]", "too few"),
    ("List.find (fun n -> n > 1) [ 1 ]", "no item"),
    ("Array.max ([||]: int[])", "empty"),
    ("Array.sub [| 1 |] 1 1", "outside the bounds"),
    ("Array.chunkBySize 0 [| 1 |]", "positive"),
    ("Array2D.get (Array2D.create 2 2 0) 0 2", "outside the bounds"),
    ("Seq.last (Seq.empty: seq<int>)", "empty"),
    ("Seq.length (Seq.skip 2 [ 1 ])", "too few"),
    ("Seq.exactlyOne [ 1; 2 ]", "exactly one"),
    ("[ 1 .. 0 .. 2 ]", "zero"),
    ("Map.find 2 (Map [ 1, 1 ])", "key"),
    ("Set.minElement (Set.empty: Set<int>)", "empty"),
    ("Option.get (None: int option)", "None"),
    ("ResizeArray([ 1 ])[1]", "outside the bounds"),
    ("Dictionary<int, int>()[1]", "key"),
    ("Queue<int>().Dequeue()", "empty"),
    ('"abc".Substring(2, 2)', "outside the bounds"),
    ('"abc"[3]', "outside the bounds"),
    ('int "12x"', '"12x" cannot be read as an int'),
    ('byte "256"', '"256" cannot be read as a byte'),
    ('Parse.float ""', '"" cannot be read as a float'),
    ("Checked.(+) 200uy 56uy", "overflow"),
    ("Checked.(*) 3037000500L 3037000500L", "overflow"),
    ("Checked.(-) 0UL 1UL", "overflow"),
    ("Checked.int32 2147483648.0", "overflow"),
    ("Checked.int64 9223372036854775808.0", "overflow"),
    ("Checked.int64 -9223372036854777856.0", "overflow"),
    ("Checked.uint64 18446744073709551616.0", "overflow"),
    ("Checked.byte '€'", "overflow"),
    ("Seq.splitInto 0 [ 1 ]", "positive"),
    ("(Array2D.create 1 1 0).GetLength 2", "outside the bounds"),
    ("(Array2D.create 2 2 0)[*, *] <- Array2D.create 1 1 0", "outside the bounds"),
    ("\"a,b\".Split(',', -1)", "negative"),
    ('"a".PadLeft(-1)', "negative"),
    ('"a".LastIndexOf("a", 2)', "outside the bounds"),
    ('Int32.Parse "2147483648"', '"2147483648" cannot be read as an Int32'),
    ('Int64.Parse "0x10"', '"0x10" cannot be read as an Int64'),
    ('(5).ToString "C0"', '"C0" is not a format'),
    ('(1.5).ToString "0.00E+00"', '"0.00E+00" is not a format'),
    ('failwithf "code %d" 7', "code 7"),
    ('invalidArg "n" "is odd"', "is odd (Parameter 'n')"),
]

FILES = """
printfn "%A" (File.writeAllText "out put.txt" "é\\r\\nsecond\\rthird\\n")
printfn "%A" (File.readLines "out put.txt")
printfn "%A" (File.readAllText "large.txt" |> Result.map String.length)
printfn "%A" (File.readAllText "absent.txt")
printfn "%A" (File.readAllText ".")
printfn "%A" (File.writeAllText "absent/out.txt" "")
"""

LINE_LENGTHS = """
for line in Seq.initInfinite (fun _ -> Console.tryReadln ()) |> Seq.takeWhile Option.isSome do
    printfn "%d" line.Value.Length
eprintfn "done %d" 1
"""


def built(folder, source, *flags):
    (folder / "main.clef").write_text(source, encoding="utf-8")
    succeed(CLEFC, "build", *flags, "main.clef", "-o", "main", cwd=folder)
    return folder / "main"


def test_every_binding_is_well_typed():
    with scratch() as folder:
        (folder / "main.clef").write_text('printfn "hello"\n')
        assert_equal(succeed(CLEFC, "check", "--whole-library", "main.clef", cwd=folder).stderr, "")


def test_files():
    with scratch() as folder:
        (folder / "large.txt").write_text("\ufeff" + "x" * 300_000, encoding="utf-8")
        expected = [
            "Ok ()",
            'Ok [|"é"; "second"; "third"|]',
            "Ok 300000",
            'Error "absent.txt: No such file or directory"',
            'Error ".: Is a directory"',
            'Error "absent/out.txt: No such file or directory"',
        ]
        assert_equal(succeed(built(folder, FILES, "-O0"), cwd=folder).stdout.splitlines(), expected)


def test_lines_longer_than_the_input_buffer():
    lengths = [0, 65535, 1, 65536, 1_000_000, *range(1000), 3]
    with scratch() as folder:
        done = succeed(built(folder, LINE_LENGTHS, "-O0"), stdin="\r\n".join("x" * length for length in lengths))
        assert_equal([int(line) for line in done.stdout.split()], lengths)
        assert_equal(done.stderr, "done 1\n")


def stops_name_the_caller(level):
    arms = "".join(f"| {index} -> ignore ({call})\n" for index, (call, _) in enumerate(STOPS))
    with scratch() as folder:
        program = built(folder, f"match int (Console.readln ()) with\n{arms}| _ -> ()\n", level)
        for index, (call, message) in enumerate(STOPS):
            done = run(program, stdin=str(index))
            assert done.returncode == 70, f"{call} exits {done.returncode}"
            assert_contains(done.stderr, f"main.clef:{index + 2}:", message)


def cases():
    yield from functions_of(globals())
    for level in ["-O0", "-O2"]:
        yield f"stops name the caller {level}", partial(stops_name_the_caller, level)
