// Studies of any reference game: their files, the way in, and their tiles.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { inRound, inspect } from "./play.ts";
import type { Server } from "./server.ts";
import { answerSurvey, atStep, goOn } from "./study.ts";

const EXAMPLES = join(import.meta.dirname, "../../docs/examples/studies");

/** The quiz's statements that are false, in English and Chinese. */
const FALSE =
  /same place|before the speaker|whole game|answer my|answers my|位置都相同|还没发言|整局游戏|回答我的|回复我的/;

/** A study with brief pauses and no language check. `rest` starts inside `[game]`. */
export function referenceFile(rest: string, language = "en"): Record<string, string> {
  return quickened(`id = "game"\ntask = "reference"\n[game]\n${rest}\n`, language);
}

/** One of the manual's examples, with some of its `[game]` changed. */
export function exampleFile(name: string, game: string, language: string): Record<string, string> {
  const keys = game.split("\n").map((line) => line.split(" ")[0]);
  const text = readFileSync(join(EXAMPLES, name), "utf8")
    .replace(new RegExp(`^(${[...keys, "pause_seconds"].join("|")}) = .*\n`, "gm"), "")
    .replace(/^id = .*/m, 'id = "game"')
    .replace(/^(pictures|trials) = "/gm, `$&${EXAMPLES}/`)
    .replace("[game]", `[game]\n${game}`);
  return quickened(text, language);
}

function quickened(text: string, language: string): Record<string, string> {
  const pause = text.includes("pause_seconds") ? "" : "\npause_seconds = 0.3";
  const study = (text.includes("[quiz]") ? text : `${text}\n[quiz]\n`)
    .replace("[game]", `[game]${pause}`)
    .replace("[quiz]", "[quiz]\nlanguage_check = false\ncolour_check = false")
    .replace(/^colour_check = false #.*/m, "");
  return { "study.toml": `language = "${language}"\n${study}` };
}

export function linkTo(url: string, id: string): string {
  return `${url}/study/game?PROLIFIC_PID=${id}`;
}

/** From the consent page to the call. `untrue` matches the statements that this study makes false. */
export async function enrol(page: Page, { look = false, untrue = /^$/ } = {}): Promise<void> {
  await atStep(page, 1);
  await goOn(page);
  await atStep(page, 2);
  for (const exercise of await page.locator(".practice").all()) {
    if (await exercise.locator("input").count()) {
      await exercise.locator("input").fill("round");
      await page.keyboard.press("Enter");
    } else await exercise.locator(".swatch").nth(1).click();
  }
  if (look) await inspect(page, "instructions");
  await goOn(page);
  await atStep(page, 3);
  for (const question of await page.locator("fieldset").all()) {
    const statement = await question.locator("legend").innerText();
    const choice = FALSE.test(statement) || untrue.test(statement) ? 1 : 0;
    await question.getByRole("radio").nth(choice).check();
  }
  await goOn(page);
  await atStep(page, 4);
}

export async function begin(pages: Page[], options: Parameters<typeof enrol>[1] = {}) {
  await Promise.all(pages.map((page) => enrol(page, options)));
  for (const page of pages) await goOn(page);
}

/** Waits until the round's referents are on the screen. */
export async function opened(page: Page, round: number): Promise<void> {
  await inRound(page, round);
  await expect(page.locator(".round > .grid:not(.blank)")).toBeVisible();
}

/** Returns the speaker, then the listener. */
export async function byRole(pages: Page[], round = 1): Promise<Page[]> {
  for (const page of pages) await opened(page, round);
  return (await pages[0].locator(".target").count()) ? pages : pages.toReversed();
}

export function tiles(page: Page): Locator {
  return page.locator(".round > .grid .tile");
}

/** What each of these tiles shows: a picture's address, or a colour. */
export function shownIn(some: Locator): Promise<string[]> {
  return some
    .locator(".paint")
    .evaluateAll((all) =>
      all.map((paint) => paint.querySelector("img")?.src || paint.style.backgroundColor),
    );
}

/** Where the listener has the speaker's target. */
export async function targetPlace(speaker: Page, listener: Page): Promise<number> {
  const [target] = await shownIn(speaker.locator(".round > .grid .target"));
  // The two may have come by different ports.
  const name = (shown: string) => shown.split("/").at(-1);
  return (await shownIn(tiles(listener))).map(name).indexOf(name(target));
}

export async function choose(listener: Page, place: number): Promise<void> {
  await listener.locator(".open .tile").nth(place).click();
}

/** Notes each text that an element comes to have, however briefly. Returns a reader of the notes. */
export async function watch(page: Page, selector: string): Promise<() => Promise<string[]>> {
  const notes = await page.evaluateHandle((selector) => {
    const texts: string[] = [];
    const note = () => {
      const text = document.querySelector(selector)?.textContent;
      if (text && text !== texts.at(-1)) texts.push(text);
    };
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(note).observe(document.body, everything);
    return texts;
  }, selector);
  return () => notes.jsonValue();
}

/** From the survey to the last page, which must say that the study was completed. */
export async function finish(page: Page): Promise<void> {
  await answerSurvey(page, "fun", 5);
  await goOn(page);
  await expect(page.locator("h1")).toHaveText(/Thank you!|谢谢你！/);
}

/** Some columns of the table of trials. */
export function trials(server: Server, ...columns: string[]): string[][] {
  return server.export("--format", "trials").map((row) => columns.map((name) => row[name]));
}

/** The window that a phone's keyboard leaves. */
export const KEYBOARD_OPEN = { width: 360, height: 330 };

export function boxes(page: Page) {
  return tiles(page).evaluateAll((all) => all.map((tile) => tile.getBoundingClientRect().toJSON()));
}
