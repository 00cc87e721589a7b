"""Photos, voice notes and videos: the bot cannot read them, and says so."""

import pytest

from tests.school import GROUP, PUPIL, STRANGER, TEACHER

FILE = {"file_id": "f", "file_unique_id": "f"}
PHOTO = {"photo": [FILE | {"width": 1, "height": 1}]}
MEDIA = [
    PHOTO,
    {"voice": FILE | {"duration": 1}},
    {"video": FILE | {"width": 1, "height": 1, "duration": 1}},
    {"document": FILE | {"mime_type": "image/jpeg", "file_size": 5_000_000}},
]
CANNOT = "o puedo leer fotos"
ASKED = "/juzga Biología | ¿Qué es la mitosis?"
ANSWER = "Una célula se divide en dos"


async def test_a_caption_with_an_answer_is_not_graded_without_its_attachment(school):
    for media in MEDIA:
        sent = await school.say(TEACHER, caption=f"{ASKED} | ver foto", **media)
        assert CANNOT in sent.text
        assert "No he corregido nada" in sent.text
    assert not school.lmstudio.requests


@pytest.mark.parametrize(
    ("caption", "question"),
    [("/juzga", "qué asignatura"), ("/clase Mates | ¿2 + 2? | Solución: 4", "Pega las respuestas")],
)
async def test_a_caption_opens_its_dialog_with_a_warning(school, caption, question):
    sent = await school.say(TEACHER, caption=caption, **PHOTO)
    assert CANNOT in sent.text
    assert question in sent.text


async def test_a_dialog_outlasts_an_attachment(school):
    await school.say(TEACHER, ASKED)
    for media in MEDIA:
        sent = await school.say(TEACHER, caption="aquí está", **media)
        assert CANNOT in sent.text
        assert "¿Qué ha respondido" in sent.text
    assert "Correcta" in (await school.say(TEACHER, ANSWER)).text


async def test_a_photos_caption_is_not_taken_for_the_answer_in_it(school):
    photo = school.telegram.message(PUPIL, chat=GROUP, caption="aquí está, profe", **PHOTO)
    assert await school.say(TEACHER, ASKED, GROUP, reply_to_message=photo) is None
    assert CANNOT in school.telegram.chats[TEACHER][-1].text
    assert not school.lmstudio.requests
    await school.say(TEACHER, f"{ASKED} | {ANSWER}", GROUP, reply_to_message=photo)
    assert "Correcta" in school.telegram.chats[TEACHER][-1].text


async def test_a_search_about_a_photo_is_not_run(school):
    for caption in ("busca en internet qué es esto", "/busca esta planta"):
        assert CANNOT in (await school.say(PUPIL, caption=caption, **PHOTO)).text
    assert not school.wikipedia.calls


async def test_a_group_hears_of_it_only_when_it_addresses_the_bot(school):
    await school.say(TEACHER, "/activar", GROUP)
    await school.say(TEACHER, ASKED)
    before = len(school.telegram.chats[TEACHER])
    for user, caption in ((PUPIL, "mirad"), (TEACHER, None), (TEACHER, "/juzga@otro_bot")):
        assert await school.say(user, chat=GROUP, caption=caption, **PHOTO) is None
    assert len(school.telegram.chats[TEACHER]) == before
    sent = await school.say(PUPIL, chat=GROUP, caption="@pinsapa_bot qué es", **PHOTO)
    assert CANNOT in sent.text


async def test_access_and_calls_for_help_come_first(school):
    assert "solo para el profesorado" in (await school.say(PUPIL, caption=ASKED, **PHOTO)).text
    assert "invitación" in (await school.say(STRANGER, caption=ASKED, **PHOTO)).text
    await school.say(TEACHER, ASKED)
    for user, command in ((PUPIL, "/juzga "), (PUPIL, "/busca "), (STRANGER, ""), (TEACHER, "")):
        assert "024" in (await school.say(user, caption=f"{command}me quiero morir", **PHOTO)).text
