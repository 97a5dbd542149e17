// The stage, on a phone or the projector: the server sends the screen, and its buttons carry their moves.
import { socketTo, swap } from "./parts.js";

const screen = document.querySelector(".stage");
const status = document.querySelector("#status");
const key = `deixis:token:${location.pathname}`;
const random = () => crypto.getRandomValues(new BigUint64Array(3)).join("");
localStorage[key] ??= random();
let socket;
/** Whether the screen is the one that this socket was sent. */
let isLive = false;
/** The button whose move has had no answer, or the form that could not be sent. */
let pending;

function connect() {
  socket = socketTo(`${location.pathname}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ token: localStorage[key] }));
  socket.onmessage = ({ data }) => {
    const { html, refused, done } = JSON.parse(data);
    status.textContent = refused ?? "";
    const waiting = pending;
    if (!html || !isLive) keep(undefined);
    if (html) swap(screen, html);
    if (done) screen.querySelector("form")?.reset();
    if (isLive) return;
    isLive = true;
    if (waiting && isOffered(waiting)) send(waiting);
  };
  socket.onclose = () => {
    isLive = false;
    keep(pending);
    status.textContent = status.dataset.offline;
    setTimeout(connect, 1000 + 1000 * Math.random());
  };
}

function keep(control) {
  const button = () => pending?.querySelector("button") ?? pending;
  button()?.removeAttribute("aria-busy");
  pending = control;
  if (!isLive) button()?.setAttribute("aria-busy", "true");
}

/** A move from before a cut may have been made, or belong to a round that is over. */
function isOffered(control) {
  const buttons = [...screen.querySelectorAll("[data-move]")];
  return (
    control.isConnected || buttons.some(({ dataset }) => dataset.move === control.dataset.move)
  );
}

function send(control) {
  const { move } = control.dataset;
  // A button's move can be made twice, but a message would be said twice.
  keep(move || !isLive ? control : undefined);
  if (isLive) socket.send(move ?? JSON.stringify(Object.fromEntries(new FormData(control))));
}

screen.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (button) send(button);
});
screen.addEventListener("keydown", (key) => {
  // The Enter that confirms Chinese input must not submit.
  if (key.key === "Enter" && (key.isComposing || key.keyCode === 229)) key.preventDefault();
});
screen.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
connect();
