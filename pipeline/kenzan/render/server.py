"""A web server on loopback for a `Preview`. Each page waits on it for the next change, and then reloads."""

import mimetypes
import os
import sys
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from time import time_ns
from urllib.parse import unquote, urlsplit

from kenzan.diagnostics import show
from kenzan.read.manual import MANIFEST, Manual
from kenzan.render.environment import make_environment
from kenzan.render.preview import Preview
from kenzan.source import Diagnostic

HOST = "127.0.0.1"
WAIT = "/.kenzan/wait"


class Server(ThreadingHTTPServer):
    """`version` changes with each refresh. `changed` guards the preview, which is not safe for threads."""

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.preview = preview
        self.version = str(time_ns())
        self.changed = threading.Condition()
        self.stopped = threading.Event()
        self.overlay = make_environment(Manual(preview.manual.root)).get_template("site/live.html")

    def watch(self, report: Callable[[], None]) -> None:
        """Refresh after every change, until `stopped` is set."""
        from watchfiles import watch

        root, first = self.preview.manual.root, True
        # One refresh follows the watcher's start, for any edit that came before it.
        changes = watch(root, step=8, rust_timeout=200, yield_on_timeout=True, stop_event=self.stopped)
        for batch in changes:
            paths = [path for _, name in batch if _matters(path := Path(name), root)]
            if paths or first:
                with self.changed:
                    before = self.preview.stamps
                    self.preview.refresh(paths)
                    if paths or self.preview.stamps != before:
                        self.version = str(time_ns())
                        self.changed.notify_all()
                report()
                first = False

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A page that is left drops its connection.
            super().handle_error(request, client_address)  # type: ignore[arg-type]


def _matters(path: Path, root: Path) -> bool:
    """Not a cache, an editor's hidden file or a build's output."""
    inside = Path(os.path.relpath(path, root))
    hidden = any(part.startswith(".") and part != ".." for part in inside.parts)
    return not hidden and not any((root / parent / MANIFEST).exists() for parent in inside.parents)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        address, server = urlsplit(self.path), self.server
        # Another site can point its own name at this machine; its pages must not read ours.
        if self.headers.get("Host", "").partition(":")[0] not in {HOST, "localhost"}:
            return self._send(403, "text/plain", b"This preview answers only to localhost.")
        name = unquote(address.path).removeprefix("/") + "index.html" * address.path.endswith("/")
        content: Path | str | bytes | None
        with server.changed:
            if address.path == WAIT:
                server.changed.wait_for(lambda: server.version != address.query, timeout=25)
                content, faults = server.version, list[Diagnostic]()
            else:
                content, faults = server.preview.get(name)
            status = 404 if content is None else 200
            if name.endswith(".html") and isinstance(content, str | None):
                content = self._live(content, faults)
        data = content.read_bytes() if isinstance(content, Path) else content or b""
        kind = mimetypes.guess_type(name)[0] or "text/plain"
        return self._send(status, kind, data.encode() if isinstance(data, str) else data)

    def _live(self, page: str | None, faults: list[Diagnostic]) -> str:
        shown = [show(fault, self.server.preview.text_of(fault.file)) for fault in faults]
        errors = sum(fault.severity == "error" for fault in faults)
        overlay = self.server.overlay.render(shown=shown, errors=errors, wait=WAIT, version=self.server.version)
        head, end, tail = (page or '<!doctype html><body><p>No such page. <a href="/">Contents</a></body>').rpartition(
            "</body>"
        )
        return head + overlay + end + tail

    def _send(self, status: int, kind: str, data: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "max-age=3600" if kind.startswith("font/") else "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""
