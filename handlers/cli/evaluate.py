"""`pinsapa evalua`: how the loaded model marks answers whose marks are known."""

from collections import Counter
from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from bot.core.errors import PinsapaError
from bot.judge.batch import Batch, Entry, judge_batch
from bot.judge.evaluation import BUNDLED, Marked, read_marked
from bot.judge.service import Judge
from bot.judge.verdict import Verdict
from bot.judge.wording.verdict import LIGHTS
from bot.spanish.phrasing import decimal

REJUDGED = 15


async def _judged(judge: Judge, marked: Sequence[Marked]) -> list[Verdict]:
    batch = Batch(tuple(Entry("", case.submission) for case in marked))
    with tqdm(
        total=len(marked), desc="Corrigiendo", unit=" respuestas", disable=None, leave=False
    ) as bar:
        async with aclosing(judge_batch(judge, batch, owner=0)) as steps:
            async for batch in steps:
                if batch.waiting_for:
                    raise PinsapaError(batch.waiting_for)
                bar.update(len(batch.verdicts) - bar.n)
    return batch.verdicts


async def _rejudged(judge: Judge, verdicts: Sequence[Verdict]) -> list[bool]:
    """For some of the model's verdicts, whether they hold when it is asked in another way."""
    asked = [verdict for verdict in verdicts if verdict.calls]
    sample = asked[:: max(len(asked) // REJUDGED, 1)][:REJUDGED]
    return [
        verdict.correct is not None
        and verdict.correct == (await judge.reworded(verdict.submission, 0, layout=1)).correct
        for verdict in tqdm(sample, "Repitiendo", unit=" respuestas", disable=None, leave=False)
    ]


def _share(hits: Sequence[bool]) -> str:
    part, whole = sum(hits), len(hits)
    return f"{part} de {whole} ({100 * part / whole:.0f} %)" if whole else "no hay casos"


async def evaluate(judge: Judge, path: Path | None) -> bool:
    try:
        marked = read_marked((path or BUNDLED).read_bytes())
    except OSError as error:
        raise PinsapaError(f"No puedo abrir {path}: no existe o no tengo permiso.") from error
    started = monotonic()
    verdicts = await _judged(judge, marked)
    seconds = (monotonic() - started) / len(marked)
    again = await _rejudged(judge, verdicts)

    pairs = list(zip((case.expected for case in marked), verdicts, strict=True))
    table = Counter((expected, verdict.correct) for expected, verdict in pairs)
    unflagged = [expected == v.correct for expected, v in pairs if not v.needs_review]
    not_right = [verdict for expected, verdict in pairs if expected != "si"]
    models = {
        f"{call.completion.model} ({call.completion.server})" for v in verdicts for call in v.calls
    }
    figures = {
        "Decididas por una comprobación, sin la IA": [v.is_by_code for v in verdicts],
        "Coincide con la nota esperada": [expected == v.correct for expected, v in pairs],
        "Sin «Revísala»": [not verdict.needs_review for verdict in verdicts],
        "De esas, coincide": unflagged,
        "Falsos verdes (dadas por buenas sin serlo)": [v.correct == "si" for v in not_right],
        "Falsos verdes sin «Revísala»": [v.correct == "si" and not v.doubt for v in not_right],
        "Consistencia (mismo veredicto al repetir)": again,
    }
    print(f"Modelo: {', '.join(sorted(models)) or 'ninguno ha intervenido'}")
    print(f"Casos: {path or 'los que trae Pinsapa, escritos y etiquetados por un modelo de IA'}")
    for name, hits in figures.items():
        print(f"{name}: {_share(hits)}")
    print(f"Segundos por respuesta: {decimal(seconds)}\n")
    print(f"{'Esperado ↓  Modelo →':22}" + "".join(f"{word:>15}" for _, word in LIGHTS.values()))
    for expected in filter(None, LIGHTS):
        print(
            f"{LIGHTS[expected][1]:22}" + "".join(f"{table[expected, said]:15}" for said in LIGHTS)
        )
    return not any(verdict.error for verdict in verdicts)
