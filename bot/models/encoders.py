"""The embedded models: meaning, relevance and entailment. Every call blocks: use a thread."""

import logging
import os
import re
import shutil
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from bot.core.errors import EncoderError
from bot.models import install
from bot.models.install import EMBEDDER, ENTAILER, RANKER, SOURCES, Source
from bot.spanish.text import one_line, shorten

log = logging.getLogger("pinsapa.modelos")

Vector = NDArray[np.float32]
CORES = min(os.cpu_count() or 1, 4)

# Native libraries tell it only in their text. A thread that cannot start lacks room for its stack.
_NO_MEMORY = re.compile(r"(?i)memory|bad.alloc|to allocate|pthread_create|WinError (?:8|1455)\b")


class Entailment(NamedTuple):
    entails: float
    neutral: float
    contradicts: float


class _WordTable:
    """Rows are read as needed: Spanish uses few, and a mapped file would count as memory."""

    def __init__(self, path: Path) -> None:
        self._start, self._row_bytes = install.word_layout(path)
        self._file, self._seeking = path.open("rb", buffering=0), Lock()
        self._row = lru_cache(maxsize=25_000)(self._read)
        weakref.finalize(self, self._file.close)

    def _read(self, token: int) -> bytes:
        with self._seeking:
            self._file.seek(self._start + token * self._row_bytes)
            return self._file.read(self._row_bytes)

    def __getitem__(self, tokens: Sequence[int]) -> Vector:
        rows = np.frombuffer(b"".join(map(self._row, tokens)), np.float16)
        return rows.reshape(len(tokens), -1).astype(np.float32)


class _Encoder:
    def __init__(self, folder: Path, tokenizer: CompiledTokenizer, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Both would keep memory for every length of text ever seen.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        # Idle threads must sleep: LM Studio needs the same cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(folder / install.GRAPH, options)
        self._words = _WordTable(folder / install.WORDS)
        self.tokenizer = tokenizer
        self.outputs = len(self._session.get_outputs())

    def word_vectors(self, text: str) -> Vector:
        ids = self.tokenizer.encode(text, add_special_tokens=False, padding=None).ids or [0]
        vectors = self._words[ids]
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def __call__(self, text: str | tuple[str, str], max_tokens: int, output: int = 0) -> Vector:
        limit = Truncation(max_tokens)
        ids = self.tokenizer.encode(
            text, encode_special_tokens=True, padding=None, truncation=limit
        ).ids
        inputs = {
            "words": self._words[ids][np.newaxis],
            "positions": np.arange(len(ids), dtype=np.int64),
        }
        return np.ravel(self._session.run(None, inputs)[output])


def _unit(vector: Vector) -> Vector:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)


def _lacks_memory(error: Exception) -> bool:
    return bool(_NO_MEMORY.search(f"{type(error).__name__} {error}"))


def _likely_cause(error: Exception, folder: Path) -> str:
    if _lacks_memory(error):
        return "no hay memoria suficiente. Cierra otros programas"
    detail = shorten(one_line(f"{type(error).__name__}: {error}"), 200)
    return (
        f"puede que falte memoria o permiso para leer {folder}, o que un antivirus bloquee esa "
        f"carpeta («{detail}»)"
    )


class Encoders:
    """A call to a model that is not loaded raises `EncoderError`."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self._loaded: dict[Source, _Encoder] = {}
        self.embed = lru_cache(maxsize=2048)(self._embed)  # A class repeats its question and words.
        self._loading = Lock()
        self._pool = ThreadPoolExecutor(CORES, thread_name_prefix="ranker")

    @property
    def missing(self) -> list[Source]:
        return [source for source in SOURCES if source not in self._loaded]

    def prepare(self) -> None:
        """Load the models, downloading those that are absent or damaged."""
        self.load()
        for source in self.missing:
            if source.folder(self.cache).exists():
                continue
            try:
                install.install(source, self.cache)
            except Exception as error:  # The hub, the network and the disk fail in many ways.
                log.error(
                    "no se pudo instalar %s (%s). Comprueba la conexión con huggingface.co y el "
                    "espacio libre, o copia la carpeta %s de otro ordenador",
                    source.repository,
                    type(error).__name__,
                    self.cache,
                )
                break
            self._load(source)

    def load(self) -> None:
        """Load whatever is installed. A corrupt folder is removed, to be downloaded again."""
        with self._loading:
            entailer = self._pool.submit(self._load, ENTAILER)
            self._load(EMBEDDER)
            self._load(RANKER)
            entailer.result()

    def _load(self, source: Source) -> None:
        folder = source.folder(self.cache)
        if source in self._loaded or not folder.exists():
            return
        # These two share a vocabulary, and a tokenizer takes 280 MB.
        twin = self._loaded.get(EMBEDDER) if source is RANKER else None
        try:
            path = folder / install.TOKENIZER
            tokenizer = twin.tokenizer if twin else Tokenizer.from_file(path).compile()
            self._loaded[source] = _Encoder(folder, tokenizer, CORES if source is ENTAILER else 1)
            if source is ENTAILER and self._loaded[source].outputs == 1:
                install.add_gist(folder)  # If it fails, entailment works all the same.
                self._loaded[source] = _Encoder(folder, tokenizer, CORES)
        except Exception as error:  # onnxruntime's errors have no common base.
            if not _lacks_memory(error) and install.is_corrupt(folder):
                log.warning("la copia de %s está dañada; se descargará otra vez", source.repository)
                shutil.rmtree(folder, ignore_errors=True)
            else:
                log.error(
                    "no se pudo cargar %s: %s. Conservo la copia y lo intentaré más tarde",
                    source.repository,
                    _likely_cause(error, folder),
                )

    def _encoder(self, source: Source) -> _Encoder:
        if source not in self._loaded:
            raise EncoderError(f"falta el modelo {source.repository}")
        return self._loaded[source]

    def _embed(self, text: str) -> Vector:
        """A unit vector: the dot product of two is the similarity of their texts."""
        return _unit(self._encoder(EMBEDDER)(text, 128))

    def gist(self, text: str) -> Vector:
        """A unit vector that keeps more of a sentence's grammar, at ten times the cost."""
        if (entailer := self._encoder(ENTAILER)).outputs == 1:
            raise EncoderError(f"la copia de {ENTAILER.repository} no está al día")
        return _unit(entailer(text, 96, output=1))

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the question, from about -10 to 10."""
        rank = self._encoder(RANKER)
        return list(self._pool.map(lambda text: float(rank((question, text), 128)[0]), passages))

    def nearest_word(self, keywords: Sequence[str], texts: Sequence[str]) -> Vector:
        """For each text and keyword, the closest of the text's words. Rough, but instant."""
        embedder = self._encoder(EMBEDDER)
        wanted = np.stack([embedder.word_vectors(keyword).mean(axis=0) for keyword in keywords])
        return np.stack([(embedder.word_vectors(text) @ wanted.T).max(axis=0) for text in texts])

    def entailment(self, premise: str, hypothesis: str) -> Entailment:
        return Entailment(*map(float, self._encoder(ENTAILER)((premise, hypothesis), 384)))
