// The stage, on a phone or the projector: the server sends the screen, and its buttons carry their moves.
import { show } from "./parts.js";
import { followKeys } from "./stage-keys.js";
import { Link } from "./stage-link.js";

/** In milliseconds: how long after a press another is taken for its double, */
const REST = 400;
/** a finger may hold the screen still, */
const LONGEST_HOLD = 3000;
/** and a refusal is shown. */
const NOTICE = 6000;

const screen = document.querySelector("main");
const status = document.querySelector("#status");
const isProjector = screen.matches(".projector");
let html = "";
let isResting = false;
let isHeld = false;
let hold;
let notice;
/** The pass that the presenter was last warned of, and until when it can be confirmed. */
let warned;

const link = new Link({
  isProjector,
  show(fresh) {
    html = fresh;
    if (!notice) status.textContent = "";
    draw();
    if (status.textContent === warned?.warning && !screen.querySelector("[data-pass]")) tell("");
  },
  answer({ text }, refusal) {
    tell(refusal ?? "", refusal && NOTICE);
    const field = screen.querySelector("input");
    if (!refusal && text && field?.value.startsWith(text))
      field.value = field.value.slice(text.length);
    draw();
  },
  lose() {
    tell(status.dataset.offline);
    draw();
  },
});

function tell(text, duration) {
  clearTimeout(notice);
  notice = duration && setTimeout(() => tell(""), duration);
  status.textContent = text;
}

function draw() {
  if (isHeld) return;
  show(screen, html);
  const waiting = link.waiting.map((move) => JSON.parse(move));
  const vote = link.waiting[waiting.findLastIndex(({ type }) => type === "vote")];
  for (const button of screen.querySelectorAll("button")) {
    const { move } = button.dataset;
    const isSwatch = button.matches(".swatch");
    const isBusy = button.form
      ? waiting.some(({ text }) => text)
      : move && (isSwatch ? move === vote : link.waiting.includes(move));
    if (isBusy) button.ariaBusy = true;
    if (isResting && move && !isSwatch) button.ariaDisabled = true;
  }
}

/** What replaces a button must not get the second half of a double click, tap or key press. */
function rest() {
  isResting = true;
  setTimeout(() => {
    isResting = false;
    draw();
  }, REST);
}

/**
 * Passing over a silent speaker takes a second press. If they write just before it, it does nothing,
 * or it would reveal a round that has had no votes.
 */
function moveOf({ key, move, pass, warning }) {
  const meant = key === "next" && Date.now() < warned?.until && warned.pass;
  warned = undefined;
  if (meant) return meant === pass && pass;
  if (pass) {
    warned = { pass, warning, until: Date.now() + NOTICE };
    tell(warning, NOTICE);
  }
  return move;
}

function press(button, clicks = 1) {
  if (!button?.matches("[data-move], [data-pass]")) return;
  if (!button.matches(".swatch")) {
    if (isResting || clicks > 1) return;
    rest();
  }
  const move = moveOf(button.dataset);
  if (move) link.send(move);
  draw();
}

/** While a finger is down, nothing moves from under it or changes its meaning. */
function releaseAfter(delay) {
  clearTimeout(hold);
  hold = setTimeout(() => {
    isHeld = false;
    draw();
  }, delay);
}

screen.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button")) return;
  isHeld = true;
  releaseAfter(LONGEST_HOLD);
});
// A tap's click comes a moment after the finger lifts.
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => releaseAfter(100));
screen.addEventListener("click", ({ target, detail }) => {
  isHeld = false;
  press(target.closest("button"), detail);
});
screen.addEventListener("keydown", (key) => {
  // The Enter that confirms Chinese input must not submit.
  if (key.key === "Enter" && (key.isComposing || key.keyCode === 229)) key.preventDefault();
});
screen.addEventListener("submit", (event) => {
  event.preventDefault();
  const { dataset, elements } = event.target;
  link.send(JSON.stringify({ ...JSON.parse(dataset.sends), text: elements.text.value }));
  rest();
  draw();
});
if (isProjector) followKeys(press);
