// Typing never chooses, and one press is one action.
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, invitation, lines, say } from "../support/play.ts";
import { begin, linkTo, opened, referenceFile } from "../support/reference.ts";
import { atStep, goOn, STUDY } from "../support/study.ts";

const QUESTION = "2 greens? which of the 3";
const referents = (page: Page) => page.locator(".round > :is(.board, .grid) > button");

async function pair(visit: (url: string) => Promise<Page>, url: string, query = "") {
  const speaker = await visit(`${url}/play?way=friend&part=speaker${query}`);
  const listener = await visit(await invitation(speaker));
  await expect(speaker.locator(".target")).toBeVisible();
  await say(speaker, "the dull one");
  await expect(listener.locator(".open")).toBeVisible();
  return [speaker, listener];
}

for (const [game, query] of [
  ["colours", ""],
  ["figures", "&figures=true"],
]) {
  test(`with ${game}, typing goes to the chat from anywhere, and Alt+2 then chooses`, {
    tag: "@firefox",
  }, async ({ serve, visit }) => {
    const server = await serve(["--feedback-ms", "60000"]);
    const [speaker, listener] = await pair(visit, server.url, query);
    await listener.bringToFront();
    await listener.keyboard.type("2\n");
    await listener.keyboard.press("ArrowRight");
    await expect(referents(listener).first()).toBeFocused();
    await expect(referents(listener).first()).toHaveCSS("outline-style", "none");
    await inspect(listener, "cursor");
    await listener.keyboard.type(`${QUESTION}\n`);
    await listener.locator("header > button").focus();
    await listener.keyboard.type("1 more\n");
    await expect(lines(speaker)).toHaveText(["the dull one", "2", QUESTION, "1 more"]);
    await expect(speaker.locator(".clicked")).toHaveCount(0);
    await listener.keyboard.press("Alt+2");
    await expect(referents(listener).nth(1)).toHaveClass(/clicked/);
  });
}

test("any script's digits choose, and so do the arrows, round after round", async ({
  serve,
  visit,
}) => {
  const presses = [
    [{ key: "٢" }, 2],
    [{ key: "۳" }, 3],
    [{ key: "१" }, 1],
    [{ key: "２" }, 2],
    [{ key: "é", code: "Digit2" }, 2],
    [{ key: "£", code: "Digit3" }, 3],
  ] as const;
  const server = await serve(["--feedback-ms", "0", "--pace", "instant", "--rounds", "7"]);
  const page = await visit(`${server.url}/play?way=model&part=listener`);
  const field = page.locator(".composer input");
  for (const [index, [key]] of presses.entries()) {
    await inRound(page, index + 1);
    await expect(page.locator(".open")).toBeVisible();
    // How a Mac writes # on a British keyboard.
    await field.dispatchEvent("keydown", { key: "#", code: "Digit1", altKey: true });
    await field.dispatchEvent("keydown", { ...key, altKey: true });
  }
  await inRound(page, 7);
  await expect(page.locator(".open")).toBeVisible();
  for (const key of ["ArrowUp", "End", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("h1")).toHaveText("Game over");
  const clicks = server.export("--with-model").map((row) => Number(row.clickLocL));
  expect(clicks).toEqual([...presses.map(([, place]) => place), 2]);
});

test("an input method starts at once, and its digits and arrows pick only words", async ({
  serve,
  visit,
}) => {
  const server = await serve();
  const [speaker, listener] = await pair(visit, server.url, "&lang=zh");
  const field = listener.locator(".composer input");
  await expect(field).toBeFocused();
  await listener.locator("h1").click();
  await expect(field).toBeFocused();
  const devtools = await listener.context().newCDPSession(listener);
  await devtools.send("Input.imeSetComposition", {
    text: "shen",
    selectionStart: 4,
    selectionEnd: 4,
  });
  for (const key of [{ key: "ArrowDown" }, { key: "2", altKey: true }, { key: "Enter" }])
    await field.dispatchEvent("keydown", { ...key, isComposing: true });
  await devtools.send("Input.insertText", { text: "深的？" });
  await listener.keyboard.press("Enter");
  await expect(lines(speaker)).toHaveText(["the dull one", "深的？"]);
  await expect(speaker.locator(".clicked")).toHaveCount(0);
});

test("a group's listeners type safely, and Leave and Report fit a finger", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile("set = 6\npause_seconds = 60\nlisteners = 2"));
  const pages = await Promise.all(
    ["ann", "bo", "cy"].map((id) => visit(linkTo(server.url, id), PHONE)),
  );
  await begin(pages);
  for (const page of pages) await opened(page, 1);
  const listens = await Promise.all(pages.map((page) => page.locator(".listening").count()));
  const [speaker, listener] = [0, 1].map((count) => pages[listens.indexOf(count)]);
  await speaker.keyboard.type("a bird\n");
  await expect(lines(listener)).toHaveCount(1);
  await listener.keyboard.type(`${QUESTION}\n`);
  await expect(lines(speaker)).toHaveText(["a bird", QUESTION]);
  await listener.keyboard.press("Alt+5");
  await expect(referents(listener).nth(4)).toHaveClass(/clicked/);
  for (const height of [640, 330]) {
    await listener.setViewportSize({ width: 360, height });
    for (const name of ["Leave", "Report"]) {
      const box = await listener.getByRole("button", { name, exact: true }).boundingBox();
      expect(Math.min(box?.width ?? 0, box?.height ?? 0)).toBeGreaterThanOrEqual(44);
    }
    await inspect(listener, `group-${height}`);
  }
});

for (const [tag, file] of [
  ["en", { "study.toml": 'id = "game"\nlanguage = "en"\n' }],
  ["zh", referenceFile("set = 6", "zh")],
] as const) {
  test(`the practice takes the game's keys, and fits 320 px, in ${tag}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(STUDY, file);
    const page = await visit(linkTo(server.url, "ann"), { width: 320, height: 568 });
    await atStep(page, 1);
    await goOn(page);
    await atStep(page, 2);
    await page.keyboard.type(QUESTION);
    await page.keyboard.press("ArrowRight");
    await expect(page.locator(".practice .swatch").first()).toBeFocused();
    await expect(page.locator(".practice input")).toBeHidden();
    await page.keyboard.press("Alt+2");
    await expect(page.locator(".practice input")).toBeFocused();
    await page.keyboard.type("1 yellow\n");
    await expect(page.locator(".practice .mine")).toHaveText("1 yellow");
    await inspect(page, "practice");
  });
}

test("a double click, a double tap or a held key on Confirm leaves the reveal up", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--rounds", "3"]);
  const page = await visit(`${server.url}/play?way=pronouns`, WIDE);
  const [confirm, next] = ["Confirm", "Continue"].map((name) => page.getByRole("button", { name }));
  const staysRevealed = async (round: number) => {
    // The reload shows what the server has, whatever was on its way.
    await page.reload();
    await expect(page.locator(".item progress")).toHaveJSProperty("value", round);
    await next.click();
    await expect(next).toBeHidden();
  };

  await expect(confirm).toBeVisible();
  await page.keyboard.type(QUESTION);
  await expect(page.locator("input:checked")).toHaveCount(0);
  await page.keyboard.press("Alt+5");
  await expect(page.locator("[type=radio][value=il]")).toBeChecked();
  await page.keyboard.down("Enter");
  await next.focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await staysRevealed(1);

  await page.locator("[type=radio][value=il]").check();
  await confirm.click();
  await next.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await staysRevealed(2);

  await page.locator("[type=radio][value=il]").check();
  await confirm.click();
  // As Safari reports a second tap: with a count of one.
  await next.evaluate((button) => {
    for (const _ of [1, 2])
      button.dispatchEvent(new PointerEvent("pointerup", { pointerType: "touch", bubbles: true }));
    button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
  });
  await staysRevealed(3);

  // Nor does the last press reach the summary's links.
  await page.getByRole("link", { name: "Play again" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await inspect(page, "summary");
  await expect(page.locator("h1")).toHaveText("Game over");
});
