"""Whole conversations through a real MediaWiki, a real llama-server and nginx."""

import re

import pytest

from bot.judge.rosters.table import read_table
from tests.e2e.programs import free_port, llama_server, mediawiki, program, serving
from tests.school import ROOT, TEACHER, until

pytestmark = pytest.mark.slow

PAGES = {
    "Volcán": """Un '''volcán''' es una abertura de la corteza terrestre
por la que salen lava y gases.<ref>Un manual.</ref>
Puede expulsar 10<sup>6</sup> toneladas de CO<sub>2</sub> en un día.
== Partes ==
Las partes de un volcán son:
* el cráter
* la chimenea
* la cámara magmática
== Origen del nombre ==
Su nombre procede de Vulcano, el dios romano del fuego.
== Referencias ==
<references/>
[[Categoría:Geología]]""",
    "Monte de fuego": "#REDIRECCIÓN [[Volcán]]",
    "Zarabanda": "La '''zarabanda''' es una danza lenta del Barroco.\n"
    + "".join(f"[[Categoría:A{number}]]" for number in range(15))
    + "[[Categoría:Películas pornográficas]]",
    "Chacona": "La '''chacona''' es una danza española de tres tiempos.\n"
    + "".join(f"[[Categoría:B{number}]]" for number in range(510)),
    "Folía": "La '''folía''' es una danza antigua de origen portugués.",
}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    with mediawiki(tmp_path_factory.mktemp("wiki"), PAGES) as url:
        yield url


async def test_a_conversation_with_real_services(idle_school, encoders, wiki):
    with llama_server() as (model_url, _):
        idle_school.overrides |= {"WIKIPEDIA_API_URL": wiki, "LMSTUDIO_URL": model_url}
        async with idle_school.running(encoders) as school:
            sent = await school.say(TEACHER, "busca en internet k es un volcan")
            assert "lava y gases. Puede expulsar 10⁶ toneladas de CO₂" in sent.text
            audit = await school.press(TEACHER, sent, "¿Cómo lo sé?")
            assert " de entrada + " in audit.text
            # Whatever this small model wrote, only what the audit vouches for was shown.
            vouched = re.findall("✅ «(.*)» Se apoya", audit.text)
            dropped = re.findall("🚫 «(.*)» Descartada", audit.text)
            assert vouched or dropped
            explained = (text.partition("En fácil")[2] for _, text in sent.versions)
            assert {text.splitlines()[1] for text in explained if text} <= {
                " ".join(vouched[:some]) for some in range(1, len(vouched) + 1)
            }
            assert ("En fácil" in sent.text) == bool(vouched)

            assert (
                "• el cráter\n• la chimenea"
                in (await school.say(TEACHER, "¿y cuáles son sus partes?")).text
            )
            deep = await school.say(TEACHER, "/busca de qué dios viene el nombre de los volcanes")
            assert "Vulcano" in deep.text
            assert "#Origen_del_nombre" in deep.html

            verdict = await school.say(
                TEACHER, "/juzga Geología | ¿Qué es la lava? | Un animal\nSolución: Roca fundida"
            )
            assert "🟢 Correcta" not in verdict.text or "Revísala" in verdict.text
            await school.press(TEACHER, verdict, "auditoría")
            shown = "".join(sent.text for sent in school.telegram.chats[TEACHER])
            assert re.search(r"Llamada 1: ¿es correcta\?\nModelo: .*\.gguf", shown)


async def test_categories_and_redirects_on_a_real_wiki(idle_school, encoders, wiki, caplog):
    idle_school.overrides["WIKIPEDIA_API_URL"] = wiki
    async with idle_school.running(encoders) as school:
        assert "📖 Volcán" in (await school.say(TEACHER, "/busca monte de fuego")).text
        assert "origen portugués" in (await school.say(TEACHER, "/busca folía")).text
        for topic, reason in (
            ("zarabanda", "categoría no apta"),
            ("chacona", "todas sus categorías"),
        ):
            assert "No he encontrado" in (await school.say(TEACHER, f"/busca {topic}")).text
            assert reason in caplog.text


async def test_a_real_wiki_without_text_extracts(idle_school, encoders, tmp_path):
    with mediawiki(tmp_path, {"Volcán": PAGES["Volcán"]}, "Cite") as url:
        idle_school.overrides["VIKIDIA_API_URL"] = url
        async with idle_school.running(encoders) as school:
            assert (
                "lava y gases. Puede" in (await school.say(TEACHER, "busca en vikidia volcán")).text
            )


async def test_a_class_survives_one_of_two_servers_being_killed(
    idle_school, encoders, tmp_path, caplog
):
    nginx, port = program("nginx"), free_port()
    with llama_server(threads=1) as (first, doomed), llama_server(threads=1) as (second, _):
        config = (ROOT / "deploy" / "nginx.conf").read_text()
        for example, real in {
            ":1234": first[16:],
            ":1235": second[16:],
            ":1230": f":{port}",
        }.items():
            config = config.replace(example, real)
        (tmp_path / "nginx.conf").write_text(config)
        idle_school.overrides |= {
            "LMSTUDIO_URL": f"http://127.0.0.1:{port}",
            "LMSTUDIO_CONCURRENCY": "2",
        }
        with serving(
            [nginx, "-p", tmp_path, "-c", "nginx.conf"], f"http://127.0.0.1:{port}/health"
        ):
            async with idle_school.running(encoders) as school:
                await school.say(
                    TEACHER, "/clase Geología | ¿Qué es la lava?\nSolución: Roca fundida"
                )
                preview = await school.say(TEACHER, "Roca\nFuego\nHumo\nBarro\nMagma\nCeniza")
                school.telegram.press(TEACHER, preview, "Corregir")
                await until(lambda: "llamadas a la IA" in caplog.text, 300)
                doomed.kill()
                await school.settle(600)
    table = read_table(school.telegram.chats[TEACHER][-1].file)
    assert ["Respuesta del modelo" in row[-1] for row in table[1:]] == [True] * 6
