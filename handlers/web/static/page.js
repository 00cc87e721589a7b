// The server writes every reply. This only sends forms and puts each card in its place.
const replies = document.querySelector("#replies");
const audit = document.querySelector("#audit");
const notice = document.querySelector("#notice");
const judge = document.querySelector("#judge");
const OFFLINE = "⚠️ No hay conexión con Pinsapa. Comprueba que sigue en marcha y vuelve a intentarlo.";

function newCard(area, asked) {
  const card = document.createElement("article");
  card.className = "card";
  if (asked) card.dataset.asked = asked;
  // A class in progress, or its file, stays while other answers are judged.
  const stays = (old) => "keepsHistory" in area.dataset || old.querySelector("progress, [href^='/archivo']");
  area.replaceChildren(card, ...[...area.children].filter(stays));
  return card;
}

async function* frames(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function fill(card, html) {
  const focused = card.contains(document.activeElement) && document.activeElement;
  card.innerHTML = html;
  if (focused) {
    const same = [...card.querySelectorAll("button")].find((b) => b.dataset.action === focused.dataset.action);
    (same ?? card.querySelector("button"))?.focus();
  }
}

async function send(fields, { area = replies, asked, source, url = "/enviar", tries = 20 } = {}) {
  let card, frame;
  try {
    const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    const response = await fetch(url, { method: "POST", body });
    if (!response.ok) return (newCard(area).textContent = `⚠️ ${await response.text()}`);
    for await (frame of frames(response)) {
      if (!card) {
        card = source && (frame.manner === "replace" || url !== "/enviar") ? source : newCard(area, asked);
        if (area === replies && card !== source) {
          audit?.replaceChildren();
          card.scrollIntoView({ block: "nearest" });
        }
      }
      fill(card, frame.html);
    }
    if (frame && !frame.last) throw new Error("cut");
  } catch {
    const resume = frame?.request ? `/seguir/${frame.request}` : url;
    if (resume === "/enviar" || !tries) return (newCard(area).textContent = OFFLINE);
    return setTimeout(() => send({}, { area, source: card ?? source, url: resume, tries: tries - 1 }), 3000);
  }
  const reveal = audit && area === replies && card?.querySelector('[data-purpose="audit"]');
  if (reveal) send({ action: reveal.dataset.action }, { area: audit });
}

// Where Telegram opens a dialog, the page has its form.
function goTo(field) {
  if (field === judge.answer) field.value = "";
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}

document.addEventListener("click", ({ target }) => {
  const { action, command, field } = target.closest("button")?.dataset ?? {};
  if (command) send({ command });
  if (!action) return;
  if (judge && field) return goTo(judge[field]);
  send({ action }, { source: target.closest(".card"), area: audit?.contains(target) ? audit : replies });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("send" in form.dataset)) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  if (form === judge) {
    if (!judge.subject.reportValidity() || !judge.question.reportValidity()) return;
    if (fields.get("text") === "/juzga") ["file", "roster"].forEach((name) => fields.delete(name));
    send(fields);
  } else {
    send(fields, { asked: fields.has("command") ? null : fields.get("text") });
    form.text.value = "";
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "source") send({ action: target.value });
});

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const wanted = target.dataset?.support?.split(" ") ?? [];
    for (const passage of document.querySelectorAll("[data-passage]")) {
      const isWanted = wanted.includes(passage.dataset.passage) && target.closest(".card").contains(passage);
      passage.classList.toggle("pointed", isWanted);
    }
  });
}

// This page may be the answer to a form sent before the script loaded: a reload must not resend it.
if (document.querySelector("[data-send]")) history.replaceState(null, "", location.pathname);

for (const card of document.querySelectorAll("[data-owed]")) {
  send({}, { url: `/seguir/${card.dataset.owed}`, source: card });
}

async function refreshNotice() {
  const response = await fetch("/pendientes").catch(() => null);
  if (!response?.ok) return;
  const html = await response.text();
  if (notice.innerHTML !== html) notice.innerHTML = html; // Or a screen reader would repeat it.
}

if (notice) setInterval(refreshNotice, 3000);
