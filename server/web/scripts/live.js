// The dashboard: brings a page into line with what the server sends.
import { socketTo } from "./parts.js";

for (const link of document.querySelectorAll("[data-path]")) {
  link.textContent = location.origin + link.dataset.path;
}

// A search for one id is typed, and ends in Enter. A list is pasted.
document.querySelector(".lookup textarea")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

const live = document.querySelector("[data-live]");
const lost = document.querySelector("#lost");

/** A link, or a row with one, never turns into another under somebody's finger. */
function keyOf(node) {
  const link = node.nodeName === "TR" ? node.querySelector("a") : node;
  return `${node.nodeName} ${link?.getAttribute?.("href") ?? ""}`;
}

/** Changes nodes in place, so that each keeps its focus, scroll, typed text or being open. */
function patch(shown, fresh) {
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  for (const node of [...shown.childNodes]) if (!wanted.has(keyOf(node))) node.remove();
  let next = shown.firstChild;
  for (const node of [...fresh.childNodes]) {
    if (next && keyOf(next) === keyOf(node)) {
      if (!next.isEqualNode(node)) update(next, node);
      next = next.nextSibling;
    } else shown.insertBefore(node, next);
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patch(shown, fresh);
}

function follow() {
  const socket = socketTo(live.dataset.live);
  socket.onmessage = ({ data }) => {
    lost.hidden = true;
    patch(live, Object.assign(document.createElement("template"), { innerHTML: data }).content);
    const next = live.querySelector("a[data-go]");
    if (next) location.replace(next.href);
  };
  socket.onclose = () => {
    lost.hidden = false;
    setTimeout(follow, 2000);
  };
}

if (live) follow();
