"""Read a submission's fields however a teacher typed them."""

import re

from bot.judge.submission import REQUIRED, Submission
from bot.language.text import fold, tidy

_LABELS = {
    "reference": r"soluci[oó]n(?: modelo| correcta)?|(?:respuesta|resp\.?) (?:modelo|correcta"
    r"|esperada|de referencia)|modelo|referencia|sol",
    "subject": r"asignatura|materia|[aá]rea|asig",
    "question": r"pregunta|enunciado|cuesti[oó]n|ejercicio|preg",
    "answer": r"(?:respuesta|contestaci[oó]n)(?: del?(?: la)? (?:alumn[oa]|estudiante)| alumn[oa])?"
    r"|alumn[oa]|resp|rta",
    "year": r"curso|nivel",
}
_INITIALS = {"a": "subject", "p": "question", "r": "answer", "s": "reference"}
_LABEL = re.compile(
    r"(?<![^\s|;,.?])(?:[-•*_]+ ?|\d[.)] )?(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
    + r"|(?P<initial>[aprs]))(?:\.?[*_]* ?:[*_]*|(?<=asig|preg|resp)\. )",
    re.IGNORECASE,
)
# Everyday nouns are labels only where a field could begin.
_EVERYDAY = re.compile(
    r"\W*(?:modelo|referencia|sol|materia|[aá]rea|alumn.|ejercicio|nivel|cuesti.n)\W*", re.I
)
_SUBJECT = re.compile(
    r"(?:mate|lengua|literatura|historia|geograf|geolog|biolog|bio\b|fisica|quimica|fyq|byg|geh"
    r"|ingles|frances|aleman|latin|griego|music|tecno|informatica|plastica|dibujo|filo|etica"
    r"|valores|religion|econom|educacion|ciencias|sociales|naturales|cultura|arte|catalan|gallego"
    r"|euskera|valenciano)"
)


def _labels(text: str) -> list[tuple[str, re.Match[str]]]:
    """The first label of each field. A repeat is part of somebody's text."""
    found: dict[str, re.Match[str]] = {}
    matches = list(_LABEL.finditer(text))
    initials = {match["initial"].lower() for match in matches if match["initial"]}
    for match in matches:
        before = text[: match.start()].rstrip(" ")
        opens_field = not before or before[-1] in "\n|;"
        if not opens_field and (_EVERYDAY.fullmatch(match[0]) and not match["initial"]):
            continue
        # "una solución: agua y sal" is prose.
        if not opens_field and re.search(r"(?i)\b(?:una?|la|el|esta|su|mi|de|en)$", before):
            continue
        if (
            match["initial"]
            and not {"p", "r"} <= initials
            and not (opens_field and match["initial"] in "PRpr")
        ):
            continue
        name = _INITIALS[match["initial"].lower()] if match["initial"] else match.lastgroup
        found.setdefault(str(name), match)
    return list(found.items())


def _split_on_bars(text: str, parts: int) -> list[str]:
    """Bars that hug their content, as in |x|, are mathematics if other bars stand apart."""
    masked = re.sub(
        r"(?<![\w)|])\|(?=\S)[^|\n]{0,20}[^|\s]\|(?!\w)|\(\w+ ?\| ?\w+\)",
        lambda m: "_" * len(m[0]),
        text,
    )
    cuts = [bar.start() for bar in re.finditer(r"\|", masked)][: parts - 1]
    return [
        text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)
    ]


def _split_at_question(text: str) -> list[str]:
    marked = re.fullmatch(r"(?s)([^¿\n]{0,45}?)[\s:,.–-]*(¿.*?\?(?:\s*¿[^?]*\?)*)(.*)", text)
    if marked and (not marked[1] or _is_subject(marked[1])):
        return list(marked.groups())
    headed = re.fullmatch(r"(?s)([^:,.\n]{2,40})(?:[:,.]| [-–]) (.*?(?:\?|$))(.*)", text)
    if headed and _is_subject(headed[1]):
        return list(headed.groups())
    if asked := re.fullmatch(r"(?s)(\S+ )(.*\?)(.*)", text):
        return (
            list(asked.groups())
            if _SUBJECT.match(fold(text))
            else ["", asked[1] + asked[2], asked[3]]
        )
    return [text] if _is_subject(text) else ["", text]


def _is_subject(text: str) -> bool:
    plain = fold(text).strip()
    if re.match(
        r"(que|cual|como|quien|donde|cuando|cuant|por que|defin|explic|calcul|nombra)", plain
    ):
        return False
    return "?" not in plain and len(plain.split()) <= (7 if _SUBJECT.search(plain) else 3)


def _split(text: str, wanted: list[str]) -> list[str]:
    """By the first kind of separator that the text seems to use."""
    first_line = text.partition("\n")[0]
    if len(_split_on_bars(first_line, 2)) > 1 or re.match(r"[^\n]*\n\s*\| ", text):
        return _split_on_bars(text, len(wanted))
    if first_line.count(";") >= 2 or (";" in first_line and _is_subject(text.partition(";")[0])):
        return text.split(";", len(wanted) - 1)
    if "\n" in text and not ("¿" in first_line[1:] and _split_at_question(first_line)[0]):
        return re.split(r"\s*\n\s*", text, maxsplit=len(wanted) - 1)
    dashed = re.split(r" (?:/|//|-|–|—) ", text, maxsplit=2)
    if len(dashed) == 3 and _is_subject(dashed[0]):
        return dashed
    if text.count(",") == 2 and "?" not in text and _SUBJECT.match(fold(text)):
        return re.split(r",(?!\d)", text)
    parts = _split_at_question(text)
    return parts if wanted[0] == "subject" else parts[1:] or [text]


def _unlabelled(text: str, wanted: list[str]) -> dict[str, str]:
    """Share text among the wanted fields, in order. Later separators belong to the last."""
    if len(wanted) < 2:
        return dict.fromkeys(wanted, text)
    parts = _split(text, wanted)
    if wanted[0] == "subject" and parts[0].strip() and len(parts) < len(wanted):
        if not _is_subject(parts[0]):
            return _unlabelled(text, wanted[1:])
        if len(parts) == 2 and (
            rest := re.fullmatch(r"(?s)(.*?\?)\s+([^¿]+)|([^\n]+)\n(.+)", parts[1].strip())
        ):
            parts[1:] = filter(None, rest.groups())
    parts[len(wanted) - 1 :] = [" ".join(part.strip() for part in parts[len(wanted) - 1 :])]
    return dict(zip(wanted, parts, strict=False))


def _labelled(text: str) -> tuple[str, dict[str, str]]:
    """The text before the first label, and the labelled fields."""
    labels = _labels(text)
    edges = [match.start() for _, match in labels] + [len(text)]
    found = {
        name: _trimmed(text[match.end() : end]) if end < len(text) else text[match.end() :].strip()
        for (name, match), end in zip(labels, edges[1:], strict=True)
    }
    is_table_row = text.startswith("| ")
    head = _trimmed(text[: edges[0]]) if labels or is_table_row else text
    return head.removeprefix("| ").strip(), found


def read_field(text: str, name: str) -> Submission:
    """Read a message that is one field, perhaps followed by labelled ones."""
    head, found = _labelled(text)
    if head and name in found:  # "x + 1 = 3. Solución: x = 2" is all one model answer.
        return Submission(**{name: text})
    return Submission(**{name: head} | found)


def read_form(text: str, known: Submission = Submission()) -> Submission:
    """Read what follows /juzga. Fields that are `known` are not looked for."""
    text = re.sub(r"(?i)^\s*/juzga(?:@\w+)?:?", "", tidy(text)).replace("｜", "|").strip()
    head, found = _labelled(text)
    labelled = set(found)
    wanted = [name for name in REQUIRED if name not in found and not getattr(known, name)]
    if head and wanted:
        found = _unlabelled(head, wanted) | found
    # "Asignatura: Lengua" may be followed by bare fields.
    for name, following in (("subject", ["question", "answer"]), ("question", ["answer"])):
        rest = [field for field in following if field in wanted and not found.get(field)]
        if rest and name in labelled and re.search(r"\n| \| ", found[name].strip()):
            found |= _unlabelled(found[name].strip(), [name, *rest])
    values = {name: value.strip() for name, value in found.items()}
    values["subject"] = values.get("subject", "").rstrip(" :,")
    return Submission(**values).filled_from(known)


def _trimmed(field: str) -> str:
    """Without the separator that led to the next label."""
    field = re.sub(r"(?:\s*[;,]|\s[/–-])$", "", field.strip())
    is_separator = field.endswith("|") and not re.search(r"(?<!\w)\|[^|\s][^|]*(?<=\S)\|$", field)
    return field[:-1] if is_separator else field
