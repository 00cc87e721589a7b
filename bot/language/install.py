"""Download each embedded model once and keep it, converted, in the user's cache."""

import logging
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock

log = logging.getLogger("pinsapa.modelos")

GRAPH, WORDS, TOKENIZER = "graph.onnx", "words.npy", "tokenizer.json"
FORMAT = 1  # Raise it when graphs.py changes what it writes.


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
        from safetensors.numpy import load_file

        from bot.language import graphs

        log.info("descargando %s (unos 500 MB, solo esta vez)", source.repository)
        staging = cache / f"{source.name}.partial"
        tokenizer, checkpoint = (
            hf_hub_download(source.repository, name, revision=source.revision, local_dir=staging)
            for name in (TOKENIZER, "model.safetensors")
        )
        weights = load_file(checkpoint)
        converted = staging / "converted"
        converted.mkdir(exist_ok=True)
        words = next(table for name, table in weights.items() if "word_embeddings" in name)
        np.save(converted / WORDS, words.astype(np.float16))
        (converted / GRAPH).write_bytes(getattr(graphs, source.name)(weights).SerializeToString())
        shutil.copy(tokenizer, converted / TOKENIZER)
        converted.rename(source.folder(cache))
        shutil.rmtree(staging, ignore_errors=True)
