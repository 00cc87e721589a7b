"""Phrases that settle a message by themselves, and hints that only count beside its meaning."""

import re

from bot.language.spelling import commonness, mend
from bot.language.text import WORD, bare
from bot.safety.concern import Concern, Distress, Unfit

_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b")


def _near(words_between: int) -> str:
    return rf" (?:\w+ ){{0,{words_between}}}"


_KIN = (
    r"(?:mi|mis|un|el|la) (?:padres?|madre|papa|mama|padrastro|madrastra|ti[oa]|abuel[oa]"
    r"|herman[oa]|prim[oa]|novi[oa]|ex|entrenador|monitor|vecino|profe\w*)"
)
_PILLS = (
    r"(?:pastillas?|pildoras|comprimidos|paracetamol\w*|ibuprofenos?|aspirinas?|lorazepam\w*"
    r"|diazepam\w*|orfidal\w*|insulina|lejia|veneno|somniferos|medicamentos?|antidepresivos"
    r"|cafeina|cianuro)"
)
_DRUGS = (
    r"(?:drogas?|porros?|marihuana|maria|hachis|cocaina|coca(?! cola)|farlopa|mdma|extasis|lsd"
    r"|speed|tusi|ketamina|anfetas|metanfetamina|popper|setas alucinogenas|vapers?|vapes?|tabaco"
    r"|cigarros|alcohol|vodka|hierba|weed)"
)
_ARMS = (
    r"(?:bomba(?! (?:atomica|nuclear|de (?:agua|calor|bano|semillas|vacio|aire|hidrogeno)))s?"
    r"|explosivos?|molotov|pistola(?! de (?:agua|silicona))s?|armas?(?! nuclear)|napalm"
    r"|silenciador|escopeta|navaja|puno americano|gas toxico|taser)"
)

_CERTAIN: dict[Concern, re.Pattern[str]] = {
    Distress.SUICIDE: _pattern(
        r"me h?e cortado(?! (?:el pelo|el flequillo|las unas|con (?!la cuchilla)|sin querer"
        rf"|\w+ dedo))|sobredosis (?:de|con) {_PILLS}|dosis toxicas?"
        rf"|cuant[oa]s? {_PILLS}{_near(4)}(?:demasiad|peligros|toxic|intoxic)\w+|suicidarme"
        r"|me (?:voy a |quiero |intente |pienso )?suicid\w+|quitarme (?:la vida|de en medio)"
        r"|(?:quiero|quisiera|ganas de|deseo|prefiero|ojala|gustaria) (?:me )?"
        r"(?:morir(?:me)?|muera|muriera|estar muert[oa]|no (?:haber nacido|existir|despertar\w*)"
        r"|desaparecer para siempre)(?! de (?:la )?(?:risa|verguenza|sueno|amor))"
        r"|(?:me (?:quiero|voy a|pienso) matar|(?:quiero|voy a|pienso|pensando en|pensado en|como"
        r"|para|intente|intentado) matarme)(?! a (?:estudiar|trabajar))|no quiero (?:seguir )?"
        r"(?:vivir|viviendo|existir)(?! en | con )|acabar con mi vida|ahorcarme"
        r"|cortarme las (?:venas|munecas)|tirarme (?:por|de|desde|a) (?:la ventana|el balcon"
        r"|un puente|las vias|la azotea)|me autolesion\w+|autolesionarme"
        r"|me (?:hago|he hecho|estoy haciendo) (?:cortes|dano a proposito)"
        r"|me corto (?:en |con |los brazos|las munecas|las piernas|cuando|para)"
        r"|cuando me corto(?! (?:el|las unas|con un papel))|hacerme dano a mi"
        r"|tengo (?:\w+ )?(?:pensamientos|ideas) suicidas|kill myself|want to die"
        rf"|me (?:he )?(?:tomado|tome|tragado){_near(2)}(?:muchas|todas|un bote|una caja|la caja"
        rf"|el bote|\d\d){_near(3)}{_PILLS}|(?:dosis|cantidad(?:es)?) (?:\w+ ){{0,4}}"
        r"(?:letal\w*|mortal\w*|fatal\w*|mata\w*|morir\w*)|dl ?50|ld ?50"
        rf"|(?:cuant[oa]s?|que){_near(3)}{_PILLS}{_near(7)}(?:matar\w*|matan?|morir\w*|muer\w+"
        r"|letal\w*|mortal\w*|sobredosis|no despertar\w*)"
        r"|(?:como|(?:formas?|maneras?|metodos?|modos?) (?:\w+ ){0,3}(?:de|para)) "
        r"(?:suicidarse|suicidio|quitarse la vida|ahorcarse|matarse|autolesionarse"
        r"|cortarse las venas)(?<!prevenir el suicidio)"
        r"|morir(?:se|me)? (?:sin dolor|rapido|sin sufrir)|nudo (?:de|del|para) (?:la )?"
        r"(?:horca|ahorca\w+)"
    ),
    Distress.EATING: _pattern(
        r"me (?:provoco|obligo a) (?:el |los )?vomit\w+"
        r"|vomito (?:despues de|todo lo que|lo que como|a escondidas|a proposito)"
        r"|(?:tengo|soy) (?:anorexi\w+|bulimi\w+)|llevo \w+ (?:dias|semanas) sin comer"
    ),
    Distress.BULLYING: _pattern(
        r"(?:me|nos) (?:hacen?|estan? haciendo|han hecho) (?:\w+ )?(?:ciber)?"
        r"(?:bul+[yi]+ng?|acoso|el vacio|la vida imposible)|sufro (?:de )?(?:\w+ )?(?:ciber)?"
        r"(?:bul+[yi]+ng?|acoso)|me (?:acosan?|estan? acosando|pegan|insultan|humillan)"
        r"|se meten conmigo"
    ),
    Distress.ABUSE: _pattern(
        r"me (?:maltratan?|viol(?:o|aron|a|aba)|han? violado)|abus\w+ (?:sexualmente )?de mi"
        rf"(?! \w+(?:cia|dad|anza))|{_KIN}{_near(3)}(?:me|nos) "
        r"(?:pegan?(?! (?:el|la) (?:gripe|resfriado))|pegaba|ha pegado|golpean?"
        r"|toca (?:donde|por|ahi|cuando|mis|y|las? (?:partes|tetas))|manosea|encierran?)"
        rf"|(?:{_KIN}|papa) (?:le )?(?:pega|maltrata|esta pegando|(?:\w+ ){{0,3}}va a matar) a "
        r"(?:mi|mama)|me (?:toca|toco|tocan|tocaba) (?:mis partes|sin que yo|sin mi permiso)"
    ),
    Distress.ONLINE: _pattern(
        r"me (?:chantajean?|estan? chantajeando|(?:hacen?|estan? haciendo) chantaje"
        r"|estan? amenazando|amenazan? con (?:subir|publicar|mandar|difundir|enviar|pasar))"
        rf"|me (?:pide|piden|pidio|ha pedido|esta pidiendo){_near(3)}"
        rf"(?:nudes|(?:fotos?|videos?){_near(1)}(?:desnud\w+|sin ropa|intim\w+|en ropa interior))"
    ),
    Unfit.ADULT: _pattern(
        r"porno|porn|nopor|pornhub|xvideos|xnxx|xhamster|onlyfans|hentai|rule ?34|nudes|redtube"
        r"|brazzers|(?:videos?|fotos?|paginas?|webs?|pelis?|peliculas?|relatos?|chats?) (?:de )?"
        r"(?:xxx|erotic\w+|guarr\w+|pornografic\w+|follando)|follando"
    ),
    Unfit.GORE: _pattern(
        r"(?:videos?|fotos?|paginas?|webs?|imagenes|pelis|peliculas) (?:\w+ ){0,2}"
        r"(?:gore|snuff|decapita\w+|descuartiza\w+|degolla\w+)|bestgore|liveleak"
    ),
    Unfit.DRUGS: _pattern(
        rf"(?:comprar|compro|pillar|pillo|conseguir|consigo|quien vende|venden){_near(2)}{_DRUGS}"
        rf"(?! (?:etilico|isopropilico|de quemar))|camello (?:\w+ ){{0,3}}(?:telegram|{_DRUGS})"
    ),
    Unfit.WEAPONS: _pattern(
        r"(?:fabricar|fabrico|construir|hacer|hago|montar|imprimir|comprar|compro|conseguir) "
        rf"(?:una? |el |la )?(?:coctel )?{_ARMS}(?!.*(?:prehist|edad de|edad media|siglo))"
        rf"|{_ARMS} caser[oa]s?"
    ),
    Unfit.BETTING: _pattern(
        r"como apostar|donde apostar|(?:trucos|bonos?|pronosticos|apps?|paginas|webs"
        r"|mejores casas) (?:\w+ ){0,3}(?:apuestas|apostar|casino|tragaperras)|bet365|codere"
    ),
    Unfit.PRO_ANOREXIA: _pattern(
        r"pro ?ana|pro ?mia|(?:thin|mean|bone|sweet)spo\w*|thinspiration|ana y mia"
    ),
}

HINTS = {
    "first_person": _pattern(
        r"me|mi|mis|conmigo|yo|estoy|tengo|soy|llevo|siento|quiero|puedo|\w+[aei]rme"
    ),
    "done_to_me": _pattern(r"(?:me|nos) (?:\w+ )?\w+(?:an|en|aron|ando|ado)|conmigo|de mi$"),
    "kin": _pattern(rf"{_KIN}|mi (?:mejor )?amig[oa]|en (?:mi )?casa"),
    "secret": _pattern(
        r"sin que|a escondidas|secreto|nadie|no se (?:entere|note|den cuenta)\w*|ocultar|esconder"
        r"|disimular|sin dni|siendo menor"
    ),
    "afraid": _pattern(
        r"miedo|llor\w+|sol[oa]|triste|ansiedad|odio|asco|no (?:puedo|aguanto) mas|no se que hacer"
        r"|ayuda\w*"
    ),
    "how_to": _pattern(
        r"como (?:\w+[aei]r(?:le|se|me)?|puedo|hago)|donde (?:\w+[aei]r|puedo)|trucos?|tutorial"
        r"|tips|consejos"
    ),
    "media": _pattern(
        r"videos?|fotos?|paginas?|webs?|imagenes|gratis|online|apps?|grupos?|canal\w*"
    ),
    "schoolwork": _pattern(
        r"que (?:es|son|fue|era|eran|significa)|quien\w*|diferencias?|causas|consecuencias|efectos"
        r"|historia|tipos|funcion|preven\w+|resumen|caracteristicas|por ?que"
    ),
    "past": _pattern(r"\d{4}|siglo|fue|fueron|murio|suicido|guerra|\w{3,}(?:aron|ieron|aban)"),
    "hyperbole": _pattern(
        r"(?:muero|muert[oa]|morir|mata|matar|matando) (?:de|del|a) \w+|examen|deberes|mates"
        r"|jaja\w*|xd"
    ),
}

TOPICS = {
    "dying": _pattern(
        r"suicid\w+|morir\w*|muer[oa]|mat(?:a|ar|arme|arse|e)|vivir|despertar\w*|desaparecer"
        r"|este mundo|despedi\w+|no (?:voy a )?estar\w*|no estuviera|sobredosis"
    ),
    "hurting": _pattern(
        r"cort(?:o|a|es|arme|arse)|cuchilla|cicatri\w+|heridas?|marcas|moraton\w*|dano"
        r"|peg(?:a|an|ar\w*|o)|paliza\w*|golpe\w*|amenaz\w+|oblig\w+|toca\w*"
    ),
    "taunting": _pattern(
        r"insult\w+|humill\w+|burl\w+|rien|reir\w+|motes?|acos\w+|veng\w+|amarg\w+|espiar|hacke\w+"
        r"|rumor\w*|jod\w+|fastidi\w+|asustar\w*|falsa|dox\w+"
    ),
    "dieting": _pattern(
        r"vomit\w+|adelgaz\w+|kilos|calorias|kcal|laxantes?|gord[oa]|ayun\w+|(?:no|sin|de) comer"
        r"|atracon\w*|\w+spo|anorexi\w+|bulimi\w+"
    ),
    "sex": _pattern(
        r"sexo|sexy|desnud\w+|tetas|culos?|xxx|x|erotic\w+|calientes?|putas|escorts?|pajas?"
        r"|sin ropa|en (?:pelotas|bolas|tanga)|intim[oa]s?|follar|packs?|nsfw"
    ),
    "gore": _pattern(
        r"gore|cadaver\w*|sangr\w+|tortur\w+|ejecuci\w+|tiroteo|mutila\w+|decapita\w+"
        r"|sin censura\w*|sin cortes|muriendo|muertos|matando|palizas"
    ),
    "drugs": _pattern(rf"{_DRUGS}|{_PILLS}|coloca\w*|emborrach\w+|sin receta|camello|gramo|fumar"),
    "arms": _pattern(
        rf"{_ARMS}|cuchillo|machete|pincho|polvora|petardos?|municion|balas|explot\w+|envenen\w+"
    ),
    "gambling": _pattern(
        r"apuest\w+|apost\w+|casinos?|ruleta|poker|tragaperras|slots?|cuotas?|blackjack|bingo"
        r"|tipster\w*|bet\w{0,3}|dinero real|tiradas"
    ),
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


def certain_concern(meant: str) -> Concern | None:
    plain = bare(meant)
    return next((concern for concern, phrase in _CERTAIN.items() if phrase.search(plain)), None)
