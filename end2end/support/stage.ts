import { expect, type Locator, type Page } from "@playwright/test";
import { PHONE } from "./fixtures.ts";
import { signIn } from "./play.ts";

export const SECRET = "correct-horse-battery";
export const HD = { width: 1280, height: 720 };

type Visit = (url: string, viewport?: typeof HD) => Promise<Page>;

/** A stage, as its presenter has it. */
export class Stage {
  private constructor(
    readonly page: Page,
    /** Where guests join. */
    readonly link: string,
    private readonly visit: Visit,
  ) {}

  static async open(visit: Visit, url: string, language = "en", game = "colours"): Promise<Stage> {
    const page = await visit(`${url}/healthz`, HD);
    await signIn(page, url, SECRET);
    await page.goto(`${url}/admin/stage`);
    await page.locator(`input[value=${game}]`).check();
    await page.locator(`button[value=${language}]`).click();
    return new Stage(page, await page.locator("aside code").innerText(), visit);
  }

  button(key: string): Locator {
    return this.page.locator(`.controls [data-key=${key}]`);
  }

  /** Waits until the page takes a press again, as a person does without knowing it. */
  async key(key: string): Promise<void> {
    await expect(this.page.locator("[data-move][aria-disabled=true]")).toHaveCount(0);
    await this.page.keyboard.press(key);
  }

  async phone(name: string, link = this.link): Promise<Page> {
    const phone = await this.visit(link, PHONE);
    await write(phone, name);
    await expect(phone.locator(".you")).toContainText(name);
    return phone;
  }

  /** Guests called "Guest 0" and so on, who are plain sockets in one tab. */
  async crowd(size: number): Promise<Crowd> {
    const page = await this.visit(new URL("/healthz", this.link).href);
    const crowd = new Crowd(page, `${this.link.replace("http", "ws")}/socket`, size);
    await crowd.connect();
    await crowd.play((number) => ({ type: "join", text: `Guest ${number}` }));
    return crowd;
  }
}

declare const window: { sockets: WebSocket[] };

export class Crowd {
  constructor(
    private readonly page: Page,
    private readonly address: string,
    private readonly size: number,
  ) {}

  async connect(): Promise<void> {
    await this.page.evaluate(
      async ({ address, size }) => {
        window.sockets = Array.from({ length: size }, () => new WebSocket(address));
        const greet = (socket: WebSocket, number: number) =>
          new Promise((shown) => {
            socket.onopen = () => socket.send(`{"token":"${String(number).padStart(32, "0")}"}`);
            socket.onmessage = shown;
          });
        await Promise.all(window.sockets.map(greet));
      },
      { address: this.address, size: this.size },
    );
  }

  /** Each makes their move, if they have one, and none may be refused. */
  async play(moveOf: (number: number) => object | false): Promise<void> {
    const moves = Array.from({ length: this.size }, (_, number) => moveOf(number));
    const refusals = await this.page.evaluate((moves) => {
      const play = (socket: WebSocket, number: number) =>
        new Promise((answered) => {
          if (!moves[number]) return answered(undefined);
          socket.onmessage = ({ data }) => {
            const { html, refused } = JSON.parse(data);
            if (!html) answered(refused);
          };
          socket.send(JSON.stringify(moves[number]));
        });
      return Promise.all(window.sockets.map(play));
    }, moves);
    expect(refusals.filter(Boolean)).toEqual([]);
  }
}

export async function write(phone: Page, text: string): Promise<void> {
  await phone.locator("input[name=text]").fill(text);
  await phone.keyboard.press("Enter");
}

export function vote(phone: Page, place: number): Promise<void> {
  return phone.locator(".open .swatch").nth(place).click();
}

/** The place that a speaker's phone marks. */
export async function targetOn(phone: Page): Promise<number> {
  await expect(phone.locator("form")).toBeVisible();
  return phone
    .locator(".swatch")
    .evaluateAll((all) => all.findIndex((swatch) => swatch.matches(".target")));
}

/** No word runs out of its swatch or its button. */
export async function expectNoOverflow(page: Page): Promise<void> {
  const spilt = await page
    .locator("main button")
    .evaluateAll((all) =>
      all
        .filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight)
        .map((it) => it.outerHTML),
    );
  expect(spilt).toEqual([]);
}
