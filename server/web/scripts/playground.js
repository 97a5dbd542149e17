// The playground works as a plain form; this sends it as it changes, one request at a time.
import { show } from "./parts.js";

const form = document.querySelector("form");
const answer = document.querySelector("#answer");
const trouble = document.querySelector("#trouble");
const PAUSE = 250;
const PATIENCE = 5000;
let busy = false;

function query() {
  const fields = [...new FormData(form)];
  while (fields.at(-1)[1] === "") fields.pop();
  return `?${new URLSearchParams(fields)}`;
}

/** Another language or condition starts from what the form holds now. */
function carryOver() {
  for (const link of document.querySelectorAll(".languages a, form a")) {
    const [own, fields] = [link.search, query()].map((search) => new URLSearchParams(search));
    for (const name of ["lang", "draw"]) if (own.has(name)) fields.set(name, own.get(name));
    link.search = fields;
  }
}

/** Whether it has shown the answer. */
async function ask(asked) {
  let html;
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch(`${location.pathname}/answer${asked}`, { signal });
    if (response.ok) html = await response.text();
  } catch {}
  if (html) show(answer, html);
  answer.hidden = !html;
  trouble.textContent = html ? "" : trouble.dataset.text;
  return Boolean(html);
}

async function update() {
  carryOver();
  if (busy) return;
  busy = true;
  let shown;
  while (shown !== query()) {
    const asked = query();
    history.replaceState(null, "", asked);
    shown = (await ask(asked)) ? asked : undefined;
    await new Promise((resume) => setTimeout(resume, shown ? PAUSE : 4 * PAUSE));
  }
  busy = false;
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const turn = document.activeElement.closest("label");
  turn?.nextElementSibling?.querySelector("input").focus();
});
carryOver();
