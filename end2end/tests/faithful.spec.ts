import type { Page } from "@playwright/test";
import { darkSwitch, pixels } from "../support/browsers.ts";
import { expect, PHONE, test } from "../support/fixtures.ts";
import { inRound, lines, signIn } from "../support/play.ts";
import {
  atStep,
  checkVision,
  fillQuiz,
  goOn,
  practise,
  STUDY,
  studyFile,
  studyLink,
} from "../support/study.ts";

const SECRET = "correct-horse-battery";

async function expectUndarkened(page: Page, colours: string): Promise<string[]> {
  const [darken, swatches] = [await darkSwitch(page), page.locator(colours)];
  await expect(swatches.first()).toBeVisible();
  // Chromium darkens only the brightest colours, which a deal may not hold.
  await swatches.first().evaluate(({ style }) => style.setProperty("background-color", "#ff0"));
  await darken(false);
  const plain = await pixels(swatches);
  await darken(true);
  expect(await pixels(swatches)).toEqual(plain);
  await darken(false);
  return plain;
}

async function expectUntranslated(page: Page): Promise<void> {
  await expect(page.locator("main")).toHaveJSProperty("translate", false);
  await expect(page.locator("meta[name=google]")).toHaveAttribute("content", "notranslate");
}

for (const [background, shade] of [
  ["white", "255,255,255"],
  ["grey", "119,119,119"],
  ["black", "0,0,0"],
]) {
  test(`forced dark mode repaints nothing in a study on ${background}`, async ({
    serve,
    visit,
  }) => {
    const study = studyFile(
      "en",
      ['"black"', `"${background}"`],
      ['speaker = "person"', 'speaker = "model"'],
    );
    const server = await serve(STUDY, { "study.toml": study });
    const page = await visit(studyLink(server.url, "en", "ann"), PHONE);
    await goOn(page);
    await practise(page);
    expect((await expectUndarkened(page, ".paint")).slice(0, 2)).toEqual([shade, "255,255,0"]);
    await goOn(page);
    await fillQuiz(page);
    await goOn(page);
    await expectUndarkened(page, ".patches button");
    await checkVision(page);
    await atStep(page, 5);
    await goOn(page);
    await expectUndarkened(page, ".paint");
  });
}

test("the playground and the stage are kept from forced dark mode and translation", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--admin-secret", SECRET]);
  const page = await visit(
    `${server.url}/playground?a=%23ffff00&b=%23ffffff&c=%230000ff&text=yellow`,
  );
  await expectUndarkened(page, "input[type=color], circle");
  await expectUntranslated(page);

  await signIn(page, server.url, SECRET);
  await page.getByRole("link", { name: "Stage" }).click();
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("button", { name: "The model speaks" }).click();
  // Until then the projector redraws, which would undo the test's own paint.
  await expect(page.getByRole("button", { name: "Reveal" })).toBeEnabled();
  await expectUndarkened(page, ".paint");
  await expectUntranslated(page);
});

test("a browser may translate the front page, but not a game", async ({ serve, visit }) => {
  const page = await visit((await serve()).url);
  await expect(page.locator("main")).toHaveJSProperty("translate", true);
  await page.locator('a[href*="way=model&part=listener&lang"]').click();
  await inRound(page, 1);
  await expectUntranslated(page);
  for (const text of [lines(page).first(), page.locator(".progress")])
    await expect(text).toHaveJSProperty("translate", false);
});
