// The projector from a clicker or the keyboard, with the keys of a slide show.

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp", "Backspace"];
const BLANK = ["KeyB", "Period"];

/** Whether the key is the focused element's own. */
function isTaken({ key, target }) {
  if ([" ", "Enter"].includes(key)) return target.matches("button, a");
  return ["ArrowUp", "ArrowDown"].includes(key) && target.matches("[tabindex]:focus-visible");
}

/** @param {(button: HTMLElement | null) => void} press */
export function followKeys(press) {
  const { classList } = document.body;
  addEventListener("keydown", (event) => {
    const { key, code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const button = FORWARD.includes(key) ? "next" : BACK.includes(key) && "undo";
    if (!button && !BLANK.includes(code) && code !== "KeyF") return;
    const isBlank = classList.contains("blanked");
    // A key that is held down is one press, on a focused button too.
    if (isTaken(event) && !isBlank && !(event.repeat && event.target.matches("button"))) return;
    event.preventDefault();
    if (event.repeat) return;
    if (isBlank || BLANK.includes(code)) classList.toggle("blanked");
    else if (button) press(document.querySelector(`.controls [data-key=${button}]`));
    else if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.().catch(() => {});
  });
  addEventListener("click", ({ detail, target }) => {
    classList.remove("blanked");
    // Otherwise the clicker's next Space would press whatever the mouse pressed last.
    if (detail > 0) target.closest("button")?.blur();
  });
}
