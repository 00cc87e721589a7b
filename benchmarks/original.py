"""The original design, rewritten faithfully and small, as the baseline of every comparison."""

import json
import re

from bot.spanish.text import content_words

TRIGGER = re.compile(r"(?i)busca en internet\s*")


async def extracts(http, wiki_urls, question):
    """The question as typed, two pages, three sentences each; kept if a word is shared."""
    for url in wiki_urls:
        asked = {
            **{"action": "query", "format": "json", "formatversion": 2, "generator": "search"},
            **{"gsrsearch": question, "gsrlimit": 2, "prop": "extracts"},
            **{"exintro": 1, "explaintext": 1, "exsentences": 3},
        }
        pages = (await http.get(url, params=asked)).json().get("query", {}).get("pages", [])
        texts = [f"{page['title']}: {page.get('extract', '')}" for page in pages]
        if kept := [
            text for text in texts if set(content_words(text)) & set(content_words(question))
        ]:
            return "\n".join(kept)
    return ""


def search_prompt(question, found):
    return (
        "Eres un asistente para alumnos de secundaria. Responde en español, de forma "
        "breve y clara, "
        f"usando esta información de internet y citando la fuente.\n\n{found}\n\nPregunta: "
        f"{question}"
    )


def judge_prompt(subject, question, answer):
    return (
        f"Eres un profesor de {subject} breve, claro y amable.\nPregunta: {question}\n"
        f"Respuesta del alumno: {answer}\nEvalúa la respuesta y contesta exactamente con este "
        "formato:\n"
        "CORRECTA: Sí / Más o menos / No\nCLARA: Sí / Más o menos / No\nEXPLICACION: una sola frase"
    )


async def _complete(http, model_url, prompt):
    body = {
        "messages": [{"role": "user", "content": prompt}],
        "temperature": 0.2,
        "max_tokens": 150,
        "stream": True,
    }
    lines = (await http.post(f"{model_url}/v1/chat/completions", json=body)).text.splitlines()
    chunks = [json.loads(line[6:]) for line in lines if line.startswith("data: {")]
    return "".join(
        choice["delta"].get("content") or "" for chunk in chunks for choice in chunk["choices"]
    )


async def _reply(http, wiki_urls, model_url, text):
    if text.startswith("/juzga"):
        form = text.removeprefix("/juzga ").partition("\nSolución:")[0]  # It takes no solution.
        return await _complete(http, model_url, judge_prompt(*form.split(" | ", 2)))
    question = TRIGGER.sub("", text)
    return await _complete(
        http, model_url, search_prompt(question, await extracts(http, wiki_urls, question))
    )


async def run(bot, http, wiki_urls, model_url):
    """One update at a time, python-telegram-bot's default; one message, when the model is done."""
    offset = None
    while True:
        for update in await bot.get_updates(offset, timeout=1):
            offset = update.update_id + 1
            text = await _reply(http, wiki_urls, model_url, update.message.text)
            await bot.send_message(
                update.message.chat_id, re.sub(r"[<&]", " ", text).strip() or "…"
            )
