"""What a teacher reads in a verdict and in its audit."""

from collections import Counter
from dataclasses import replace

from bot.judge.service import REPEATS, Repeats
from bot.judge.submission import Submission
from bot.judge.verdict import Light, Reading, Verdict
from bot.language.text import one_line, shorten
from bot.reply import Block, Button, File, Reply, bold, compose, hint, italic, line, quote, verbatim
from bot.requests import Request
from bot.wording import common
from bot.wording.common import button

LIGHTS: dict[Light | None, tuple[str, str]] = {
    "si": ("🟢", "Sí"),
    "parcial": ("🟠", "Más o menos"),
    "no": ("🔴", "No"),
    None: ("⚪", "Sin veredicto"),
}
ASPECTS = {"correct": "Correcta", "clear": "Clara"}
ADVISORY = "Orientativo: decides tú"
ONLY_THE_AI = "Esto solo lo ha mirado la IA: sin solución no puedo comprobarlo."


def heading(submission: Submission) -> Block:
    return line("⚖️ ", bold(submission.subject), f" · {shorten(one_line(submission.question), 200)}")


def _warning(doubt: str) -> Block:
    return line("⚠️ ", bold("Revísala"), f": {doubt}.")


def _lights(verdict: Verdict, reading: Reading) -> list[Block]:
    blocks = []
    for aspect, name in ASPECTS.items():
        icon, word = LIGHTS[getattr(reading, aspect)]
        if chosen := getattr(verdict.overruled, aspect):
            own_icon, own_word = LIGHTS[chosen]
            blocks.append(
                line(
                    f"{own_icon} {name}: ",
                    bold(own_word),
                    f" (tu decisión; la IA dijo {icon} {word})",
                )
            )
        else:
            blocks.append(line(f"{icon} {name}: ", bold(word)))
    if verdict.doubt:
        blocks.append(_warning(verdict.doubt))
    return blocks


def render(request: Request, verdict: Verdict) -> Reply:
    top = (heading(verdict.submission), quote(shorten(verdict.submission.answer, 700)))
    reading, completion = verdict.reading, verdict.completion
    if not completion and (reason := common.why_stopped(request, verdict.error)):
        return compose(*top, reason, common.retry(request))
    if not reading:
        status = common.waiting(verdict.place) if verdict.place else "⏳ Corrigiendo…"
        return compose(*top, status, common.cancel(request))
    alone = None if verdict.submission.reference else line(italic(ONLY_THE_AI))
    if not completion:
        return compose(*top, *_lights(verdict, reading), "💬 …", alone)

    if reading.correct and reading.clear:
        said = [line(f"💬 {reading.explanation}")] if reading.explanation else []
    else:
        whole = "\n".join(filter(None, (completion.reasoning, completion.text)))
        said = [
            line("La IA no ha seguido el formato. Esto es todo lo que ha dicho:"),
            verbatim(whole),
        ]
    return compose(
        *top,
        *_lights(verdict, reading),
        *said,
        alone,
        f"⏱ {common.decimal(completion.seconds)} s · {ADVISORY}",
        [button("🔍 Ver auditoría", "audit", request), button("🔁 Repetir", "repeat", request)],
        [
            button("➕ Otra respuesta", "another", request),
            button("👥 Toda la clase", "class", request),
        ],
        button("📝 Añadir solución", "solve", request) if alone else None,
        *(_overruling(request, verdict, aspect) for aspect in ASPECTS),
    )


def _overruling(request: Request, verdict: Verdict, aspect: str) -> list[Button]:
    current = getattr(verdict.overruled, aspect) or getattr(verdict.reading, aspect)
    return [
        button(f"✏️ {ASPECTS[aspect]}: {word}", "set", request, aspect, light)
        for light, (_, word) in LIGHTS.items()
        if light and light != current
    ]


def audit_blocks(verdict: Verdict) -> list[Block]:
    if not (verdict.completion and verdict.reading):
        return [line(verdict.error or "Aún no hay veredicto.")]
    return [*_lights(verdict, verdict.reading), *common.audit(verdict.completion)]


def audit(request: Request, work: Verdict | Repeats, *, as_file: bool) -> Reply:
    blocks = [hint("🔍 Auditoría")]
    if isinstance(work, Verdict):
        blocks += audit_blocks(work)
    else:
        for number, verdict in enumerate(work.verdicts, 1):
            blocks += [line(), line(bold(f"Repetición {number}")), *audit_blocks(verdict)]
    reply = compose(*blocks)
    if as_file:
        return compose("💾 La auditoría completa.", file=File("auditoria.txt", reply.text.encode()))
    return replace(reply, buttons=((button("💾 Guardar como archivo", "save", request),),))


def render_repeats(request: Request, repeats: Repeats) -> Reply:
    readings = [verdict.reading or Reading() for verdict in repeats.verdicts]
    blocks = [heading(repeats.submission), quote(shorten(repeats.submission.answer, 300))]
    for aspect, name in ASPECTS.items() if readings else ():
        lights: list[Light | None] = [getattr(reading, aspect) for reading in readings]
        usual, times = Counter(lights).most_common(1)[0]
        icons = "".join(LIGHTS[light][0] for light in lights)
        blocks.append(
            line(f"{icons} {name}: ", bold(LIGHTS[usual][1]), f", {times} de {len(lights)}")
        )
    if doubt := next((verdict.doubt for verdict in repeats.verdicts if verdict.doubt), None):
        blocks.append(_warning(doubt))
    if reason := common.why_stopped(request, repeats.error):
        return compose(*blocks, reason, common.retry(request))
    if len(readings) < REPEATS:
        status = f"🔁 Corrigiendo de nuevo: {len(readings) + 1} de {REPEATS}…"
        return compose(*blocks, status, common.cancel(request))
    return compose(
        *blocks,
        "Coincidir no es acertar: la IA puede equivocarse siempre igual.",
        button("🔍 Ver auditoría", "audit", request),
    )
