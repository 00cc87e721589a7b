"""Download each embedded model once and keep it, converted, in the user's cache."""

import hashlib
import json
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from tokenize import TokenError

import numpy as np
from filelock import FileLock

log = logging.getLogger("pinsapa.modelos")

GRAPH, WORDS, TOKENIZER = "graph.onnx", "words.npy", "tokenizer.json"
CHECKSUMS = "checksums.json"
FORMAT = 1  # Raise it when graphs.py changes what it writes.

_parsing = Lock()  # numpy parses a header with `ast`, which fails in two threads on Python 3.11.


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # Also the function in graphs.py that builds it.
    repository: str
    revision: str

    def folder(self, cache: Path) -> Path:
        return cache / f"{self.name}-{self.revision[:8]}-{FORMAT}"


EMBEDDER = Source(
    "embedder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
RANKER = Source(
    "ranker",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
)
ENTAILER = Source(
    "entailer",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
)
SOURCES = (EMBEDDER, RANKER, ENTAILER)


def install(source: Source, cache: Path) -> None:
    """Create the model's folder. It appears whole or not at all, so a cut start is harmless."""
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "install.lock"):
        if source.folder(cache).exists():
            return
        # Imported here because only a first start needs them, and they are slow to load.
        from huggingface_hub import hf_hub_download
        from safetensors import SafetensorError
        from safetensors.numpy import load_file

        from bot.models import graphs

        log.info("descargando %s (unos 500 MB, solo esta vez)", source.repository)
        staging = cache / f"{source.name}.partial"
        tokenizer, checkpoint = (
            hf_hub_download(source.repository, name, revision=source.revision, local_dir=staging)
            for name in (TOKENIZER, "model.safetensors")
        )
        try:
            weights = load_file(checkpoint)
        except SafetensorError:  # Or the hub's client would hand over the same bytes for ever.
            Path(checkpoint).unlink()
            raise
        converted = staging / "converted"
        converted.mkdir(exist_ok=True)
        words = next(table for name, table in weights.items() if "word_embeddings" in name)
        np.save(converted / WORDS, words.astype(np.float16))
        (converted / GRAPH).write_bytes(getattr(graphs, source.name)(weights).SerializeToString())
        shutil.copy(tokenizer, converted / TOKENIZER)
        (converted / CHECKSUMS).write_text(json.dumps(_checksums(converted)))
        converted.rename(source.folder(cache))
        shutil.rmtree(staging, ignore_errors=True)


def word_layout(path: Path) -> tuple[int, int]:
    """Where the table's rows start, and the bytes of each."""
    with _parsing:
        table = np.load(path, mmap_mode="r")
    return table.offset, table.strides[0]


def add_gist(folder: Path) -> None:
    """Bring an entailer that an earlier release installed up to date, with no new download."""
    import onnx

    from bot.models import graphs

    with FileLock(folder.with_name("install.lock")):
        if len((model := onnx.load(folder / GRAPH)).graph.output) == 1:
            draft = folder / f"{GRAPH}.partial"
            draft.write_bytes(graphs.with_gist(model).SerializeToString())
            draft.replace(folder / GRAPH)
            (folder / CHECKSUMS).write_text(json.dumps(_checksums(folder)))


def is_corrupt(folder: Path) -> bool:
    """Whether its files prove it. This reads them whole, so ask only once loading has failed."""
    try:
        found = _checksums(folder)
        with suppress(FileNotFoundError, ValueError):  # Earlier releases recorded none.
            return bool(found != json.loads((folder / CHECKSUMS).read_bytes()))
        return _is_malformed(folder)
    except FileNotFoundError:
        return True
    except Exception:  # What stops the check, such as memory or permissions, proves nothing.
        return False


def _checksums(folder: Path) -> dict[str, str]:
    def checksum(name: str) -> str:
        with (folder / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return {name: checksum(name) for name in (GRAPH, WORDS, TOKENIZER)}


def _is_malformed(folder: Path) -> bool:
    from onnx import checker  # Slow to load.

    try:
        word_layout(folder / WORDS)
        json.loads((folder / TOKENIZER).read_text("utf-8"))
        checker.check_model(folder / GRAPH)
    except (ValueError, EOFError, TokenError):
        return True
    except checker.ValidationError as error:  # It also faults what onnxruntime accepts in ours.
        return "Unable to parse" in str(error) or not (folder / GRAPH).stat().st_size
    return False
