// Typing goes to the chat. Choosing takes Alt and a digit, or the arrows and Enter.

const REFERENTS = ".swatch, .tile";
const DIGIT = /^\p{Nd}$/u;

/** @type {(selector: string) => HTMLElement | undefined} */
const shown = (selector) =>
  [...document.querySelectorAll(selector)].find((element) => element.offsetParent);

const chatField = () => shown(".composer input, .practice input");

/**
 * The digit on a key in any layout or script, or 0.
 * @param {KeyboardEvent} event
 */
function digitOf({ key, code, location }) {
  // Windows spells characters with Alt and the number pad.
  if (location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD) return 0;
  if (DIGIT.test(key)) {
    // Unicode lays each script's digits out from 0 to 9.
    let value = 0;
    while (DIGIT.test(String.fromCodePoint(key.codePointAt(0) - value - 1))) value++;
    return value % 10;
  }
  // On a Mac, Option and a digit may be how somebody writes.
  const isWriting = "@#|".includes(key) || chatField()?.value;
  return isWriting ? 0 : Number(code.match(/^Digit(\d)$/)?.[1] ?? 0);
}

/** @param {KeyboardEvent} event */
function chooseByNumber(event) {
  const choices = shown(".listening > :is(.board, .grid), .practice .open, .item .choices");
  const choice = choices?.querySelectorAll(`${REFERENTS}, input`)[digitOf(event) - 1];
  if (!choice) return;
  event.preventDefault();
  if (event.repeat) return;
  // A pronoun still has to be confirmed, which Enter then does.
  if (choice.matches("input")) choice.focus();
  choice.click();
}

/**
 * Moves the focus among the referents.
 * @param {KeyboardEvent} event
 * @param {HTMLElement | undefined} board
 */
function steer(event, board) {
  const all = [...(board?.querySelectorAll(REFERENTS) ?? [])];
  const focused = all.indexOf(event.target);
  const from = focused < 0 ? all.findIndex(({ tabIndex }) => tabIndex === 0) : focused;
  if (from < 0) return;
  const columns = Number(getComputedStyle(board).getPropertyValue("--columns")) || all.length;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const ends = { Home: 0, End: all.length - 1 };
  // The first press shows where the cursor is. In the viewer, it shows already.
  const moves = focused >= 0 || board.closest("dialog");
  event.preventDefault();
  all[ends[event.key] ?? from + (moves ? steps[event.key] : 0)]?.focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isAltGraph = event.getModifierState?.("AltGraph");
  if (event.isComposing || event.metaKey || (event.ctrlKey && !isAltGraph)) return;
  const dialog = document.querySelector("dialog[open]");
  if (event.altKey && !isAltGraph) return dialog || chooseByNumber(event);

  const field = chatField();
  if (/^(Arrow|Home$|End$)/.test(key)) {
    if (dialog) return steer(event, dialog.querySelector(".grid"));
    if (target.matches(".chat") || (target === field && field.value)) return;
    // Above the practice are instructions, which the other keys scroll.
    const practice = /Left|Right/.test(key) ? shown(".practice .open") : undefined;
    return steer(event, shown(".round > :is(.board, .grid)") ?? practice);
  }
  const writes = /^(\S|Dead|Process)$/u.test(key) || key === "Backspace";
  const enlarges = "+=".includes(key) && target.closest(".pictures .grid");
  // The character follows the focus.
  if (writes && !enlarges && !dialog && !target.matches("input, textarea")) field?.focus();
});

// An input method starts only in a field, so the mouse leaves the focus there.
addEventListener("mousedown", (event) => {
  if (event.target.closest?.(".round > :is(.board, .grid) > *")) event.preventDefault();
});

addEventListener("click", ({ target, detail }) => {
  const isIdle = detail && target.closest(".round") && !target.closest("button, dialog");
  const isPractice = target.closest(".practice .swatch");
  if (!(isIdle || isPractice) || matchMedia("(pointer: coarse)").matches) return;
  setTimeout(() => `${getSelection()}` || chatField()?.focus());
});
