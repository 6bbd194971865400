#!/usr/bin/env python3
"""Times `clefc lsp` on a project of 2,000 lines, and watches its memory over many edits."""

import re
import statistics
import sys
import time
from collections import defaultdict

from editor_client import session
from harness import ROOT

PROJECT_LINES = 2000
EDITED = "let total = List.sum [ 1; {} ]\nlet shown = string total\n"


def project():
    """The long test programs that have no entry point, and then the file that is edited."""
    files = {}
    for path in sorted((ROOT / "tests" / "programs" / "long").glob("*.clef")):
        text = path.read_text()
        is_full = sum(text.count("\n") for text in files.values()) >= PROJECT_LINES
        if not is_full and not re.search(r"EntryPoint|^namespace", text, re.MULTILINE):
            files[path.name] = text
    files["edited.clef"] = EDITED.format(0)
    return files


def main():
    edits = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    files = project()
    times = defaultdict(list)
    memory = []

    def timed(name, action, *arguments):
        start = time.perf_counter()
        result = action(*arguments)
        times[name].append(1000 * (time.perf_counter() - start))
        return result

    with session({**files, "app.fidproj": f"[build]\nsources = {list(files)}\n"}) as client:
        for turn in range(edits):
            client.edit("edited.clef", EDITED.format(turn))
            found = timed("diagnostics", client.diagnostics, "edited.clef")
            assert found == [], found
            assert timed("hover", client.ask, "hover", "edited.clef", "string to|tal")
            assert timed("definition", client.ask, "definition", "edited.clef", "string to|tal")
            assert timed("completion", client.ask, "completion", "edited.clef", "List.s|um")["items"]
            memory.append(client.resident_kilobytes())
        assert timed("first hints", client.hints, "edited.clef")
        assert timed("hints again", client.hints, "edited.clef")
    print(f"{sum(text.count(chr(10)) for text in files.values())} lines, {edits} edits")
    for name, all_times in times.items():
        slow = sorted(all_times)[len(all_times) * 95 // 100]
        print(f"{name:12} median {statistics.median(all_times):6.0f} ms   95% within {slow:6.0f} ms")
    print(f"the server holds {memory[len(memory) // 10]} kB after a tenth of the edits, and {memory[-1]} kB after all")


if __name__ == "__main__":
    main()
