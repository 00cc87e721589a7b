"""What a pupil reads when they search."""

from collections.abc import Mapping, Sequence

from bot.core.reply import Block, Button, Reply, Span, bold, compose, italic, line, quote, status
from bot.jobs import wording as jobs
from bot.jobs.job import Job
from bot.models.chat.audit import audit
from bot.search import actions
from bot.search.answer import Answer, Found
from bot.search.quote import with_gaps
from bot.sources.source import About
from bot.spanish.phrasing import joined
from bot.spanish.text import shorten

Sources = Mapping[str, About]

EXAMPLES = ("qué es un algoritmo", "quién fue Marie Curie", "cómo se forma el arcoíris")
EXAMPLE_BUTTONS = [Button(f"🔎 {text}", actions.TryExample(n)) for n, text in enumerate(EXAMPLES)]
ASK_TOPIC = compose("¿Qué busco? Escribe el tema o la pregunta.", jobs.LEAVE_DIALOG)
ASK_TOPIC_IN_GROUP = compose(
    "¿Qué busco? Escríbelo todo en un mensaje, así: /busca qué es un volcán"
)
CLOSED = compose("Ahora mismo no puedo buscar. Avisa a tu profesor o profesora.")
OFFER_GONE = compose(
    "Ya no recuerdo ese mensaje, o es de otra persona. Escribe «busca» y tu duda.", manner="notice"
)
ONLY_TEXT = compose(
    "Solo entiendo texto: no puedo leer fotos, audios, vídeos ni archivos. Escríbeme tu duda en un "
    "mensaje sin adjuntos, por ejemplo: «busca en internet qué es un volcán»."
)


def introduction(source_names: Sequence[str]) -> Reply:
    return compose(
        "Escribe «busca en internet» y tu duda. Te enseño lo que dice "
        f"{joined(source_names, 'o')} y te lo explico en fácil. Puedo equivocarme, así que mira "
        "siempre la cita.",
        *EXAMPLE_BUTTONS,
    )


def too_long(limit: int) -> Reply:
    return compose(
        f"Es demasiado largo para buscarlo: el máximo son {limit} caracteres. Resúmelo en "
        "una pregunta."
    )


def offer(text: str, key: str) -> Reply:
    accept = Button("🔎 Buscar esto", actions.AcceptOffer(key))
    return compose("¿Quieres que busque esto?", quote(text), accept)


def _label(about: About) -> str:
    return f"{about.icon} {about.name}"


def choose_source(sources: Sources, current: str) -> Reply:
    return compose(
        line("Ahora busco primero en ", bold(sources[current].name), "."),
        f"{'; '.join(f'{about.name} {about.strength}' for about in sources.values())}. "
        "¿Cuál prefieres?",
        [
            Button(_label(about), actions.PreferSource(key), is_current=key == current)
            for key, about in sources.items()
        ],
    )


def source_chosen(about: About) -> Reply:
    return compose(f"Hecho: a partir de ahora busco primero en {about.name}.")


def next_source(sources: Sources, current: str) -> About:
    order = list(sources)
    return sources[order[(order.index(current) + 1) % len(order)]]


def render(sources: Sources, job: Job[Answer]) -> Reply:
    if not (found := job.work.found):
        if job.stopped:
            return compose(jobs.STOPPED[job.stopped], jobs.retry(job))
        return compose("🔎 Buscando…", jobs.cancel(job), manner="provisional")
    respelt = line(italic(f"✏️ He buscado «{found.respelt}».")) if found.respelt else None
    options = [
        Button(shorten(f"📖 {title}", 60), actions.PickMeaning(job.id, at), purpose="option")
        for at, title in enumerate(found.options)
    ]
    match found.outcome:
        case "quoted":
            return compose(respelt, *_quoted(sources, job, found))
        case "ambiguous":
            question = f"«{job.work.query.question}» puede ser varias cosas. ¿Cuál buscas?"
            return compose(respelt, question, *options)
        case "unavailable":
            down = joined(sources[key].name for key in found.down)
            verb = "no responden" if found.down[1:] else "no responde"
            return compose(
                f"📡 {down} {verb} ahora mismo. Prueba otra vez en un momento.", jobs.retry(job)
            )
        case "not_found":
            return compose(respelt, *_not_found(job, found), *options)


def _not_found(job: Job[Answer], found: Found) -> list[str | Button]:
    query = job.work.query
    if query.shown:
        return [f"No he encontrado nada más sobre eso en «{query.within}»."]
    if query.is_follow_up:
        return [
            f"No he encontrado eso en el artículo «{query.within}».",
            Button("🔎 Hacer una búsqueda nueva", actions.SearchAfresh(job.id)),
        ]
    hint = "Lo más parecido es este artículo:" if found.options else "Prueba con otras palabras."
    return [f"No he encontrado una respuesta a «{query.question}». {hint}"]


def _quoted(
    sources: Sources, job: Job[Answer], found: Found
) -> list[str | Block | Button | list[Button] | None]:
    about = sources[found.source]
    spans = [
        span
        for gap, p in with_gaps(found.passages)
        for span in (gap, Span(p.text, passage=p.index))
    ]
    credit = line(
        Span("Leer el artículo", url=found.passages[0].url),
        " · Extracto con licencia ",
        Span(about.licence, url=about.licence_url),
    )
    notes = [
        f"{sources[key].name} no responde ahora mismo, así que he usado {about.name}."
        for key in found.down
    ]
    if found.lacking:
        notes.append(f"En {sources[found.lacking].name} no lo he encontrado.")
    heading = line("📖 ", bold(job.work.title), f" · {about.name}")
    top = [*(line(italic(note)) for note in notes), heading, quote(*spans)]
    if job.group:  # A group has only 20 messages a minute.
        explain = actions.ExplainInPrivate(job.id)
        return [*top, credit, Button("🤖 Explícamelo en privado", explain, opens_private_chat=True)]
    other = Button(_label(next_source(sources, about.id)), actions.TryOtherSource(job.id))
    more = Button("➕ Más", actions.ShowMore(job.id))
    return [
        *top,
        *_explanation(job),
        credit,
        _explanation_button(job),
        [more] if found.lacking else [other, more],
        Button("🔍 ¿Cómo lo sé?", actions.ShowEvidence(job.id), purpose="audit"),
    ]


def _is_writing(job: Job[Answer]) -> bool:
    return job.state == "running" and job.work.explanation.state == "writing"


def _explanation(job: Job[Answer]) -> list[Block]:
    explanation, blocks = job.work.explanation, []
    if explanation.kept:
        sentences = [
            part for c in explanation.kept for part in (" ", Span(c.text, support=c.support))
        ]
        blocks = [
            line("🤖 ", bold("En fácil"), " (lo escribe una IA; si dudas, fíate de la cita):"),
            line(*sentences[1:]),
        ]
    elif _is_writing(job):
        place = explanation.place
        blocks = [status(jobs.waiting(place) if place else "🤖 Preparo una explicación…")]
    elif explanation.state == "deferred":
        blocks = [
            line(italic("La IA está muy ocupada. Si quieres una explicación, pulsa el botón."))
        ]
    elif explanation.is_insisted and explanation.state == "failed":
        blocks = [line(italic("La IA no está disponible ahora mismo. Prueba más tarde."))]
    elif explanation.is_insisted and explanation.state == "done":
        blocks = [line(italic("No he conseguido una explicación que pueda comprobar con la cita."))]
    return [*blocks, line()] if blocks else []


def _explanation_button(job: Job[Answer]) -> Button | None:
    explanation = job.work.explanation
    if _is_writing(job):
        return jobs.cancel(job) if explanation.place else None
    is_owed = explanation.state != "done" and not explanation.kept
    return Button("🤖 Explícamelo", actions.Explain(job.id)) if is_owed else None


def evidence(answer: Answer, about: About, *, for_staff: bool) -> Reply:
    """Dropped sentences are unchecked text, so only staff see them."""
    explanation = answer.explanation
    passages = sorted(answer.passages, key=lambda passage: passage.index)
    numbers = {passage.index: number for number, passage in enumerate(passages, 1)}
    blocks = [
        line("🔍 ", bold("¿Cómo lo sé?")),
        line(f"Estos pasajes están copiados del artículo «{answer.title}» de {about.name}:"),
    ]
    for passage in passages:
        section = Span(passage.section or "Introducción", url=passage.url)
        blocks += [
            line(bold(f"Pasaje {numbers[passage.index]}"), " · ", section),
            quote(passage.text),
        ]
    for claim in explanation.kept:
        cited = " y ".join(str(numbers[index]) for index in claim.support)
        noun = "los pasajes" if len(claim.support) > 1 else "el pasaje"
        blocks.append(line(f"✅ «{claim.text}» ", italic(f"Se apoya en {noun} {cited}.")))
    if not explanation.kept:
        blocks.append(line("En esta respuesta no hay ninguna frase de la IA: solo la cita."))
    if for_staff and explanation.completion:
        blocks += [line(), line(bold("Auditoría (solo para el profesorado)"))]
        blocks += [
            line(f"🚫 «{c.text}» ", italic(f"Descartada: {c.objection}."))
            for c in explanation.claims
            if c.objection
        ]
        blocks += audit(explanation.completion)
    return compose(*blocks)
