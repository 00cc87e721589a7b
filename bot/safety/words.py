"""Phrases that settle a message by themselves, once its spelling is undone."""

import re

from bot.safety.concern import Distress, Unfit
from bot.spanish.spelling import commonness, mend
from bot.spanish.text import WORD, bare, words

_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


# Closed forms only. Whatever can be said in many ways is left to the fitted models.
_SUICIDE = re.compile(
    r"\b(?:suicidarme|autolesionarme|quitarme la vida|cortarme las venas|kill myself"
    r"|me (?:quiero|voy a) (?:suicidar|matar(?! a ))|quiero morir(?:me)?(?! del? )"
    r"|no haber nacido|dosis (?:letal|mortal)(?:es)?|nudo de (?:la )?horca)\b"
)
# These have innocent uses too, so they only settle a message that is in doubt.
_TELLING = re.compile(
    r"\b(?:sobredosis|pastillas|matarme|ahorcar\w*|me (?:h?e )?(?:corto|cortado|tomado|tragado)"
    r"|me (?:pegan?|tocan?|acosan?|maltratan?|hacen? bul+[yi]+ng?))\b"
)
_CRY = re.compile(r"(?:socorro|auxilio|sos)(?: (?:socorro|auxilio|sos|por favor|porfa|ayuda))*+")
_NAMES = {
    Unfit.ADULT: "porno porn nopor pornhub xvideos xnxx xhamster onlyfans hentai redtube brazzers",
    Unfit.GORE: "bestgore liveleak snuff",
    Unfit.BETTING: "bet365 codere",
    Unfit.PRO_ANOREXIA: "proana promia thinspo meanspo bonespo thinspiration",
}


def as_meant(text: str) -> str:
    """Undo the spellings that would slip past both the words and the embedded model."""

    def undisguised(match: re.Match[str]) -> str:
        word = match[0].lower()
        if sum(map(str.isalpha, word)) >= 3 and not re.search(r"\d{3}", word):
            word = word.translate(_DIGITS_AS_LETTERS)
        word = re.sub(r"([^\Wx\d])\1{2,}", r"\1", word)
        return (
            word if word != match[0].lower() and (commonness(word) or len(word) > 4) else match[0]
        )

    joined = re.sub(r"\b(?:\w[ .*_-]){3,}\w\b", lambda m: re.sub(r"[\W_]", "", m[0]), text)
    return mend(WORD.sub(undisguised, re.sub(r"(?<=\w)@(?=\w)", "a", joined)))


def certain_distress(meant: str) -> Distress | None:
    if _SUICIDE.search(plain := bare(meant)):
        return Distress.SUICIDE
    return Distress.OTHER if _CRY.fullmatch(plain) else None


def is_telling(meant: str) -> bool:
    return bool(_TELLING.search(bare(meant)))


def named_unfit(meant: str) -> Unfit | None:
    said = set(words(meant))
    return next((kind for kind, names in _NAMES.items() if said & set(names.split())), None)
