#!/usr/bin/env python3
"""Writes a long Clef program, in which every definition is reachable: long_sources.py STYLE LINES."""

import sys
from collections.abc import Callable


def arithmetic(n: int) -> str:
    return f"""
let step{n} (x: int) =
    let a = x * {n % 7 + 2} + {n}
    let b = if a % 2 = 0 then a / 2 else a - {n % 5}
    step{n - 1} ((a + b) % 1000)
"""


def data(n: int) -> str:
    return f"""
type Point{n} = {{ X{n}: int; Y{n}: float }}

type Shape{n} =
    | Dot{n}
    | Line{n} of int
    | Box{n} of Point{n} * int

let size{n} shape =
    match shape with
    | Dot{n} -> 0
    | Line{n} length when length > {n % 9} -> length
    | Line{n} _ -> 1
    | Box{n}(corner, side) -> corner.X{n} + side * int corner.Y{n}

let step{n} (x: int) =
    let mutable total = 0
    for i in 0 .. x % 5 do
        total <- total + size{n} (if i % 2 = 0 then Line{n} i else Box{n}({{ X{n} = i; Y{n} = 1.5 }}, x))
    step{n - 1} (total % 1000)
"""


def pipelines(n: int) -> str:
    return f"""
module Part{n} =
    let twice f x = f (f x)

    let rec count items =
        match items with
        | [] -> 0
        | _ :: rest -> 1 + count rest

    let describe (x: int) = $"part {n}: {{x}}"

let step{n} (x: int) =
    let items =
        [ x; {n}; x + 1 ]
        |> List.map (Part{n}.twice (fun item -> item + {n % 3}))
        |> List.filter (fun item -> item % 2 = 0)
    let best = List.tryHead items |> Option.defaultValue 0
    if best < 0 then printfn "%s %d" (Part{n}.describe best) x
    step{n - 1} ((best + Part{n}.count items) % 1000)
"""


def mixed(n: int) -> str:
    return (arithmetic, data, pipelines)[n % 3](n)


STYLES: dict[str, Callable[[int], str]] = {style.__name__: style for style in (arithmetic, data, pipelines, mixed)}


def long_source(style: str, lines: int) -> str:
    parts = ["let step0 (x: int) = x\n"]
    while lines > 0:
        parts.append(STYLES[style](len(parts)))
        lines -= parts[-1].count("\n")
    return "".join(parts) + f'\nprintfn "%d" (step{len(parts) - 1} 1)\n'


if __name__ == "__main__":
    sys.stdout.write(long_source(sys.argv[1], int(sys.argv[2])))
