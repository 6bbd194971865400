"""Every way for a pointer to outlive its arena or its frame is CCS8102, on the line that is marked."""

import re
from functools import partial

import conformance
from harness import CLEFC, scratch

PRELUDE = "type P = Ptr<int, Arena, ReadWrite>\nlet one (arena: Arena) : P = Arena.alloc arena 1\n"

# A `!` ends the line of the error.
ESCAPES = {
    "result": "let p = Arena.scoped 8 (fun a -> one a) !",
    "result of a function that nothing calls": "let leak () = Arena.scoped 8 (fun a -> one a) !",
    "stackalloc as a function": "let p: nativeptr<int> = NativePtr.stackalloc <| 4 !",
    "a function that is only stackalloc": "let room n = NativePtr.stackalloc<int> n !",
    "the arena itself": "let a = Arena.scoped 8 id !",
    "a named body": "let p = Arena.scoped 8 one !",
    "through a pipe": "let p = Arena.scoped 8 <| fun a -> one a |> Ptr.asReadOnly !",
    "moved along": "let p = Arena.scoped 16 (fun a -> Ptr.add (one a) 1) !",
    "inside data": "let p = Arena.scoped 8 (fun a -> [ 1, Some {| At = one a |} ]) !",
    "inside a mapped array": "let p = Arena.scoped 64 (fun a -> Array.map (fun _ -> one a) [| 1; 2 |]) !",
    "inside a map": "let p = Arena.scoped 8 (fun a -> Map [ 1, one a ]) !",
    "captured": "let f = Arena.scoped 8 (fun a -> let p = one a in fun () -> Ptr.read p) !",
    "partly applied": "let f = Arena.scoped 8 (fun a -> Ptr.get (one a)) !",
    "lazy": "let n = Arena.scoped 8 (fun a -> lazy (Ptr.read (one a))) !",
    "a sequence": "let s = Arena.scoped 8 (fun a -> let p = one a in seq { yield Ptr.read p }) !",
    "a mapped sequence": "let s = Arena.scoped 8 (fun a -> Seq.map (Ptr.get (one a)) [ 0 ]) !",
    "pushed from a sequence": "let p = Arena.scoped 8 (fun a -> seq { yield one a } |> Seq.head) !",
    "pulled from a sequence": "let p = Arena.scoped 8 (fun a ->!\n"
    "    let e = (seq { yield! seq { one a } }).GetEnumerator ()\n    e.MoveNext () |> ignore\n    e.Current)",
    "a module's variable": "let mutable kept = None\nArena.scoped 8 (fun a ->\n    kept <- Some (one a)) !",
    "a local variable": "let f () =\n    let mutable kept = []\n"
    "    Arena.scoped 8 (fun a ->\n        kept <- [ one a ]) !",
    "a reference": "let cell = ref None\nArena.scoped 8 (fun a ->\n    cell.Value <- Some (one a)) !",
    "a parameter": "let fill (slots: P[]) =\n    Arena.scoped 8 (fun a ->\n        slots[0] <- one a) !",
    "a collection": "let all = ResizeArray<P> ()\nArena.scoped 8 (fun a ->\n    all.Add (one a)) !",
    "a dictionary": "let all = Dictionary<int, P> ()\nArena.scoped 8 (fun a ->\n    all[1] <- one a) !",
    "a helper": "let mutable kept = None\nlet keep (p: P) = kept <- Some p !\nArena.scoped 8 (one >> keep)",
    "a hook that is set elsewhere": "let mutable kept = None\nlet mutable hook = fun (_: P) -> ()\n"
    "let arm () = hook <- fun p -> kept <- Some p !\nlet work () = Arena.scoped 8 (fun a -> hook (one a))",
    "a caller's caller": "let using f = Arena.scoped 8 (fun a -> f (one a))\nlet twice f = using f; using f\n"
    "let main () =\n    let cell = ref None\n    twice (fun p -> cell.Value <- Some p) !",
    "a callback": "let mutable later = ignore\nArena.scoped 8 (fun a ->\n    later <- Ptr.write (one a)) !",
    "a wrapper's callback": "let using f = Arena.scoped 8 (fun a -> f (one a)) !\nlet p = using (fun p -> p)",
    "an operator": "type Box = { Item: P option } with\n    static member (+) (a: Box, p: P) = { Item = Some p }\n"
    "let b = Arena.scoped 8 (fun a -> { Item = None } + one a) !",
    "the inner of two": "Arena.scoped 8 (fun outer ->\n    Ptr.read (Arena.scoped 8 one)) |> ignore !",
    "the outer arena's memory": "Arena.scoped 8 (fun outer ->\n    let slot = Arena.alloc<P> outer 1\n"
    "    Arena.scoped 8 (fun inner ->\n        Ptr.write slot (one inner))) !",
    "read back from memory": "let p = Arena.scoped 16 (fun a ->!\n    let slot = Arena.alloc<P> a 1\n"
    "    Ptr.write slot (one a)\n    Ptr.read slot)",
    "a frame's result": "let room n = Ptr.stackalloc<int> n !",
    "a frame's argument": "let room (cell: _ ref) =\n    cell.Value <- Some (Ptr.stackalloc<int> 1) !",
    "a frame that pauses": "let s = seq {\n    let p = Ptr.stackalloc<int> 1 !\n    yield 1\n    yield Ptr.read p }",
}


def is_refused(source):
    with scratch() as folder:
        case = folder / "escape.clef"
        case.write_text(PRELUDE + re.sub(r"!$", " // error CCS8102", source, flags=re.MULTILINE) + "\n")
        conformance.check_rejected([str(CLEFC), "check", str(case)], case, *conformance.marker(case, "error"))


def cases():
    return [(name, partial(is_refused, source)) for name, source in ESCAPES.items()]
