import shutil

import huggingface_hub
import pytest

from bot.models import install
from bot.models.encoders import Encoders
from bot.spanish.spelling import is_slip, mend

TEXT = (
    "Al-Juarismi fue un matemático persa del siglo IX cuyo tratado de álgebra presenta la primera "
    "solución sistemática de ecuaciones lineales y cuadráticas."
)


def test_our_graphs_score_as_the_transformers_library_does(encoders):
    cubic = encoders.entailment(TEXT, "Al-Juarismi resolvió ecuaciones cúbicas.")
    assert cubic == pytest.approx((0.0588, 0.0651, 0.8760), abs=0.005)
    assert encoders.entailment(TEXT * 5, "Escribió sobre geometría.").neutral == pytest.approx(
        0.9962, abs=0.002
    )
    assert encoders.relevance("quién fue Al-Juarismi", [TEXT]) == pytest.approx([10.97], abs=0.3)
    assert encoders.relevance("qué comen los linces", [TEXT]) == pytest.approx([-4.04], abs=0.3)
    assert encoders.embed(TEXT) @ encoders.embed("quién fue Al-Juarismi") == pytest.approx(
        0.50, abs=0.03
    )


def test_with_no_hub_a_copied_model_loads_and_a_damaged_one_is_cleared(
    encoders, tmp_path, monkeypatch, caplog
):
    def unreachable(*_, **__):
        raise OSError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    shutil.copytree(install.RANKER.folder(encoders.cache), install.RANKER.folder(tmp_path))
    (damaged := install.EMBEDDER.folder(tmp_path)).mkdir()
    (damaged / install.GRAPH).write_bytes(b"half a file")
    copied = Encoders(tmp_path)
    copied.prepare()
    assert copied.missing == [install.EMBEDDER, install.ENTAILER]
    assert not damaged.exists()
    assert "copia la carpeta" in caplog.text


def test_spelling_is_mended_but_rare_words_are_respected():
    assert (
        mend("donde murio magayanes xq la vitamina K")
        == "donde murió magallanes porque la vitamina K"
    )
    assert is_slip("algorismo", "algoritmo")
    assert not is_slip("nefronas", "neuronas")
