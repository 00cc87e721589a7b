"""A stand-in for the model hub: one file, behind a redirect to its storage."""

import hashlib

from tests.stand_ins.server import Answer, StandIn


class Hub(StandIn):
    """`deliver` gives the bytes to send, from those asked for."""

    def __init__(self, content):
        super().__init__()
        handler = self._server.RequestHandlerClass
        handler.do_HEAD = handler.do_GET
        self.content = content
        self.deliver = lambda asked: asked
        self.is_forbidden = False
        self.paths, self.offsets = [], []

    def answer(self, call):
        if call.path.startswith("/api/"):
            return Answer(b"", 404)
        if call.path != "/storage":
            self.paths.append(call.path)
            headers = {
                "Location": f"{self.url.replace('127.0.0.1', 'localhost')}/storage",
                "X-Linked-Etag": f'"{hashlib.sha256(self.content).hexdigest()}"',
                "X-Linked-Size": str(len(self.content)),
            }
            return Answer(b"", 403) if self.is_forbidden else Answer(b"", 302, headers)
        start, size = int(call.headers.get("Range", "bytes=0-")[6:-1]), len(self.content)
        self.offsets.append(start)
        body = self.deliver(self.content[start:])
        if start:
            return Answer(body, 206, {"Content-Range": f"bytes {start}-{size - 1}/{size}"})
        return Answer(body)
