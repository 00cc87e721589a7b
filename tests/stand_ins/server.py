"""A small HTTP server on loopback, for the stand-ins to share."""

import json
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Call:
    path: str
    query: dict
    headers: Message
    body: bytes


@dataclass
class Answer:
    body: object  # Bytes, something to send as JSON, or a generator of text to stream.
    status: int = 200
    headers: dict | None = None


class HangUp(Exception):
    """Close the connection with no answer, or with half of one."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class StandIn:
    """Subclasses write `answer`. While `is_down`, every connection is dropped."""

    def __init__(self):
        self.is_down = False
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self):
                with suppress(HangUp, ConnectionError):
                    super().handle()

            def do_GET(self):
                url = urlsplit(self.path)
                body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
                if stand_in.is_down or len(body) < length:
                    raise HangUp
                call = Call(unquote(url.path), dict(parse_qsl(url.query, True)), self.headers, body)
                answer = stand_in.answer(call)
                self._send(answer if isinstance(answer, Answer) else Answer(answer))

            do_POST = do_GET

            def _send(self, answer):
                self.send_response(answer.status)
                for name, value in (answer.headers or {}).items():
                    self.send_header(name, value)
                if hasattr(answer.body, "send"):
                    return self._stream(answer.body)
                body = (
                    answer.body
                    if isinstance(answer.body, bytes)
                    else json.dumps(answer.body).encode()
                )
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                return self.wfile.write(body)

            def _stream(self, texts):
                self.send_header("Content-Type", "text/event-stream")
                self.send_header("Transfer-Encoding", "chunked")
                self.end_headers()
                with closing(texts):
                    for data in map(str.encode, texts):
                        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
                self.wfile.write(b"0\r\n\r\n")

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def answer(self, call):
        raise NotImplementedError

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_down = True
        self._server.shutdown()
        self._server.server_close()
