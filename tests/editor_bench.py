#!/usr/bin/env python3
"""Times `clefc lsp` on 2,000 lines, as a project and as one file, and watches its memory over many edits."""

import re
import statistics
import sys
import textwrap
import time
from collections import defaultdict

from editor_client import session
from harness import ROOT

PROJECT_LINES = 2000
ADDED = "\nlet editedTotal = List.sum [ 1; {} ]\nlet editedText = string editedTotal\n"


def long_programs():
    """The first of the long test programs that have no entry point, without their headers."""
    files = {}
    for path in sorted((ROOT / "tests" / "programs" / "long").glob("*.clef")):
        text = re.sub(r"^module \S+$", "", path.read_text(), flags=re.MULTILINE)
        is_full = sum(text.count("\n") for text in files.values()) >= PROJECT_LINES
        if not is_full and not re.search(r"EntryPoint|^namespace", text, re.MULTILINE):
            files[path.name] = text
    return files


def measure(title, files, edits):
    edited = list(files)[-1]
    times = defaultdict(list)
    memory = []

    def timed(name, action, *arguments):
        start = time.perf_counter()
        result = action(*arguments)
        times[name].append(1000 * (time.perf_counter() - start))
        return result

    with session({**files, "app.fidproj": f"[build]\nsources = {list(files)}\n"}, can_refresh=True) as client:
        client.edit(edited, files[edited])
        client.hints(edited)
        assert client.refreshed_hints(edited)
        for turn in range(edits):
            client.edit(edited, files[edited] + ADDED.format(turn))
            found = timed("diagnostics", client.diagnostics, edited)
            assert all(one["severity"] > 1 for one in found), found
            assert timed("hover", client.ask, "hover", edited, "string edited|Total")
            assert timed("definition", client.ask, "definition", edited, "string edited|Total")
            assert timed("completion", client.ask, "completion", edited, "editedTotal = List.s|um")["items"]
            assert timed("inlay hints", client.hints, edited)
            memory.append(client.resident_kilobytes())
        hints = timed("new widths", client.refreshed_hints, edited)
    lines = sum(text.count("\n") for text in files.values())
    assert lines >= PROJECT_LINES
    print(f"{title}: {lines} lines, {edits} edits")
    for name, all_times in times.items():
        slow = sorted(all_times)[len(all_times) * 95 // 100]
        print(f"  {name:12} median {statistics.median(all_times):6.0f} ms   95% within {slow:6.0f} ms")
    print(f"  the server holds {memory[edits // 10]} kB after a tenth of the edits, and {memory[-1]} kB after all")
    print(f"  {len(hints)} hints")


def main():
    edits = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    files = long_programs()
    measure(f"{len(files)} files", files, edits)
    modules = [f"module Part{i} =\n{textwrap.indent(text, '    ')}" for i, text in enumerate(files.values())]
    measure("one file", {"whole.clef": "".join(modules)}, max(edits // 10, 1))


if __name__ == "__main__":
    main()
