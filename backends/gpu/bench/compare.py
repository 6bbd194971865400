#!/usr/bin/env python3
"""Time five kernels in Clef and in GLSL, in turn, and print Clef's ratio (lower is better)."""

import argparse
import subprocess
import sys
from pathlib import Path

# For each benchmark: its checksum, and the best wall and processor times in nanoseconds.
Figures = dict[str, tuple[str, int, int]]


def measure(program: Path, sizes: list[int]) -> Figures:
    given = "".join(f"{size}\n" for size in sizes)
    done = subprocess.run([program], input=given, cwd=program.parent, stdout=subprocess.PIPE, text=True, check=True)
    rows = [line.split() for line in done.stdout.splitlines()]
    return {name: (checksum, int(wall), int(processor)) for name, checksum, wall, processor in rows}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the programs `clef` and `reference`, and the shaders")
    parser.add_argument("--runs", type=int, default=8, help="of each program; the best round of all is kept")
    parser.add_argument("--rounds", type=int, default=10, help="of each kernel in a run")
    parser.add_argument("--count", type=int, default=1 << 22, help="items for saxpy, dot and scan")
    parser.add_argument("--side", type=int, default=2048, help="of the stencil's grid")
    parser.add_argument("--order", type=int, default=256, help="of the matrices")
    parser.add_argument("--max-ratio", type=float, default=1.1, help="fail if a ratio of wall times is higher")
    args = parser.parse_args()
    sizes = [args.rounds, args.count, args.side, args.order]
    runs = [[measure(args.folder.resolve() / name, sizes) for name in ["clef", "reference"]] for _ in range(args.runs)]
    print(f"{'':10}{'Clef ms':>9}{'GLSL ms':>9}{'ratio':>7}{'of processor time':>19}")
    worst = 0.0
    for name in runs[0][0]:
        if len({figures[name][0] for run in runs for figures in run}) > 1:
            sys.exit(f"bench: the results of {name} differ")
        (ours, our_cpu), (theirs, their_cpu) = (
            [min(run[side][name][kind] for run in runs) for kind in (1, 2)] for side in (0, 1)
        )
        worst = max(worst, ours / theirs)
        print(f"{name:10}{ours / 1e6:9.2f}{theirs / 1e6:9.2f}{ours / theirs:7.2f}{our_cpu / their_cpu:19.2f}")
    return int(worst > args.max_ratio)


if __name__ == "__main__":
    sys.exit(main())
