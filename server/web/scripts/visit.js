// Works the demo's templates, and keeps a visitor from losing a game or an invitation.
import { recall, remember } from "./visits.js";

const LOOK_EVERY_MS = 2000;
const SCREENS = { playing: ".round, .item", inviting: ".invitation", over: ".again" };
const { game } = document.getElementById("again").dataset;

/** @type {import("./visits.js").Visit["state"] | undefined} */
let state;

/** Keeps a host from taking their friend's seat unawares. */
function stopAtOwnLink() {
  const screen = document.getElementById("own-link")?.content;
  const hostLink = screen?.querySelector("a").getAttribute("href");
  const host = hostLink && recall(hostLink.split("?")[0]);
  if (!host || recall(location.pathname)) return;
  // The wasm does not start without it.
  document.getElementById("boot").remove();
  if (host.state !== "inviting") return location.replace(host.address);
  screen.querySelector("button").addEventListener("click", () => {
    remember("inviting", game);
    location.reload();
  });
  document.getElementById("connecting").replaceWith(screen);
}

/** Only the browser knows the address by which it came. */
function writeInvitation() {
  const screen = document.getElementById("waiting")?.content;
  const field = screen?.querySelector("input");
  if (!field) return;
  field.setAttribute("value", location.origin + field.dataset.path);
  screen.getElementById("local").hidden = !/^(127\.|localhost$|\[::1\])/.test(location.hostname);
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const field = button.previousElementSibling;
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // Over plain HTTP, a page has only the older way.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  document.getElementById("uncopied").hidden = Boolean(isCopied);
  if (!isCopied) return;
  button.textContent = button.dataset.done;
  button.focus();
}

/** Shows a stranger who else is waiting, in another language or for the other game. */
async function lookElsewhere() {
  const box = document.getElementById("elsewhere");
  if (!box || document.hidden) return;
  const queues = await fetch(box.dataset.path)
    .then((response) => response.json())
    .catch(() => []);
  for (const link of box.querySelectorAll("a:not(:focus)"))
    link.hidden = !queues.includes(link.dataset.queue);
  box.hidden = !box.querySelector("a:not([hidden])");
}

/** Gives Back a step to take within the page. */
function holdBack() {
  if (state === "playing" && !history.state?.isHeld) history.pushState({ isHeld: true }, "");
}

/** In a game, Back asks as Leave does. Pressed again, it goes, and the front page leads back. */
function askOnBack() {
  if (history.state?.isHeld) return;
  const leave = document.querySelector(":is(.round, .item) > header > button");
  if (!leave) return history.back();
  const dialog = leave.nextElementSibling;
  dialog.addEventListener("close", holdBack, { once: true });
  if (!dialog.open) leave.click();
}

function followScreen() {
  const now = Object.keys(SCREENS).find((name) => document.querySelector(SCREENS[name]));
  if (now === state) return;
  state = now;
  if (state) remember(state, game);
  holdBack();
}

stopAtOwnLink();
writeInvitation();
new MutationObserver(followScreen).observe(document.body, { childList: true, subtree: true });
addEventListener("pagehide", () => state && remember(state, game));
addEventListener("popstate", askOnBack);
addEventListener("click", ({ target }) => target.id === "copy" && copy(target));
setInterval(lookElsewhere, LOOK_EVERY_MS);
