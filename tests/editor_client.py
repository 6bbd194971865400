"""A small client of `clefc lsp`, for its tests and its benchmark."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from harness import CLEFC, scratch

EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 10**6, "character": 0}}


def position_of(text, part):
    """Where the `|` of `part` stands, once the rest of it is found in the text."""
    before = text[: text.index(part.replace("|", "", 1)) + part.index("|")].split("\n")
    return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}


class Client:
    def __init__(self, folder):
        self.folder = folder
        self.texts = {}
        self.version = 0
        self.published = {}
        self.is_told_to_refresh = False
        environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
        # ASan holds on to freed memory for a while, which would look like growth.
        environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen(["timeout", "600", CLEFC, "lsp"], env=environment, **pipes)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def send_bytes(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method, parameters, **more):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more}).encode())

    def receive(self):
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        if message.get("method") == "workspace/inlayHint/refresh":
            self.is_told_to_refresh = True
            self.send_bytes(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": None}).encode())
        return message

    def response(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def request(self, method, parameters):
        self.notify(method, parameters, id=1)
        return self.response()

    def diagnostics(self, name):
        """Waits for those of the latest edit, which must be to this file."""
        while self.published.get(self.uri(name), {}).get("version") != self.version:
            self.receive()
        return self.published[self.uri(name)]["diagnostics"]

    def edit(self, name, text):
        self.version += 1
        document = {"uri": self.uri(name), "version": self.version}
        if name in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": {**document, "languageId": "clef", "text": text}})
        self.texts[name] = text

    def ask(self, method, name, part):
        parameters = {"textDocument": {"uri": self.uri(name)}, "position": position_of(self.texts[name], part)}
        return self.request(f"textDocument/{method}", parameters)["result"]

    def hints(self, name):
        parameters = {"textDocument": {"uri": self.uri(name)}, "range": EVERYWHERE}
        return self.request("textDocument/inlayHint", parameters)["result"]

    def refreshed_hints(self, name):
        while not self.is_told_to_refresh:
            self.receive()
        self.is_told_to_refresh = False
        return self.hints(name)

    def resident_kilobytes(self):
        (server,) = Path(f"/proc/{self.server.pid}/task/{self.server.pid}/children").read_text().split()
        status = Path(f"/proc/{server}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0])


@contextmanager
def session(files=None, can_refresh=False):
    with scratch() as top:
        folder = top / "a földer"
        folder.mkdir()
        for name, text in (files or {}).items():
            (folder / name).write_text(text)
        client = Client(folder)
        try:
            capabilities = {"workspace": {"inlayHint": {"refreshSupport": can_refresh}}}
            client.request("initialize", {"capabilities": capabilities})
            client.notify("initialized", {})
            yield client
            client.request("shutdown", None)
            client.notify("exit", None)
            assert client.server.wait(10) == 0
        finally:
            client.server.stdin.close()
            client.server.wait(10)
