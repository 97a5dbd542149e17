// The dashboard: brings a page into line with what the server sends.
import { show, socketTo } from "./parts.js";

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

function follow() {
  const socket = socketTo(live.dataset.live);
  socket.onmessage = ({ data }) => {
    lost.hidden = true;
    show(live, data);
    const next = live.querySelector("a[data-go]");
    if (next) location.replace(next.href);
  };
  socket.onclose = () => {
    lost.hidden = false;
    setTimeout(follow, 2000);
  };
}

if (live) follow();
