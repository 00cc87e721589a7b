"""A short conversation with a real 3B model, on the built-in engine of the real program."""

import os
import re

import httpx
import pytest

from tests.e2e.programs import free_port, require
from tests.school import TEACHER, until

pytestmark = pytest.mark.real_model

QUESTION = "/juzga Biología | ¿Qué función tienen los glóbulos rojos y dónde se fabrican? | "
SOLUTION = "\nSolución: Transportan el oxígeno por la sangre. Se forman en la médula ósea."
ANSWERS = {
    "llevan el oxigeno a todo el cuerpo y se acen en la medula de los huesos": "🟢",
    "Transportan el oxígeno por la sangre.": "🟠",
    "Nos defienden de los virus y los fabrica el páncreas.": "🔴",
}


async def finished(school, text, sign):
    chat = school.telegram.chats[TEACHER]
    before = len(chat)
    school.telegram.say(TEACHER, text)
    await until(lambda: chat[before:] and sign in chat[-1].text, 300)
    return chat[-1]


async def test_a_teacher_marks_and_searches(idle_school):
    school = idle_school
    school.overrides |= {
        "LMSTUDIO_URL": f"http://127.0.0.1:{free_port()}",
        "BUILT_IN_ENGINE": "si",
        "CHAT_MODEL_FILE": require(os.environ.get("PINSAPA_3B_GGUF"), "PINSAPA_3B_GGUF"),
    }
    with school.process():
        await until(lambda: "El motor integrado responde con" in school.console, 600)
        for answer, light in ANSWERS.items():
            sent = await finished(school, QUESTION + answer + SOLUTION, "Orientativo")
            assert f"{light} Correcta" in sent.text or (light == "🟠" and "Revísala" in sent.text)
            assert "🟢 Clara" in sent.text
            assert re.search(r"💬 [A-ZÁÉÍÓÚ][^\n]{15,}\.\n", sent.text)

        school.telegram.press(TEACHER, sent, "auditoría")
        chat = school.telegram.chats[TEACHER]
        await until(lambda: "Llamada 2" in "".join(message.text for message in chat))
        audit = "".join(message.text for message in chat)
        assert "Servidor: motor integrado" in audit
        assert re.search(r"Probabilidades: bien \d+ %", audit)

        muddle = "es lo del cuando lo tiene el ese que va por y luego ya no los otros"
        sent = await finished(school, QUESTION + muddle + SOLUTION, "Orientativo")
        assert re.search("[🟠🔴] Clara", sent.text)

        explained = await finished(school, "busca en internet quién fue marie curie", "En fácil")
        assert "Curie" in explained.text.partition("En fácil")[2]
        await until(lambda: "terminada en" in school.console, 300)
        school.telegram.press(TEACHER, explained, "¿Cómo lo sé?")
        await until(lambda: "Se apoya" in chat[-1].text)
        vouched = re.findall("✅ «(.*)» Se apoya", chat[-1].text)
        assert explained.text.partition("En fácil")[2].splitlines()[1] == " ".join(vouched)

        entry = re.search(r"(http\S+)/entrar/\w+", school.console)
        async with httpx.AsyncClient(timeout=300, trust_env=False) as http:
            await http.get(entry[0])
            text = QUESTION + next(iter(ANSWERS)) + SOLUTION
            page = await http.post(f"{entry[1]}/enviar", data={"text": text})
        assert "Orientativo" in page.text.splitlines()[-1]
