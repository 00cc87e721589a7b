"""Answers whose very form is the point: accents, spelling, verb forms, another language."""

import re
from itertools import product

import contractions
from rapidfuzz.distance import OSA

from bot.judge.checks.finding import Exercise, Finding, best, cited, faulted, lacks, tally
from bot.judge.checks.solution import ASIDE, accepted
from bot.spanish.lists import word_lists
from bot.spanish.spelling import is_spanish
from bot.spanish.text import STOP_WORDS, WORD, fold, sound

Words = tuple[str, ...]

MAX_WORDS = 16  # In one item. A longer one is prose.
_LISTS = word_lists(__file__)
_LANGUAGE = _LISTS["foreign_language"].pattern
_ABOUT_SPELLING = _LISTS["spelling"].pattern
_ABOUT_FORM = rf"\b(?:{_LISTS['spelling'].either}|{_LISTS['inflection'].either})\b"
_ABOUT_IDEAS = rf"^\W*{_LISTS['idea_openings'].either}\b|\b{_LISTS['idea_orders'].either}\b"
_TRANSLATE = r"tradu|translat|como se dice"
_SEPARATOR = re.compile(r"[;,\n]| [-–—] |/| y |(?:^|\s)(?:[a-e]\)|\d[.)])")
_ARTICLES = _LISTS["optional_article"].words


def is_language_class(subject: str) -> bool:
    return bool(_LANGUAGE.search(fold(subject)))


def _words(text: str) -> Words:
    text = re.sub("[’´`‘]", "'", text.lower()).replace("œ", "oe")
    text = re.sub(r"\b[a-z]+'[a-z]+\b", lambda short: contractions.fix(short[0]), text)
    return tuple(WORD.findall(text.lower().replace("cannot", "can not")))


def _readings(solution: str) -> list[list[str]]:
    """Each way of answering in full, as its items. Slashes part whole sentences, or else items."""
    text = ASIDE.sub("", solution)
    ways = re.split(r" ?/ ?| o | or ", text)
    if min(len(_words(way)) for way in ways) < 3:
        ways = re.split(r" o | or ", text)
    asides = ASIDE.findall(solution)
    ways += [
        o for aside in asides for o in accepted(aside) if len(_words(o)) >= len(_words(ways[0]))
    ]
    if len(_words(text)) > 4 and re.match(r"[A-Z]\w*[ ']", text) and not is_spanish(text):
        return [[way] for way in ways]
    return [
        [item.partition(":")[2] or item for item in _SEPARATOR.split(way) if _words(item)]
        for way in ways
    ]


def _holds(answer: Words, part: Words) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(answer)} "


def _slips(item: Words, answer: Words) -> list[tuple[str, str]]:
    """Each word of the item that the answer misspells: how, and the word."""
    return [
        (said, meant)
        for meant, said in product(item, answer)
        if meant not in answer and said not in item
        if fold(said) == fold(meant) or OSA.distance(said, meant) <= min(len(meant) // 3, 2)
    ]


def _instead(said: str, meant: str) -> str:
    return f"escribe {cited(said)} en vez de {cited(meant)}"


def _sentence(wanted: Words, answer: Words, exercise: Exercise) -> Finding:
    """One sentence, to be corrected, transformed or translated."""
    given = set(_words(exercise.question))
    known = {*wanted, *given, *_words(exercise.solution.remarks)}
    strays = [word for word in answer if word not in known]
    if _holds(answer, wanted):
        is_plain = is_spanish(" ".join(strays)) and len(answer) < 2 * len(wanted) + 3
        return Finding("si", "La frase tiene la forma correcta.", is_plain)
    changes = [word for word in wanted if word not in given]
    made = [word for word in changes if word in answer]
    slips, missing = _slips(wanted, answer), [word for word in wanted if word not in answer]
    if exercise.asks(_ABOUT_SPELLING) and changes and not is_language_class(exercise.subject):
        spoilt = [slip for slip in slips if slip[1] not in changes]
        if made == changes and not spoilt:
            return Finding("si", "Corrige todo lo que había que corregir.", len(answer) < 20)
        fault = _instead(*(spoilt or slips)[0]) if slips else lacks(missing)
        return faulted("parcial" if made else "no", fault)
    if not strays and _holds(wanted, answer) and made == changes != []:
        return Finding(
            "si", "La parte que cambia tiene la forma correcta.", len(answer) == len(made)
        )
    if len(slips) == len(missing) == 1 and len(answer) <= len(wanted) + 3:
        said, meant = slips[0]
        is_unchanged = said in given and not exercise.asks(_TRANSLATE)
        is_an_ending = said.startswith(meant[:-1]) or meant.startswith(said[:-1])
        is_sure = is_unchanged or fold(said) == fold(meant) or not is_an_ending
        return faulted("no" if is_unchanged else "parcial", _instead(said, meant), is_sure=is_sure)
    if not missing:
        return Finding(
            "no", "Usa las palabras de la solución, pero la frase no es la misma.", False
        )
    fault = f"la frase no tiene la forma de la solución: {lacks(missing)}"
    is_misspelt = strays and OSA.normalized_similarity(" ".join(answer), " ".join(wanted)) > 0.85
    is_open = is_misspelt or strays[3:] or _holds(wanted, answer) or exercise.asks(_TRANSLATE)
    return faulted("no", fault, is_sure=not is_open)


def _all_there(forms: list[Words], answer: Words, exercise: Exercise) -> Finding:
    wanted = tuple(word for form in forms for word in form)
    others = tuple(word for word in answer if word not in wanted)
    rivals = (
        {said for said, _ in _slips(wanted, others)} - STOP_WORDS - {*_words(exercise.question)}
    )
    places = [answer.index(form[0]) for form in forms]
    if places != sorted(places) and (is_language_class(exercise.subject) or exercise.asks("__")):
        return Finding("no", "Las formas no están en el orden que se pide.", is_sure=False)
    is_foreign_extra = not is_spanish(" ".join(set(others) - {*_words(exercise.question)}))
    offered = {*_words(" ".join(re.findall(r"\b\w+(?: ?/ ?\w+)+", exercise.question)))}
    if offered & set(others):
        return Finding("no", "Da varias respuestas a elegir.", is_sure=False)
    is_plain = not (rivals or is_foreign_extra or "o" in others)
    return Finding("si", "Lo escribe con la forma correcta.", is_plain)


def _items(items: list[str], answer: Words, exercise: Exercise) -> Finding:
    given = set(_words(exercise.question))
    spelt = {item.strip(" ."): _words(item) for item in items}
    # In another language, the article is part of what is asked.
    optional = {"the", "to"} if exercise.asks(_TRANSLATE) else set()
    articles = optional if is_language_class(exercise.subject) else _ARTICLES
    forms = {item: w[1:] if w[1:] and w[0] in articles else w for item, w in spelt.items()}
    if not (missing := [item for item, form in forms.items() if not _holds(answer, form)]):
        return _all_there(list(forms.values()), answer, exercise)
    slips = _slips(forms[missing[0]], answer)
    fault = _instead(*slips[-1]) if slips else lacks(missing)
    sounds_right = slips and sound(fold(slips[-1][0])) == sound(fold(slips[-1][1]))
    if len(forms) == 1 and sounds_right and not exercise.asks(_ABOUT_SPELLING):
        return Finding("parcial", f"Da con la forma, pero {fault}.")
    # A word that stays as it was in the question earns nothing by itself.
    changed = [item for item, form in forms.items() if not set(form) <= given] or list(forms)
    light = tally(sum(item not in missing for item in changed), len(forms))
    is_worded = len(answer) > sum(map(len, forms.values())) + 3
    return faulted(
        light, fault, is_sure=bool(slips) or not (is_worded or exercise.asks(_TRANSLATE))
    )


def _applies(exercise: Exercise) -> bool:
    core = exercise.solution.core
    if exercise.asks(_ABOUT_IDEAS) or exercise.asks("mayuscul|puntuaci|comas"):
        return False
    if is_language_class(exercise.subject):
        return not is_spanish(core) or len(_words(core)) <= 4 or exercise.asks(_TRANSLATE)
    is_spanish_class = re.search("lengua|castell|ortogr", fold(exercise.subject))
    is_a_rule = exercise.unread[4:] and _SEPARATOR.split(core)[0].count(" ") > 3
    return exercise.asks(_ABOUT_FORM if is_spanish_class else "tild") and not is_a_rule


def check(exercise: Exercise) -> Finding | None:
    if not _applies(exercise):
        return None
    readings, answer = _readings(exercise.solution.text), _words(exercise.answer)
    is_prose = any(len(_words(item)) > MAX_WORDS for items in readings for item in items)
    if is_prose or not (answer and all(readings)):
        return None
    finding = best(
        [
            _sentence(_words(items[0]), answer, exercise)
            if len(items) == 1 and len(_words(items[0])) > 2
            else _items(items, answer, exercise)
            for items in readings
        ]
    )
    # "She'd" stands for two verbs, and "learnt/learned" may be one item or two.
    is_ambiguous = re.search(r"['’´][ds]\b", exercise.answer) or re.search(
        r"\w/\w", exercise.solution.core
    )
    return finding.unsure_if(finding.light != "si" and is_ambiguous)
