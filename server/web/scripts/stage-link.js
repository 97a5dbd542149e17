// A stage's connection. It notices a link that has died silently, and sends each move until the
// server has answered it. The server makes sure that a move which comes twice counts once.
import { socketTo } from "./parts.js";

/** In milliseconds: how long a link may be quiet before it is tried, and an answer may take. */
const QUIET = 5000;
const PATIENCE = 4000;
/** A hall's network can be slow to open one. */
const PATIENCE_TO_CONNECT = 10_000;
const RETRY = 1000;

/** A browser that keeps nothing can still play, until it reloads. */
function kept(storage, name, value) {
  try {
    const key = `deixis:${name}:${location.pathname}`;
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value ?? null;
  }
}

export class Link {
  /** Whether the screen is the one that this socket was sent. */
  isLive = false;
  /** The moves that have had no answer, as JSON. They go one at a time. */
  waiting = JSON.parse(kept("sessionStorage", "moves") ?? "[]");
  /** How often the first of them has gone out. One from before a reload may have. */
  #tries = this.waiting.length;
  #isAsking = false;
  #token =
    kept("localStorage", "token") ??
    kept("localStorage", "token", crypto.getRandomValues(new BigUint64Array(3)).join(""));
  #socket;
  #timer;
  #page;

  /** @param {{isProjector: boolean, show(html: string): void, answer(move: object, refusal?: string): void, lose(): void}} page */
  constructor(page) {
    this.#page = page;
    this.#connect();
    // A phone that wakes, or changes networks, has usually lost its link without a word.
    addEventListener("online", () => this.#probe());
    document.addEventListener("visibilitychange", () => this.#probe());
  }

  send(move) {
    if (this.waiting.at(-1) === move) return;
    this.waiting.push(move);
    this.#keep();
    this.#ask();
  }

  /** A guest's moves outlast a reload. A presenter's must not fire at the next sign-in. */
  #keep() {
    if (!this.#page.isProjector) kept("sessionStorage", "moves", JSON.stringify(this.waiting));
  }

  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }

  #connect() {
    const socket = socketTo(`${location.pathname}/socket`);
    const hello = { token: this.#token, language: document.documentElement.lang };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(PATIENCE_TO_CONNECT, () => this.#lose());
  }

  #lose() {
    // A dead socket can take minutes to close, so it is not waited for.
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.isLive = this.#isAsking = false;
    this.#page.lose();
    this.#after(RETRY * (0.5 + Math.random()), () => this.#connect());
  }

  #transmit(text) {
    this.#socket.send(text);
    this.#isAsking = true;
    this.#after(PATIENCE, () => this.#lose());
  }

  #probe() {
    if (this.isLive && !this.#isAsking) this.#transmit('{"type":"ping"}');
  }

  #ask() {
    if (!this.isLive || this.#isAsking) return;
    if (this.waiting.length === 0) return this.#after(QUIET, () => this.#probe());
    this.#tries++;
    this.#transmit(this.waiting[0]);
  }

  /** Only an answer shows that the link works both ways, so a new screen does not put off the limit. */
  #receive({ html, pong, refused, reason }) {
    if (html) {
      const wasLive = this.isLive;
      this.isLive = true;
      this.#page.show(html);
      if (!wasLive) this.#ask();
      return;
    }
    this.#isAsking = false;
    if (reason === "refused-not-stored") {
      this.#page.answer(JSON.parse(this.waiting[0]), refused);
      return this.#after(RETRY, () => this.#ask());
    }
    if (!pong) {
      // A press that went out twice has usually moved the stage on itself.
      const isOwnDoing = this.#tries > 1 && reason === "stage-moved-on";
      const move = JSON.parse(this.waiting.shift());
      this.#tries = 0;
      this.#keep();
      this.#page.answer(move, isOwnDoing ? undefined : refused);
    }
    this.#ask();
  }
}
