// What browsers do to a page, as far as a test's Chromium can be made to do it.
import type { Locator, Page } from "@playwright/test";

/** An init script. As in a hidden Chromium tab, intervals and timers five deep do not run soon. */
export function throttleTimers(): void {
  const later = window.setTimeout.bind(window);
  let depth = 0;
  const setTimeout = (run: () => void, delay: number) => {
    const own = depth + 1;
    const nested = () => {
      depth = own;
      run();
      depth = 0;
    };
    return later(nested, own < 5 ? delay : 3_600_000);
  };
  Object.assign(window, { setTimeout, setInterval: () => 0 });
}

/** An init script. As in a hidden Safari tab, only a context started within a gesture is heard. */
export function hideInSafari(): void {
  Object.defineProperty(document, "hidden", { get: () => true });
  const allowed = new WeakSet<BaseAudioContext>();
  const { resume } = AudioContext.prototype;
  AudioContext.prototype.resume = function () {
    if (window.event instanceof UIEvent) allowed.add(this);
    return resume.call(this);
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function () {
    if (allowed.has(this.context)) document.body.dataset.chimed = "yes";
    start.call(this);
  };
}

/** Turns Chromium's own forced dark mode on or off. */
export async function darkSwitch(page: Page): Promise<(enabled: boolean) => Promise<unknown>> {
  await page.emulateMedia({ colorScheme: "dark" });
  const devtools = await page.context().newCDPSession(page);
  return (enabled) => devtools.send("Emulation.setAutoDarkModeOverride", { enabled });
}

/** What is on the screen in the middle of each element, after the page's own top corner. */
export async function pixels(elements: Locator): Promise<string[]> {
  const picture = [...(await elements.page().screenshot({ fullPage: true }))];
  return elements.evaluateAll(async (all, picture) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(picture)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen?.drawImage(image, 0, 0);
    const middles = all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [scrollX + x + width / 2, scrollY + y + height / 2];
    });
    return [[1, 1], ...middles].map(
      ([x, y]) => `${pen?.getImageData(x, y, 1, 1).data.slice(0, 3)}`,
    );
  }, picture);
}
