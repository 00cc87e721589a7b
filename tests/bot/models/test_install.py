"""Only a model that is shown to be corrupt is deleted. These models are tiny."""

import json
import shutil

import huggingface_hub
import numpy as np
import onnx.parser
import onnxruntime
import pytest
from safetensors.numpy import save_file

from bot.models import graphs, install
from bot.models.encoders import Encoders
from bot.models.install import CHECKSUMS, ENTAILER, GRAPH, SOURCES, TOKENIZER, WORDS

NORMS = "\n".join(f"n{n + 1} = LayerNormalization(n{n}, gain)" for n in range(25))
TINY_GRAPH = f"""<ir_version: 9, opset_import: ["": 17]>
tiny (float[1, n, 4] words, int64[n] positions) => (float[1, n, 4] n25)
<float[4] gain = {{1, 1, 1, 1}}, float[4] slope = {{1, 2, 3, 4}}>
{{ n0 = Mul(words, slope) {NORMS} }}
"""
TINY_TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "model": {"type": "Unigram", "unk_id": 0, "vocab": [["<unk>", 0.0], ["a", -1.0]]},
}


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """The repositories fetched since all three were installed in `tmp_path`."""
    fetched = []

    def download(repository, name, revision, local_dir):
        local_dir.mkdir(exist_ok=True)
        if not (path := local_dir / name).exists():
            if name == TOKENIZER:
                path.write_text(json.dumps(TINY_TOKENIZER))
            else:
                save_file({"word_embeddings": np.ones((200, 4), np.float32)}, path)
                fetched.append(repository)
        return path

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    for source in SOURCES:
        monkeypatch.setattr(graphs, source.name, lambda _: onnx.parser.parse_model(TINY_GRAPH))
        install.install(source, tmp_path)
    fetched.clear()
    return fetched


@pytest.fixture(params=["with checksums", "from an earlier release"])
def folder(request, downloads, tmp_path):
    if request.param != "with checksums":
        (ENTAILER.folder(tmp_path) / CHECKSUMS).unlink()
    return ENTAILER.folder(tmp_path)


def prepared(cache):
    (encoders := Encoders(cache)).prepare()
    return encoders


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_warm_start_checks_and_fetches_nothing(folder, downloads, monkeypatch):
    monkeypatch.delattr(install, "_checksums")
    assert not prepared(folder.parent).missing
    assert not downloads


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (MemoryError(), "no hay memoria"),
        (RuntimeError("Exception during loading: std::bad_alloc"), "no hay memoria"),
        (OSError(12, "Cannot allocate memory"), "no hay memoria"),
        (PermissionError(13, "Permission denied"), "permiso"),
        (ValueError("Protobuf parsing failed"), "Protobuf parsing failed"),
    ],
)
def test_a_good_model_that_fails_to_load_stays_and_loads_later(
    folder, downloads, caplog, error, cause
):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(onnxruntime, "InferenceSession", raising(error))
        encoders = prepared(folder.parent)
    assert encoders.missing == list(SOURCES)
    assert caplog.text.count(cause) == len(SOURCES)
    encoders.prepare()
    assert not encoders.missing
    assert not downloads


@pytest.mark.parametrize("error", [MemoryError(), PermissionError(), OSError(5, "I/O error")])
def test_a_check_that_cannot_finish_proves_nothing(folder, monkeypatch, error):
    monkeypatch.setattr(install.hashlib, "file_digest", raising(error))
    assert not install.is_corrupt(folder)


def test_the_real_models_pass_the_check_for_earlier_releases(encoders):
    assert not any(install._is_malformed(source.folder(encoders.cache)) for source in SOURCES)


def test_damaged_checksums_do_not_condemn_good_files(folder):
    (folder / CHECKSUMS).write_bytes(b"\0\0")
    assert not install.is_corrupt(folder)


@pytest.mark.parametrize("name", [GRAPH, WORDS, TOKENIZER])
@pytest.mark.parametrize("damage", ["cut", "emptied", "zeroed", "lost"])
def test_a_corrupt_model_is_fetched_again(folder, downloads, name, damage):
    whole = (folder / name).read_bytes()
    (folder / name).unlink()
    left = {"cut": whole[: len(whole) // 2], "emptied": b"", "zeroed": bytes(len(whole))}
    if damage in left:
        (folder / name).write_bytes(left[damage])
    assert not prepared(folder.parent).missing
    assert downloads == [ENTAILER.repository]


def test_checksums_catch_damage_that_leaves_a_file_well_formed(downloads, tmp_path):
    (ENTAILER.folder(tmp_path) / TOKENIZER).write_text("{}")
    assert not prepared(tmp_path).missing
    assert downloads == [ENTAILER.repository]


def test_a_download_that_arrived_damaged_is_not_kept(downloads, tmp_path):
    shutil.rmtree(ENTAILER.folder(tmp_path))
    (staging := tmp_path / "entailer.partial").mkdir()
    (staging / "model.safetensors").write_bytes(b"<html>Blocked</html>")
    assert prepared(tmp_path).missing == [ENTAILER]
    assert not prepared(tmp_path).missing


def test_an_earlier_releases_entailer_gains_its_gist_with_no_download(tmp_path, downloads, caplog):
    for _ in range(2):
        (encoders := Encoders(tmp_path)).prepare()
        assert np.linalg.norm(encoders.gist("a")) == pytest.approx(1)
    assert (downloads, caplog.text) == ([], "")
    assert not install.is_corrupt(ENTAILER.folder(tmp_path))
