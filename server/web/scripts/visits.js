// What this browser remembers of its visits to the demo, so that it can find its way back.

/**
 * @typedef {object} Visit
 * @property {"inviting" | "playing" | "over"} state
 * @property {string} address
 * @property {string} game Its name, in the visit's language.
 * @property {number} at When it was last open.
 */

const PREFIX = "deixis:visit:";

/** @type {(path: string) => Visit | undefined} */
export function recall(path) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + path)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(state: Visit["state"], game: string) => void} */
export function remember(state, game) {
  const visit = { state, game, address: location.pathname + location.search, at: Date.now() };
  try {
    localStorage.setItem(PREFIX + location.pathname, JSON.stringify(visit));
  } catch {
    // Where storage is blocked, a game does not outlive its page anyway.
  }
}

/** @type {(base: string) => Visit[]} Those under a base path, newest first. */
export function visitsUnder(base) {
  try {
    const paths = Object.keys(localStorage)
      .filter((key) => ["play/", "join/"].some((way) => key.startsWith(PREFIX + base + way)))
      .map((key) => key.slice(PREFIX.length));
    return paths.flatMap((path) => recall(path) ?? []).sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}
