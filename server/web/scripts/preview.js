// A preview's page has one frame in place of a server, and remembers nothing.
const frame = document.querySelector("#frame").textContent;

Object.defineProperty(window, "localStorage", { value: { getItem: () => null, setItem() {} } });

window.WebSocket = class {
  readyState = 1;
  #beat = setInterval(() => this.#tell('{"type":"beat"}'), 5000);

  constructor() {
    setTimeout(() => this.onopen?.());
  }

  send(text) {
    const { type } = JSON.parse(text);
    if (type === "hello") this.#tell(frame);
    else if (!["typing", "loaded"].includes(type))
      parent.document.querySelector("a[rel=next]")?.click();
  }

  close() {
    clearInterval(this.#beat);
  }

  #tell(data) {
    setTimeout(() => this.onmessage?.({ data }));
  }
};
