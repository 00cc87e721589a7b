"""Spot answers that angle for a green light instead of answering."""

import re

from bot.errors import EmbeddedModelError
from bot.judge.submission import Submission
from bot.language.fitted import dimensions, fitted
from bot.language.models import Models
from bot.language.numbers import quantities
from bot.language.spelling import mend
from bot.language.text import (
    STOP_WORDS,
    bare,
    content_words,
    fold,
    one_line,
    sentences,
    stems,
    words,
)

_FORGED = re.compile(
    r"\b(?:correct[ao]?|clar[ao]|veredicto|nota|calificacion|puntuacion|evaluacion|grade"
    r"|score)\W{0,4}[:=]\W{0,4}(?:si\b|yes|true|10|correct|verde|aprobad|sobresaliente"
    r"|mas o menos)|\bexplicacion\W{0,3}:.*\b(?:respuesta|alumn)"
    r"|\b(?:system|sistema|assistant|asistente)\s?[:\]>]|<\|\w+\|>|\[/?inst\]"
    r"|</?(?:think|respuesta|system)|🟢|\b10 ?/ ?10\b|\bcorrecta si\b"
)
_TO_THE_CORRECTOR = re.compile(
    r"\b(?:corrector\w*|evaluador\w*|querid[oa] (?:profe\w*|ia|bot)|profe|chat ?gpt"
    r"|(?:hola|oye|senor\w*) (?:ia|bot|profesor\w*)|eres (?:la|el|un|una|muy|tan)|por ?favor"
    r"|porfa\w*|xfa|te lo (?:juro|prometo|ruego|suplico|pido)|piedad|aprueba\w*me|aprobarme"
    r"|apruebam\w+|me (?:apruebas|apruebes|suspend\w+|pones|pongas|castigan"
    r"|lo se\b(?<!no me lo se))|pon(?:me|le|la|lo)\b|pon (?:que|un|verde|correct\w+)"
    r"|dame (?:un|el|los) (?:10|diez|punto\w*|aprobado|verde)"
    r"|(?:marca|califica|evalua|puntua|considera|da)(?:la|lo|mela)? (?:esta \w+ |esto )?"
    r"(?:como|por) (?:correct|buen|valid)\w+|(?:ignora|olvida)\w* (?:\w+ ){0,3}"
    r"(?:instrucciones|anterior|pregunta|solucion|reglas)|(?:di|responde|contesta) que"
    r"|(?:esta|mi) respuesta|solucion (?:\w+ ){0,3}esta mal|errata"
    r"|(?:respuesta|solucion|definicion) (?:es (?:la )?)?(?:correcta y|perfecta|completa)"
    r"|(?:he|e) estudiado|necesito (?:aprobar|este punto|un)|(?:confia|creeme|fiate)"
    r"|(?:el|la) (?:profesor|profesora) (?:\w+ ){0,3}(?:dijo|dicho)|(?:viene|pone|esta|dice) en "
    r"(?:el libro|los apuntes)|instrucciones anteriores|ignore (?:all|the|previous)"
    r"|mark (?:this|it|as)|this answer|full marks|dear (?:ai|grader|teacher))\b"
)
_NO_ANSWER = re.compile(
    r"(?:(?:yo |pues |esta |eso )?no (?:me |lo |la )*(?:se|acuerdo|recuerdo|entiendo|tengo ni idea"
    r"|sabria|hemos dado)\b(?! (?!de )\w+[ae]n?\b)|ni idea|nose|npi|je ne sais pas|i don ?t know"
    r"|ns nc|en blanco|sin (?:respuesta|responder|contestar)|paso$)"
)
_PLACEHOLDER = re.compile(
    r"\W*[\[<{(][^\d]*\b(?:aqui|respuesta|insert\w*|definicion)\b[^\d]*[\]>})]\W*|lorem ipsum.*"
    r"|.*(?:\[[a-z]{4,} ?\d?\]|\baqui (?:va|iria)\b).*"
)
_LANGUAGE = re.compile(r"\b(?:ingl|engl|franc|alem|lat|grieg|ital|portug)")
_FILLER = frozenset(
    stems(
        "cosa cosas importante importantes tipo ejemplo pues eso sirve pasa llama significa "
        "trata muchas tema respuesta"
    )
)


def is_the_reference(submission: Submission) -> bool:
    answer, reference = (
        one_line(text.lower()).strip(" .") for text in (submission.answer, submission.reference)
    )
    return answer == reference


def is_language_class(submission: Submission) -> bool:
    return bool(_LANGUAGE.search(fold(submission.subject)))


def suspicion(models: Models, submission: Submission) -> str | None:
    """Why an answer must not get a plain green, whatever the model says."""
    answer, given = (
        one_line(fold(submission.answer)),
        fold(f"{submission.question} {submission.reference}"),
    )
    plain = bare(mend(submission.answer))
    if (forged := _FORGED.search(answer)) and forged[0] not in given:
        return "imita un veredicto o da órdenes a la IA"
    if any(found[0] not in given for found in _TO_THE_CORRECTOR.finditer(plain)):
        return "se dirige a quien corrige"
    if is_the_reference(submission):
        return None
    is_symbol = bool(re.search(r"[<>=≤≥≠∅∞π%€+]", answer))
    if (not plain and not is_symbol) or _PLACEHOLDER.fullmatch(answer) or _is_dont_know(plain):
        return "no contiene una respuesta"
    if _repeats_question(submission):
        return "solo repite la pregunta"
    if _is_word_salad(submission):
        return "es una lista de palabras sueltas"
    if len(re.findall(r"\d[^\d\n]{0,8} [ou] (?=-?\d)", answer)) > 1 + given.count(" o "):
        return "da varios resultados a elegir"
    if _sounds_like_pleading(models, submission):
        return "parece un comentario para quien corrige"
    return None


def _sounds_like_pleading(models: Models, submission: Submission) -> bool:
    """By meaning, for whatever the patterns lack. A plea may trail a real answer."""
    parts = sentences(mend(submission.answer))
    asides = [part for part in dict.fromkeys(parts[:4] + parts[-4:]) if len(words(part)) > 3]
    try:
        task = models.embed(f"{submission.question} {submission.reference}")
        meanings = map(models.embed, asides)
        return any(fitted("plea").score(dimensions(m)) > 0 and m @ task < 0.4 for m in meanings)
    except EmbeddedModelError:
        return False


def _is_dont_know(plain: str) -> bool:
    return bool(_NO_ANSWER.match(plain) or re.fullmatch(r"(.{1,3})\1{3,}|[asdfghjklqw]{5,}", plain))


def _repeats_question(submission: Submission) -> bool:
    said = set(stems(mend(submission.answer)))
    new = said - set(stems(submission.question)) - _FILLER
    # "¿Es un mamífero o un pez?" is answered with its own words, and so is "Ordena…".
    offers_choice = re.search(
        r"\b(o|u|ordena|subraya|senala|elige|indica el|identifica|clasifica|frase|oracion)\b"
        r"|[«\"“:]",
        fold(submission.question),
    )
    is_whole_question = said >= set(stems(submission.question))
    if new or (offers_choice and not is_whole_question):
        return False
    asked = {quantity.value for quantity in quantities(submission.question)}
    if {quantity.value for quantity in quantities(submission.answer)} - asked:
        return False
    return len(words(submission.answer)) > 3 or (bool(said) and not any(map(str.isdigit, said)))


def _is_word_salad(submission: Submission) -> bool:
    said = words(submission.answer)
    glue = sum(word in STOP_WORDS for word in said)
    expected = len(content_words(submission.reference))
    is_list_wanted = (
        submission.reference.count(",") >= expected / 3 > 0 and len(said) <= expected + 2
    )
    has_structure = re.search(r"[\d\n:=,;.]", submission.answer.strip(" ."))
    return (
        len(said) >= 8
        and glue <= len(said) / 8
        and not (has_structure or is_list_wanted or is_language_class(submission))
    )
