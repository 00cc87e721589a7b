"""What a pupil reads when they search."""

from bot.language.text import shorten
from bot.reply import Block, Button, Reply, Span, bold, compose, italic, line, quote, status
from bot.requests import Request
from bot.search.answer import Answer
from bot.search.quote import joined
from bot.search.request import WikiName
from bot.search.wiki import LICENCES
from bot.wording import common
from bot.wording.common import button

ASK_TOPIC = compose("¿Qué busco? Escribe el tema o la pregunta.", common.LEAVE_DIALOG)
ASK_TOPIC_IN_GROUP = compose(
    "¿Qué busco? Escríbelo todo en un mensaje, así: /busca qué es un volcán"
)
CLOSED = compose("Ahora mismo no puedo buscar. Avisa a tu profesor o profesora.")
OFFER_GONE = compose(
    "Ya no recuerdo ese mensaje, o es de otra persona. Escribe «busca» y tu duda.", manner="notice"
)
TOO_FAST = compose("Vas muy deprisa 🙂 Espera un par de minutos y vuelve a preguntar.")
_WIKIS: dict[WikiName, str] = {"wikipedia": "📚 Wikipedia", "vikidia": "🧒 Vikidia"}


def too_long(limit: int) -> Reply:
    return compose(
        f"Es demasiado largo para buscarlo: el máximo son {limit} caracteres. Resúmelo en "
        "una pregunta."
    )


def offer(text: str, key: str) -> Reply:
    return compose(
        "¿Quieres que busque esto en Wikipedia y Vikidia?",
        quote(text),
        Button("🔎 Buscar esto", f"offer:{key}"),
    )


def paused(until: float) -> Reply:
    return compose(f"⏸ El profesorado ha pausado las búsquedas hasta las {common.clock(until)}.")


def choose_source(current: WikiName) -> Reply:
    return compose(
        line("Ahora busco primero en ", bold(current.capitalize()), "."),
        "Vikidia es más fácil de leer; Wikipedia tiene muchos más temas. ¿Cuál prefieres?",
        [Button(label, f"source:{name}") for name, label in _WIKIS.items()],
    )


def source_chosen(wiki: WikiName) -> Reply:
    return compose(f"Hecho: a partir de ahora busco primero en {wiki.capitalize()}.")


def other_wiki(answer: Answer) -> WikiName:
    return "vikidia" if answer.wiki == "wikipedia" else "wikipedia"


def render(request: Request, answer: Answer) -> Reply:
    respelt = line(italic(f"✏️ He buscado «{answer.respelt}».")) if answer.respelt else None
    options = [
        button(shorten(f"📖 {title}", 60), "pick", request, position)
        for position, title in enumerate(answer.options)
    ]
    match answer.outcome:
        case "quoted":
            return compose(respelt, *_quoted(request, answer))
        case "ambiguous":
            return compose(
                respelt, f"«{answer.question}» puede ser varias cosas. ¿Cuál buscas?", *options
            )
        case "unavailable":
            down = " y ".join(name.capitalize() for name in answer.down)
            verb = "no responden" if len(answer.down) > 1 else "no responde"
            return compose(
                f"📡 {down} {verb} ahora mismo. Prueba otra vez en un momento.",
                common.retry(request),
            )
        case "not_found":
            return compose(respelt, *_not_found(request, answer), *options)
        case "searching" if request.stopped:
            return compose(common.STOPPED[request.stopped], common.retry(request))
        case "searching":
            return compose("🔎 Buscando…", common.cancel(request), manner="provisional")


def _not_found(request: Request, answer: Answer) -> list[str | Button]:
    if answer.shown:
        return [f"No he encontrado nada más sobre eso en «{answer.title}»."]
    if answer.is_follow_up:
        return [
            f"No he encontrado eso en el artículo «{answer.title}».",
            button("🔎 Hacer una búsqueda nueva", "go", request),
        ]
    hint = "Lo más parecido es este artículo:" if answer.options else "Prueba con otras palabras."
    return [f"No he encontrado una respuesta a «{answer.question}». {hint}"]


def _quoted(request: Request, answer: Answer) -> list[str | Block | Button | list[Button] | None]:
    best, version = answer.passages[0], LICENCES[answer.wiki]
    spans = [
        span for gap, p in joined(answer.passages) for span in (gap, Span(p.text, passage=p.index))
    ]
    source = line(
        Span("Leer el artículo", url=best.url),
        " · Extracto con licencia ",
        Span(
            f"CC BY-SA {version}",
            url=f"https://creativecommons.org/licenses/by-sa/{version}/deed.es",
        ),
    )
    down = [
        line(
            italic(
                f"{name.capitalize()} no responde ahora mismo, así que he usado "
                f"{answer.wiki.capitalize()}."
            )
        )
        for name in answer.down
    ]
    if answer.lacking:
        down.append(line(italic(f"En {answer.lacking.capitalize()} no lo he encontrado.")))
    other = [] if answer.lacking else [button(_WIKIS[other_wiki(answer)], "wiki", request)]
    heading = line("📖 ", bold(answer.title or ""), f" · {answer.wiki.capitalize()}")
    if request.group:  # A group has only 20 messages a minute.
        explain = Button("🤖 Explícamelo en privado", f"open_{request.id}", opens_private_chat=True)
        return [*down, heading, quote(*spans), source, explain]
    return [
        *down,
        heading,
        quote(*spans),
        *_explanation(request, answer),
        source,
        _explanation_button(request, answer),
        [*other, button("➕ Más", "more", request)],
        button("🔍 ¿Cómo lo sé?", "how", request),
    ]


def _is_writing(request: Request, answer: Answer) -> bool:
    return request.state == "running" and answer.explaining == "writing"


def _explanation(request: Request, answer: Answer) -> list[Block]:
    blocks = []
    if answer.explanation:
        sentences = [
            part for c in answer.explanation for part in (" ", Span(c.text, support=c.support))
        ]
        blocks = [
            line("🤖 ", bold("En fácil"), " (lo escribe una IA; si dudas, fíate de la cita):"),
            line(*sentences[1:]),
        ]
    elif _is_writing(request, answer):
        blocks = [
            status(common.waiting(answer.place) if answer.place else "🤖 Preparo una explicación…")
        ]
    elif answer.explaining == "deferred":
        blocks = [
            line(italic("La IA está muy ocupada. Si quieres una explicación, pulsa el botón."))
        ]
    elif answer.insists and answer.explaining == "failed":
        blocks = [line(italic("La IA no está disponible ahora mismo. Prueba más tarde."))]
    elif answer.insists and answer.explaining == "done":
        blocks = [line(italic("No he conseguido una explicación que pueda comprobar con la cita."))]
    return [*blocks, line()] if blocks else []


def _explanation_button(request: Request, answer: Answer) -> Button | None:
    if _is_writing(request, answer):
        return common.cancel(request) if answer.place else None
    is_owed = answer.explaining != "done" and not answer.explanation
    return button("🤖 Explícamelo", "explain", request) if is_owed else None


def evidence(answer: Answer, *, for_staff: bool) -> Reply:
    """Dropped sentences are unchecked text, so only staff see them."""
    passages = sorted(answer.passages, key=lambda passage: passage.index)
    numbers = {passage.index: number for number, passage in enumerate(passages, 1)}
    blocks = [
        line("🔍 ", bold("¿Cómo lo sé?")),
        line(
            f"Estos pasajes están copiados del artículo «{answer.title}» de "
            f"{answer.wiki.capitalize()}:"
        ),
    ]
    for passage in passages:
        section = Span(passage.section or "Introducción", url=passage.url)
        blocks += [
            line(bold(f"Pasaje {numbers[passage.index]}"), " · ", section),
            quote(passage.text),
        ]
    for claim in answer.explanation:
        cited = " y ".join(str(numbers[index]) for index in claim.support)
        noun = "los pasajes" if len(claim.support) > 1 else "el pasaje"
        blocks.append(line(f"✅ «{claim.text}» ", italic(f"Se apoya en {noun} {cited}.")))
    if not answer.explanation:
        blocks.append(line("En esta respuesta no hay ninguna frase de la IA: solo la cita."))
    if for_staff and answer.completion:
        blocks += [line(), line(bold("Auditoría (solo para el profesorado)"))]
        blocks += [
            line(f"🚫 «{c.text}» ", italic(f"Descartada: {c.objection}."))
            for c in answer.claims
            if c.objection
        ]
        blocks += common.audit(answer.completion)
    return compose(*blocks)
