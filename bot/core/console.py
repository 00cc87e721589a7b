"""The admin's console: one line an event, with no secrets, floods or control characters."""

import logging
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue

from cachetools import TTLCache

_TOKEN = re.compile(r"(?<!\d)\d{3,}(?::|%3A)[\w-]{8,}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")


class _Lines(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        area = record.name.removeprefix("pinsapa.")
        mark = (
            "AVISO: "
            if record.levelno == logging.WARNING
            else "ERROR: "
            if record.levelno > logging.WARNING
            else ""
        )
        clock = time.strftime("%H:%M:%S", time.localtime(record.created))
        text = f"{clock} [{area}] {mark}{_CONTROL.sub(' ', record.getMessage())}"
        if record.exc_info and (error := record.exc_info[1]):
            # Where and which, but not the error's own text: it may quote what someone wrote.
            text += f"\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"
        return _TOKEN.sub("<token>", text.replace(self._token, "<token>") if self._token else text)


class _Handler(QueueHandler):
    """Never blocks, and says the same warning once a minute at most."""

    def __init__(self, queue: Queue[logging.LogRecord]) -> None:
        super().__init__(queue)
        self._said: TTLCache[str, bool] = TTLCache(maxsize=256, ttl=60)

    def enqueue(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            if (event := record.getMessage().partition(" ")[2]) in self._said:
                return
            self._said[event] = True
        with suppress(Full):
            self.queue.put_nowait(record)


@contextmanager
def console(token: str, level: int = logging.INFO) -> Iterator[None]:
    """A thread does the writing, because a click in a Windows console blocks its output."""
    queue: Queue[logging.LogRecord] = Queue(maxsize=10_000)
    handler = _Handler(queue)
    handler.setFormatter(_Lines(token))
    listener = QueueListener(queue, logging.StreamHandler(sys.stderr))
    logging.getLogger().addHandler(handler)
    logging.getLogger("pinsapa").setLevel(level)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    listener.start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        listener.stop()
