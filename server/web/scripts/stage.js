// The stage, on a phone or the projector: the server sends the screen, and its buttons carry their moves.
import { socketTo, swap } from "./parts.js";

const screen = document.querySelector(".stage");
const status = document.querySelector("#status");
const key = `deixis:token:${location.pathname}`;
const random = () => crypto.getRandomValues(new BigUint64Array(3)).join("");
localStorage[key] ??= random();
let socket;

function connect() {
  socket = socketTo(`${location.pathname}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ token: localStorage[key] }));
  socket.onmessage = ({ data }) => {
    const { html, refused, done } = JSON.parse(data);
    status.textContent = refused ?? "";
    if (html) swap(screen, html);
    if (done) screen.querySelector("form")?.reset();
  };
  socket.onclose = () => {
    status.textContent = status.dataset.offline;
    setTimeout(connect, 1000 + 1000 * Math.random());
  };
}

function send(move) {
  if (socket.readyState === WebSocket.OPEN) socket.send(move);
}

screen.addEventListener("click", ({ target }) => {
  const move = target.closest("[data-move]")?.dataset.move;
  if (move) send(move);
});
screen.addEventListener("keydown", (key) => {
  // The Enter that confirms Chinese input must not submit.
  if (key.key === "Enter" && (key.isComposing || key.keyCode === 229)) key.preventDefault();
});
screen.addEventListener("submit", (event) => {
  event.preventDefault();
  send(JSON.stringify(Object.fromEntries(new FormData(event.target))));
});
connect();
