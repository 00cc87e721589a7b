"""`pinsapa evalua`: how the loaded model marks answers whose marks are known."""

from collections import Counter
from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from bot.errors import PinsapaError
from bot.judge.batch import Batch, Entry, judge_batch
from bot.judge.evaluation import BUNDLED, Marked, read_marked
from bot.judge.service import Judge
from bot.judge.verdict import Light, Verdict
from bot.wording.common import decimal
from bot.wording.judge import LIGHTS

REJUDGED = 15


async def _judged(judge: Judge, marked: Sequence[Marked], label: str) -> list[Verdict]:
    batch = Batch(tuple(Entry("", case.submission) for case in marked))
    with tqdm(total=len(marked), desc=label, unit=" respuestas", disable=None, leave=False) as bar:
        async with aclosing(judge_batch(judge, batch, owner=0)) as steps:
            async for batch in steps:
                if batch.waiting_for:
                    raise PinsapaError(batch.waiting_for)
                bar.update(len(batch.verdicts) - bar.n)
    return batch.verdicts


def _light(verdict: Verdict) -> Light | None:
    return verdict.reading.correct if verdict.reading else None


def _share(part: int, whole: int) -> str:
    return f"{part} de {whole} ({100 * part / whole:.0f} %)" if whole else "no hay casos"


async def evaluate(judge: Judge, path: Path | None) -> bool:
    try:
        marked = read_marked((path or BUNDLED).read_bytes())
    except OSError as error:
        raise PinsapaError(f"No puedo abrir {path}: no existe o no tengo permiso.") from error
    started = monotonic()
    verdicts = await _judged(judge, marked, "Corrigiendo")
    seconds = (monotonic() - started) / len(marked)
    step = max(len(marked) // REJUDGED, 1)
    again = await _judged(judge, marked[::step][:REJUDGED], "Repitiendo")

    pairs = list(zip((case.expected for case in marked), verdicts, strict=True))
    table = Counter((expected, _light(verdict)) for expected, verdict in pairs)
    not_right = [verdict for expected, verdict in pairs if expected != "si"]
    false_greens = [verdict for verdict in not_right if _light(verdict) == "si"]
    steady = sum(
        _light(a) is not None and _light(a) == _light(b)
        for a, b in zip(verdicts[::step], again, strict=False)
    )
    models = {verdict.completion.model for verdict in verdicts if verdict.completion}

    print(f"Modelo: {', '.join(sorted(models)) or 'ninguno ha respondido'}")
    print(f"Casos: {path or 'los que trae Pinsapa, escritos y etiquetados por un modelo de IA'}")
    print(
        "Coincide con la nota esperada: "
        f"{_share(sum(table[light, light] for light in LIGHTS if light), len(marked))}"
    )
    print(
        f"Falsos verdes (dadas por buenas sin serlo): {_share(len(false_greens), len(not_right))}"
    )
    print(
        "Falsos verdes sin «Revísala»: "
        f"{_share(sum(not v.needs_review for v in false_greens), len(not_right))}"
    )
    print(f"Consistencia (mismo veredicto al repetir): {_share(steady, len(again))}")
    print(f"Segundos por respuesta: {decimal(seconds)}\n")
    print(f"{'Esperado ↓  Modelo →':22}" + "".join(f"{word:>15}" for _, word in LIGHTS.values()))
    for expected in filter(None, LIGHTS):
        print(
            f"{LIGHTS[expected][1]:22}" + "".join(f"{table[expected, said]:15}" for said in LIGHTS)
        )
    return bool(models)
