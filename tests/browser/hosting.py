"""A plain static host, as `python -m http.server` is, with the site under a sub-path."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/some/where"


class Host(ThreadingHTTPServer):
    """A test may change `folder`, and set `tamper(handler)`, which answers a request itself if it returns True."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.tamper = folder, lambda _handler: False
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + PREFIX
        self.sent = []
        """The paths whose bodies it has sent."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.directory = str(self.server.folder)
        with suppress(ConnectionError):
            if self.server.tamper(self):
                return
            if self.path.startswith(f"{PREFIX}/"):
                self.path = self.path.removeprefix(PREFIX)
                super().do_GET()
            else:
                self.send_error(404)

    def copyfile(self, source, outputfile):
        self.server.sent.append(self.path)
        super().copyfile(source, outputfile)

    def log_message(self, *_arguments):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
