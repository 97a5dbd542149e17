// Offers the way back to the games and invitations that this browser has left open.
import { visitsUnder } from "./visits.js";

const HOUR = 3_600_000;
/** No game waits longer for a player. An invitation never expires, but is soon forgotten. */
const OFFERED_FOR = { playing: HOUR, inviting: 24 * HOUR };
const MOST = 3;

/** @param {import("./visits.js").Visit} visit */
function linkTo({ state, address, game }) {
  const link = document.getElementById(state).content.firstElementChild.cloneNode(true);
  link.href = address;
  link.querySelector("small").textContent = game;
  return link;
}

function offer() {
  const base = document.querySelector("link[rel=home]").getAttribute("href");
  const open = visitsUnder(base).filter(({ state, at }) => Date.now() - at < OFFERED_FOR[state]);
  const ways = document.getElementById("ways-back");
  ways.replaceChildren(...open.slice(0, MOST).map(linkTo));
  ways.hidden = open.length === 0;
}

offer();
// Back may bring the page out of the browser's memory as it was.
addEventListener("pageshow", ({ persisted }) => persisted && offer());
