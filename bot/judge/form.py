"""Read a submission's fields however a teacher typed them."""

import re

from bot.judge.labels import DASH, SEPARATOR, Label, find_labels, split_at_labels
from bot.judge.submission import REQUIRED, Submission
from bot.spanish.lists import word_lists
from bot.spanish.text import fold, tidy

_LISTS = word_lists(__file__)
_SUBJECT = re.compile(_LISTS["subjects"].either)  # Inside a word too: "Bioquímica".
_OPENS_QUESTION = _LISTS["question_openings"].pattern


def _split_on_bars(text: str, parts: int) -> list[str]:
    """Bars that hug their content, as in |x|, are mathematics if other bars stand apart."""
    masked = re.sub(
        r"(?<![\w)|?])\|(?=\S)[^|\n]{0,20}[^|\s]\|(?!\w)|\(\w+ ?\| ?\w+\)",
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
    if asked := re.fullmatch(r"(?s)(\S+ )(.*?\?)(.*)", text):
        return (
            list(asked.groups())
            if _SUBJECT.match(fold(text))
            else ["", asked[1] + asked[2], asked[3]]
        )
    return [text] if _is_subject(text) else ["", text]


def _is_subject(text: str) -> bool:
    plain = fold(text).strip()
    if _OPENS_QUESTION.match(plain):
        return False
    longest = 7 if _SUBJECT.search(plain) else 3
    return not re.search(r"[¿?]", plain) and len(plain.split()) <= longest


def _split(text: str, wanted: list[str]) -> list[str]:
    """By the first kind of separator that the text seems to use, in no more parts than wanted."""
    first_line, cuts = text.partition("\n")[0], len(wanted) - 1
    lead, *after_bar = _split_on_bars(first_line, 2)
    has_other_separators = lead.count(";") >= 2 or len(re.findall(f" {DASH} ", lead)) >= 2
    has_bars = after_bar or (cuts > 1 and re.match(r".*\n\s*\| ", text))
    # In "Mates ¿Cuánto vale? 2|x|; o sea, 6" the answer has begun before any separator.
    is_answered = re.match(r"[^|;\n?]*\?(?: *[^\s|;]| +\|\S)", text)
    if has_bars and not has_other_separators and (" | " in first_line or not is_answered):
        return _split_on_bars(text, len(wanted))
    if not is_answered and (
        first_line.count(";") >= 2 or (";" in first_line and _is_subject(text.partition(";")[0]))
    ):
        return text.split(";", cuts)
    if "\n" in text and not ("¿" in first_line[1:] and _split_at_question(first_line)[0]):
        return re.split(r"\n\s*", text, maxsplit=cuts)
    dash = re.search(f" {DASH} ", text)
    if dash and text.count(dash[0]) >= 2 and _is_subject(text[: dash.start()]):
        return text.split(dash[0], cuts)
    if text.count(",") == 2 and "?" not in text and _SUBJECT.match(fold(text)):
        return re.split(r",(?!\d)", text, maxsplit=cuts)
    parts = _split_at_question(text)
    if wanted[0] != "subject":
        return [text.removesuffix(parts[2]), parts[2]] if len(parts) == 3 else [text]
    return [*parts[:cuts], "".join(parts[cuts:])] if len(parts) > cuts else parts


def _unlabelled(text: str, wanted: list[str]) -> dict[str, str]:
    """Share text among the wanted fields, in order. Later separators belong to the last."""
    if len(wanted) < 2:
        return dict.fromkeys(wanted, text)
    parts = _split(text, wanted)
    if wanted[0] == "subject" and parts[0].strip() and len(parts) < len(wanted):
        if not _is_subject(parts[0]):
            return _unlabelled(text, wanted[1:])
        if len(parts) == 2 and (
            rest := re.fullmatch(r"(?s)((?:.*¿)?+.*?\?)\s+(.+)|([^\n]+)\n(.+)", parts[1].strip())
        ):
            parts[1:] = filter(None, rest.groups())
    return dict(zip(wanted, parts, strict=False))


def _form_labels(text: str) -> list[Label]:
    """The labels, less those of a field that was already given without one."""
    labels = find_labels(text)
    if not labels or not labels[0].lead or not _SUBJECT.match(fold(text)):
        return labels
    labels = [label for label in labels if not (label.name == "subject" and label.is_weak)]
    bare = _unlabelled(text, list(REQUIRED))
    before_answer = text.removesuffix(bare.get("answer", "").lstrip())
    if not labels or labels[0].match.start() < len(before_answer):
        return labels
    has_bars = before_answer.rstrip().endswith("|")
    return [
        label
        for label in labels
        if not (label.name == "question" and label.is_weak)
        # A pupil's working often ends in "R: 9".
        and not (label.name == "answer" and has_bars and not label.lead.endswith("|"))
    ]


def read_field(text: str, name: str) -> Submission:
    """Read a message that is one field, perhaps followed by labelled ones."""
    if name == "reference":  # A solution may well say "Respuesta: 9".
        labels = [label for label in find_labels(text) if label.name in (name, "year")]
    else:
        labels = [
            label for label in find_labels(text) if not (label.name == "subject" and label.is_weak)
        ]
    head, found = split_at_labels(text, labels)
    if head and name in found:  # "x + 1 = 3. Solución: x = 2" is all one model answer.
        head, found = split_at_labels(text, [label for label in labels if label.name != name])
    return Submission(**{name: head} | found)


def read_form(text: str, known: Submission = Submission()) -> Submission:
    """Read what follows /juzga. Fields that are `known` are not looked for."""
    text = re.sub(r"(?i)^\s*/juzga(?:@\w+)?:?", "", tidy(text)).replace("｜", "|").strip()
    if text.startswith("| "):  # A row of a table.
        text = text[2:].removesuffix(" |").strip()
    labels = _form_labels(text)
    opening = text[: labels[0].match.start()] if labels else ""
    after_subject = re.match(rf"[^|;,\n¿?]*?({SEPARATOR})(?= *\S)", opening)
    head, found = split_at_labels(text, labels, after_subject[1] if after_subject else "")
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
    for name in ("subject", "year"):
        values[name] = values.get(name, "").rstrip(" :,;|/–—-")
    return Submission(**values).filled_from(known)
