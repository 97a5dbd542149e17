// One press is one action: its echo must not reach whatever has taken the control's place.

const CONTROLS = "a, button, label, summary, [type=radio], [type=checkbox]";
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

/** @type {PointerEvent | undefined} */
let lastTap;
let isSecondTap = false;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Safari counts clicks, but not taps.
addEventListener("pointerup", (tap) => {
  isSecondTap =
    tap.pointerType === "touch" &&
    lastTap !== undefined &&
    tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.screenX - lastTap.screenX, tap.screenY - lastTap.screenY) < DOUBLE_TAP_PX;
  lastTap = tap;
});

addEventListener(
  "click",
  (click) => {
    // A key's click has a count of 0.
    const isEcho = click.detail > 1 || (click.detail === 1 && isSecondTap);
    if (isEcho && click.target.closest?.(CONTROLS)) swallow(click);
  },
  true,
);

addEventListener(
  "keydown",
  (key) => {
    const presses = key.key === "Enter" || (key.key === " " && key.target.closest?.(CONTROLS));
    if (key.repeat && presses && !key.target.matches?.("textarea")) swallow(key);
  },
  true,
);
