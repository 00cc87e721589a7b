"""Download the built-in engine's default model, once."""

import errno
import hashlib
import io
import logging
import shutil
from pathlib import Path
from threading import Event
from typing import Any

from filelock import FileLock

from bot.core.errors import ChatModelAwayError
from bot.core.tasks import in_daemon_thread

log = logging.getLogger("pinsapa.modelos")

REPOSITORY, FILE, SIZE = "ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf", "1,9 GB"
SPARE_BYTES = 200_000_000  # The database shares the disk.


class _DamagedError(Exception):
    """What arrived is not what the hub published."""


class _Sink(io.FileIO):
    """Failing a write is the only way to stop the hub's client."""

    def __init__(self, path: Path, abandoned: Event) -> None:
        super().__init__(path, "a")
        self._abandoned = abandoned

    def write(self, data: Any, /) -> int:
        if self._abandoned.is_set():
            raise InterruptedError
        return super().write(data)


class Download:
    def __init__(self, cache: Path) -> None:
        self.file = cache / FILE
        self._partial = cache / f"{FILE}.partial"
        self._size = 0

    @property
    def percent(self) -> int:
        try:
            return 100 * self._partial.stat().st_size // self._size
        except (OSError, ZeroDivisionError):
            return 0

    async def run(self) -> None:
        """The file appears whole or not at all. A cut download goes on from where it was."""
        log.info(
            "descargando %s para el motor integrado (%s, solo esta vez). Si no lo quieres, "
            "escribe BUILT_IN_ENGINE=no en los ajustes y vuelve a arrancar",
            REPOSITORY,
            SIZE,
        )
        abandoned = Event()
        try:
            await in_daemon_thread(lambda: self._fetch(abandoned))
        except Exception as error:  # The hub, the network and the disk fail in many ways.
            raise ChatModelAwayError(
                f"No he podido descargar el modelo del motor integrado: {self._cause(error)}."
            ) from error
        finally:
            abandoned.set()

    def _cause(self, error: Exception) -> str:
        match error:
            case _DamagedError():
                return "ha llegado dañado"
            case OSError(errno=errno.ENOSPC):
                return f"no caben sus {SIZE} en el disco. Hay que liberar espacio"
            case PermissionError():
                return f"no tengo permiso para escribir en {self.file.parent}"
        return (
            f"falla la conexión con huggingface.co ({type(error).__name__}). Si el filtro del "
            f"centro la impide, hay que traer {FILE} de otro ordenador y escribir su ruta en "
            "CHAT_MODEL_FILE"
        )

    def _fetch(self, abandoned: Event) -> None:
        # Imported here because only a first start needs them, and they are slow to load.
        from huggingface_hub import get_hf_file_metadata, hf_hub_url
        from huggingface_hub.file_download import http_get

        url = hf_hub_url(REPOSITORY, FILE)
        published = get_hf_file_metadata(url)
        self._size = published.size or 0
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.file.with_suffix(".lock")):  # A terminal job may want it too.
            if self.file.exists():
                return
            with _Sink(self._partial, abandoned) as sink:
                if 0 < self._size < sink.tell():  # Left from an edition since replaced.
                    sink.truncate(sink.seek(0))
                needed = self._size - sink.tell() + SPARE_BYTES
                if shutil.disk_usage(self.file.parent).free < needed:
                    raise OSError(errno.ENOSPC, FILE)
                # hf_hub_download would start from nothing after every restart.
                http_get(
                    url,
                    sink,
                    resume_size=sink.tell(),
                    expected_size=published.size,
                    displayed_filename=FILE,
                )
            self._verify(published.etag or "")
            self._partial.replace(self.file)

    def _verify(self, etag: str) -> None:
        if len(etag) != 64:  # The hub's is a SHA-256; a mirror's may not be.
            return
        with self._partial.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest != etag:
            self._partial.unlink()
            raise _DamagedError
