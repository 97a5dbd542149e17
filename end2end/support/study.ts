import { expect, type Page, test } from "@playwright/test";
import { inRound, inspect, paints, say, targetPaint } from "./play.ts";
import { deixis } from "./server.ts";

/** The right choices of the language check. */
const RIGHT =
  /broth|weary|sparrow|broom|deep|mitten|tisane|fourbu|moineau|serpillière|lisse|moufle|豆浆|疲惫|麻雀|扫帚|深|戒指/;

const LANGUAGE_CHECK = ["language_check = false", "language_check = true"];

export const STUDY = ["--study", "study.toml"];

/** The printed study, cut to three quick rounds. */
export function studyFile(language: string, ...edits: [string, string][]): string {
  const printed = deixis(["study", "new", "--language", language]);
  const quick = [
    ["rounds = 50", "rounds = 3"],
    LANGUAGE_CHECK,
    ["pause_seconds = 3", "pause_seconds = 0.3"],
    ...edits,
  ];
  return quick.reduce((text, [from, to]) => text.replace(from, to), printed);
}

/** The printed pronoun study, cut to three items. */
export function pronounStudyFile(language: string, ...edits: [string, string][]): string {
  const printed = deixis(["study", "new", "--task", "pronouns", "--language", language]);
  const quick = [
    ["items_each = 20", "items_each = 3"],
    ["catch_items = 2", "catch_items = 0"],
    LANGUAGE_CHECK,
    ...edits,
  ];
  return quick.reduce((text, [from, to]) => text.replace(from, to), printed);
}

export function studyLink(url: string, language: string, id: string): string {
  return `${url}/study/colours-${language}?PROLIFIC_PID=${id}&STUDY_ID=s1&SESSION_ID=x${id}`;
}

export async function atStep(page: Page, step: number): Promise<void> {
  await expect(page.locator(".study progress")).toHaveJSProperty("value", step);
}

export function goOn(page: Page): Promise<void> {
  return page.locator(".panel .primary").click();
}

/** Notes on each canvas what is drawn on it, in place of a pair of eyes. */
export function readPictures(): void {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    this.canvas.dataset.drawn = `${this.canvas.dataset.drawn ?? ""}${text}\n`;
    fillText.call(this, text, ...place);
  };
}

/** The `rules` true-or-false questions come first, and take turns to be true. */
export async function answerQuiz(page: Page, rules = 4): Promise<void> {
  await expect(page.locator("canvas[data-drawn]")).toHaveCount(2);
  for (let index = 0; index < rules + 2; index++) {
    const drawn =
      index < rules
        ? null
        : await page
            .locator("canvas")
            .nth(index - rules)
            .getAttribute("data-drawn");
    const right =
      drawn
        ?.split("\n")
        .slice(1)
        .findIndex((choice) => RIGHT.test(choice)) ?? index % 2;
    await page.locator("fieldset").nth(index).getByRole("radio").nth(right).check();
  }
}

export async function practise(page: Page): Promise<void> {
  await atStep(page, 2);
  await page.locator(".practice .swatch").nth(1).click();
  await page.locator(".practice input").fill("yellow");
  await page.keyboard.press("Enter");
}

export async function fillQuiz(page: Page, rules = 4): Promise<void> {
  await atStep(page, 3);
  await page.addInitScript(readPictures);
  await page.reload();
  await answerQuiz(page, rules);
}

export async function checkVision(page: Page): Promise<void> {
  await atStep(page, 4);
  // A double click must answer one trial, but Firefox's driver sends it as two single clicks.
  const clickCount = test.info().project.name === "chromium" ? 2 : 1;
  for (let trial = 0; trial < 8; trial++)
    await page
      .locator(".patches button")
      .nth(trial % 2)
      .click({ clickCount });
}

/** From the consent page to the waiting room. With `look`, each screen is inspected on the way. */
export async function onboard(page: Page, look = false): Promise<void> {
  const see = (name: string) => (look ? inspect(page, name) : undefined);
  await atStep(page, 1);
  await see("consent");
  await goOn(page);

  await practise(page);
  await see("instructions");
  await goOn(page);

  await fillQuiz(page);
  if (look) {
    // A first try that fails, so that the second has to start from a clean form.
    await page.getByRole("radio").nth(1).check();
    await goOn(page);
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(page.locator("input:checked")).toHaveCount(0);
    await answerQuiz(page);
  }
  await expect(page.locator("form.questions")).not.toContainText(RIGHT);
  await see("quiz");
  await goOn(page);

  await atStep(page, 4);
  await see("vision");
  await checkVision(page);
  await atStep(page, 5);
}

/** From the consent page to the first round. Returns the speaker, then the listener. */
export async function pairUp(pages: Page[]): Promise<Page[]> {
  await Promise.all(pages.map((page) => onboard(page)));
  for (const page of pages) await goOn(page);
  for (const page of pages) await inRound(page, 1);
  return (await pages[0].locator(".target").count()) ? pages : pages.toReversed();
}

/** From a pronoun study's consent page to its first item. */
export async function startJudging(page: Page): Promise<void> {
  for (const step of [1, 2]) {
    await atStep(page, step);
    await goOn(page);
  }
  await fillQuiz(page, 2);
  await goOn(page);
  await atStep(page, 4);
  await goOn(page);
  await expect(page.locator(".passage")).toBeVisible();
}

/** Confirms Leave, which is the header's last button. */
export async function leave(page: Page): Promise<void> {
  await page.locator("header > button").last().click();
  await page.locator("dialog[open] button").last().click();
}

export async function report(page: Page, reason: string): Promise<void> {
  await page.locator("header > button").first().click();
  await page.locator("dialog[open] textarea").fill(reason);
  await page.locator("dialog[open] button").last().click();
}

/** Wins a round, whichever page has which role. */
export async function winRound(pages: Page[], round: number, text: string): Promise<void> {
  for (const page of pages) await inRound(page, round);
  const [speaker, listener] = (await pages[0].locator(".target").count())
    ? pages
    : pages.toReversed();
  const place = (await paints(listener)).indexOf(await targetPaint(speaker));
  await say(speaker, text);
  await listener.locator(".open .swatch").nth(place).click();
}

export async function answerSurvey(page: Page, comment: string, step = 6): Promise<void> {
  await atStep(page, step);
  for (const question of await page.locator("fieldset").all())
    await question.getByRole("radio").first().check();
  await page.locator("textarea").fill(comment);
}
