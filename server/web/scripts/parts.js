/** Changes nodes in place, so that each keeps its focus, scroll, typed text or being open. */
export function show(container, html) {
  patch(container, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

/** A link, a row with one, or whatever has a key never turns into another under somebody's finger. */
function keyOf(node) {
  const link = node.nodeName === "TR" ? node.querySelector("a") : node;
  return `${node.nodeName} ${node.dataset?.key ?? link?.getAttribute?.("href") ?? ""}`;
}

function patch(shown, fresh) {
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  for (const node of [...shown.childNodes]) if (!wanted.has(keyOf(node))) node.remove();
  const had = new Set([...shown.childNodes].map(keyOf));
  let next = shown.firstChild;
  const drop = () => {
    const gone = next;
    next = next.nextSibling;
    had.delete(keyOf(gone));
    gone.remove();
  };
  for (const node of [...fresh.childNodes]) {
    const key = keyOf(node);
    if (node.dataset?.key && had.has(key)) while (next && keyOf(next) !== key) drop();
    if (next && keyOf(next) === key) {
      if (!next.isEqualNode(node)) update(next, node);
      next = next.nextSibling;
    } else shown.insertBefore(node, next);
  }
  while (next) drop();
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

/** `path` includes any base path. */
export function socketTo(path) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  const home = document.querySelector("link[rel=home]").getAttribute("href");
  if (path.startsWith(`${home}admin/`)) socket.addEventListener("close", reloadIfShutOut);
  return socket;
}

/** A socket cannot tell a session or a right that has ended from a server that is down. */
async function reloadIfShutOut() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if ([401, 403].includes(response?.status)) location.reload();
}
