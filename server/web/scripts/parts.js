/** Replaces those children of `container` that differ from the same children of `html`. */
export function swap(container, html, isBusy = () => false) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  [...fresh.content.children].forEach((part, index) => {
    const shown = container.children[index];
    if (!shown) container.append(part);
    else if (!shown.isEqualNode(part) && !isBusy(shown)) shown.replaceWith(part);
  });
}

export function socketTo(path) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + path);
  if (path.startsWith("/admin/")) socket.addEventListener("close", signInIfNeeded);
  return socket;
}

/** A restart ends every session, and a socket cannot tell that from a server that is down. */
async function signInIfNeeded() {
  const response = await fetch("/admin", { method: "HEAD" }).catch(() => undefined);
  if (response?.status === 401) location.reload();
}
