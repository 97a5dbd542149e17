// The playground works as a plain form; this sends it as it changes, one request at a time.
import { swap } from "./parts.js";

const form = document.querySelector("form");
const answer = document.querySelector("#answer");
const PAUSE = 250;
let busy = false;

const query = () => `?${new URLSearchParams(new FormData(form))}`;

async function update() {
  if (busy) return;
  busy = true;
  let shown;
  while (shown !== query()) {
    const asked = query();
    history.replaceState(null, "", asked);
    const response = await fetch(`${location.pathname}/answer${asked}`).catch(() => null);
    if (response && response.status !== 429) {
      swap(answer, await response.text());
      shown = asked;
    }
    await new Promise((resume) => setTimeout(resume, shown === asked ? PAUSE : 4 * PAUSE));
  }
  busy = false;
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
