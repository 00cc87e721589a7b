"""How a verdict was reached: what decided it, and every call as it was sent."""

from dataclasses import replace

from bot.core.reply import Block, Button, File, Reply, bold, compose, hint, line
from bot.jobs.job import Job
from bot.judge.actions import SaveAudit
from bot.judge.checks.finding import BEST_FIRST
from bot.judge.prompts import CLARITIES, MARKS
from bot.judge.repeats import Repeats
from bot.judge.verdict import Call, Purpose, Verdict
from bot.judge.wording.verdict import LIGHTS, lights
from bot.models.chat.audit import audit
from bot.models.chat.choice import own_words

_PURPOSES: dict[Purpose, str] = {
    "correct": "¿es correcta?",
    "clear": "¿es clara?",
    "sentence": "la frase",
    "all": "el veredicto",
}


def _percentages(names: tuple[str, ...], shares: tuple[float, ...]) -> str:
    return " · ".join(f"{name} {100 * x:.0f} %" for name, x in zip(names, shares, strict=True))


def _decision(verdict: Verdict) -> list[Block]:
    finding, facts = verdict.finding, {}
    if finding and verdict.is_by_code:
        facts["Ha decidido"] = f"la comprobación «{finding.check}», sin la IA"
    elif verdict.chances:
        facts["Ha decidido"] = "la IA, contrastada con el parecido entre respuesta y solución"
        icons = tuple(LIGHTS[light][0] for light in BEST_FIRST)
        facts["Probabilidad final"] = _percentages(icons, verdict.chances)
    elif verdict.correct:
        facts["Ha decidido"] = "la IA"
    if verdict.chances and not any(call.purpose == "clear" for call in verdict.calls):
        facts["Clara"] = "lo ha decidido la comprobación de la redacción, sin la IA"
    if finding:
        certainty = "" if finding.is_sure else " (solo un indicio)"
        facts[f"Comprobación «{finding.check}»"] = (
            f"{LIGHTS[finding.light][0]} {finding.sentence}{certainty}"
        )
    return [line(bold(f"{name}: "), value) for name, value in facts.items()]


def _call(number: int, call: Call, earlier: Call | None) -> list[Block]:
    notes = {}
    if call.completion.prompt.wants_probabilities and not call.objection:
        options = own_words(MARKS if call.purpose == "correct" else CLARITIES)
        notes["Probabilidades"] = (
            _percentages(options, call.shares) if call.shares else "el servidor no las da"
        )
    if call.objection:
        notes["Descartada"] = call.objection
    return [
        line(),
        line(bold(f"Llamada {number}: {_PURPOSES[call.purpose]}")),
        *audit(call.completion, earlier.completion if earlier else None),
        *(line(bold(f"{name}: "), value) for name, value in notes.items()),
    ]


def blocks(verdict: Verdict, earlier: Call | None = None) -> list[Block]:
    """`earlier` is the call shown just above, whose opening need not be shown again."""
    if not verdict.reading:
        return [line(verdict.error or "Aún no hay veredicto.")]
    calls = zip(verdict.calls, (earlier, *verdict.calls), strict=False)
    return [
        *lights(verdict, verdict.reading),
        *_decision(verdict),
        *(block for number, pair in enumerate(calls, 1) for block in _call(number, *pair)),
    ]


def render(job: Job[Verdict | Repeats], *, as_file: bool) -> Reply:
    work = job.work
    shown = [hint("🔍 Auditoría")]
    if isinstance(work, Verdict):
        shown += blocks(work)
    else:
        earlier = None
        for number, verdict in enumerate(work.verdicts, 1):
            shown += [line(), line(bold(f"Repetición {number}")), *blocks(verdict, earlier)]
            earlier = verdict.calls[-1] if verdict.calls else earlier
    reply = compose(*shown)
    save = Button("💾 Guardar como archivo", SaveAudit(job.id))
    if as_file:
        file = File("auditoria.txt", reply.text.encode(), action=save.action)
        return compose("💾 La auditoría completa:", file=file)
    return replace(reply, buttons=((save,),))
