/** Replaces those children of `container` that differ from the same children of `html`. */
export function swap(container, html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  [...fresh.content.children].forEach((part, index) => {
    const shown = container.children[index];
    if (!shown) container.append(part);
    else if (!shown.isEqualNode(part)) shown.replaceWith(part);
  });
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
