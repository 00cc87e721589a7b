"""What a teacher reads in a verdict."""

from collections import Counter

from bot.core.reply import Block, Button, Reply, bold, compose, italic, line, quote, verbatim
from bot.jobs import wording as jobs
from bot.jobs.job import Job
from bot.judge import actions
from bot.judge.checks.finding import Light
from bot.judge.repeats import REPEATS, Repeats
from bot.judge.submission import Submission
from bot.judge.verdict import Aspect, Reading, Verdict
from bot.spanish.phrasing import decimal
from bot.spanish.text import one_line, shorten

LIGHTS: dict[Light | None, tuple[str, str]] = {
    "si": ("🟢", "Sí"),
    "parcial": ("🟠", "Más o menos"),
    "no": ("🔴", "No"),
    None: ("⚪", "Sin veredicto"),
}
ASPECTS: dict[Aspect, str] = {"correct": "Correcta", "clear": "Clara"}
ADVISORY = "Orientativo: decides tú"
ONLY_THE_AI = "Esto solo lo ha mirado la IA: sin solución no puedo comprobarlo."


def heading(submission: Submission) -> Block:
    return line("⚖️ ", bold(submission.subject), f" · {shorten(one_line(submission.question), 200)}")


def _warning(doubt: str) -> Block:
    return line("⚠️ ", bold("Revísala"), f": {doubt}.")


def lights(verdict: Verdict, reading: Reading) -> list[Block]:
    blocks, judge = [], "la comprobación" if verdict.is_by_code else "la IA"
    for aspect, name in ASPECTS.items():
        icon, word = LIGHTS[getattr(reading, aspect)]
        if chosen := getattr(verdict.overruled, aspect):
            own_icon, own_word = LIGHTS[chosen]
            note = f" (tu decisión; {judge} dijo {icon} {word})"
            blocks.append(line(f"{own_icon} {name}: ", bold(own_word), note))
        else:
            blocks.append(line(f"{icon} {name}: ", bold(word)))
    if verdict.doubt:
        blocks.append(_warning(verdict.doubt))
    return blocks


def _said(verdict: Verdict, reading: Reading) -> list[Block]:
    blocks = [line(f"💬 {reading.explanation}")] if reading.explanation else []
    unread = {"all", *(aspect for aspect in ASPECTS if not getattr(reading, aspect))}
    replies = [call.completion for call in verdict.calls if call.purpose in unread]
    if replies and not (reading.correct and reading.clear):
        whole = "\n".join(filter(None, (replies[-1].reasoning, replies[-1].text)))
        blocks += [
            line("La IA no ha seguido el formato. Esto es todo lo que ha dicho:"),
            verbatim(whole),
        ]
    return blocks


def render(job: Job[Verdict]) -> Reply:
    verdict = job.work
    top = (heading(verdict.submission), quote(shorten(verdict.submission.answer, 700)))
    reading = verdict.reading
    if verdict.seconds is None and (reason := jobs.why_stopped(job, verdict.error)):
        so_far = [*lights(verdict, reading), *_said(verdict, reading)] if reading else []
        return compose(*top, *so_far, reason, jobs.retry(job))
    if verdict.place:
        return compose(*top, jobs.waiting(verdict.place), jobs.cancel(job))
    if not reading:
        return compose(*top, "⏳ Corrigiendo…", jobs.cancel(job), manner="provisional")
    is_unchecked = not (verdict.submission.reference or verdict.is_by_code)
    if verdict.seconds is None:
        known = [block for block in lights(verdict, reading) if LIGHTS[None][0] not in block.text]
        return compose(
            *top, *known, f"💬 Preparo {'la explicación' if reading.clear else 'el resto'}…"
        )
    return compose(
        *top,
        *lights(verdict, reading),
        *_said(verdict, reading),
        line(italic(ONLY_THE_AI)) if is_unchecked else None,
        f"⏱ {decimal(max(verdict.seconds, 0.1))} s · {ADVISORY}",
        [_audit_button(job), Button("🔁 Repetir", actions.Repeat(job.id))],
        [
            Button("➕ Otra respuesta", actions.JudgeAnother(job.id), field="answer"),
            Button("👥 Toda la clase", actions.JudgeClass(job.id), field="roster"),
        ],
        Button("📝 Añadir solución", actions.AddSolution(job.id), field="reference")
        if is_unchecked
        else None,
        *(_overruling(job, aspect) for aspect in ASPECTS),
    )


def _audit_button(job: Job[Verdict | Repeats]) -> Button:
    return Button("🔍 Ver auditoría", actions.ShowAudit(job.id), purpose="audit")


def _overruling(job: Job[Verdict], aspect: Aspect) -> list[Button]:
    verdict = job.work
    current = getattr(verdict.overruled, aspect) or getattr(verdict.reading, aspect)
    return [
        Button(f"✏️ {ASPECTS[aspect]}: {word}", actions.Overrule(job.id, aspect, light))
        for light, (_, word) in LIGHTS.items()
        if light and light != current
    ]


def _standing(repeats: Repeats) -> list[Block]:
    """What no repetition changes."""
    decided = [
        (name, getattr(repeats.overruled, aspect), "tu decisión")
        for aspect, name in ASPECTS.items()
    ]
    if not repeats.overruled.correct:
        decided.append((ASPECTS["correct"], repeats.by_code, "lo decidió una comprobación"))
    return [
        line(f"{LIGHTS[light][0]} {name}: ", bold(LIGHTS[light][1]), f" ({who}; se mantiene)")
        for name, light, who in decided
        if light
    ]


def render_repeats(job: Job[Repeats]) -> Reply:
    repeats = job.work
    readings = [verdict.reading or Reading() for verdict in repeats.verdicts]
    blocks = [heading(repeats.submission), quote(shorten(repeats.submission.answer, 300))]
    blocks += [*_standing(repeats), line(f"Preguntando a la IA de {REPEATS} maneras:")]
    for aspect, name in ASPECTS.items() if readings else ():
        said: list[Light | None] = [getattr(reading, aspect) for reading in readings]
        usual, times = Counter(said).most_common(1)[0]
        icons = "".join(LIGHTS[light][0] for light in said)
        blocks.append(
            line(f"{icons} {name}: ", bold(LIGHTS[usual][1]), f", {times} de {len(said)}")
        )
    doubt = next((verdict.doubt for verdict in repeats.verdicts if verdict.doubt), None)
    if len({reading.correct for reading in readings}) > 1:
        doubt = "el veredicto cambia según cómo se pregunte"
    if repeats.by_code:
        agrees = not readings or any(reading.correct == repeats.by_code for reading in readings)
        doubt = None if agrees else "la IA no coincide con la comprobación"
    if doubt and not repeats.overruled.correct:
        blocks.append(_warning(doubt))
    if reason := jobs.why_stopped(job, repeats.error):
        return compose(*blocks, reason, jobs.retry(job))
    if len(readings) < REPEATS:
        status = f"🔁 Corrigiendo… {len(readings) + 1} de {REPEATS}"
        return compose(*blocks, status, jobs.cancel(job))
    return compose(
        *blocks,
        "Coincidir no es acertar: la IA puede equivocarse siempre igual.",
        _audit_button(job),
    )
