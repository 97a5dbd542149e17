import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../support/fixtures.ts";
import { inspect } from "../support/play.ts";

const COLOURS = ["#19e619", "#669966", "#8040bf"];

function colours(page: Page): Promise<string[]> {
  return page
    .locator("input[type=color]")
    .evaluateAll((all) => all.map((input) => (input as HTMLInputElement).value));
}

function lastBelief(page: Page, place: number) {
  return page.locator(".steps li").last().locator(".figure").nth(place);
}

for (const { tag, phrase } of [
  { tag: "en", phrase: "dull green" },
  { tag: "zh", phrase: "暗淡 绿色" },
]) {
  test(`the playground follows each word in ${tag}, and its address holds its state`, async ({
    serve,
    visit,
  }) => {
    const server = await serve();
    const page = await visit(`${server.url}/?lang=${tag}`);
    await page.locator('a[href^="/playground"]').click();
    await expect(page.locator(".said bdi")).toHaveCount(6);
    await expect(page.getByRole("alert")).toHaveCount(0);
    for (const [place, colour] of COLOURS.entries()) {
      await page.locator("input[type=color]").nth(place).fill(colour);
    }
    await page.locator("input[name=text]").pressSequentially(phrase);
    await expect(page.locator(".steps bdi")).toHaveText(phrase.split(" "));
    await expect(lastBelief(page, 1)).toHaveText(/^([89]\d|100)%$/);
    await expect(page.locator("circle")).toHaveCount(192);
    await inspect(page, "playground");

    const phone = await visit(page.url(), PHONE);
    await expect(phone.locator(".steps")).toHaveText(
      (await page.locator(".steps").textContent()) ?? "",
    );
    await phone.locator("input[type=color]").last().fill("#ffffff");
    await expect(phone.getByRole("alert")).toBeVisible();
    await inspect(phone, "playground");
  });
}

test("the playground follows a conversation, keeps it, and says when the server is gone", async ({
  serve,
  visit,
}) => {
  const server = await serve();
  const page = await visit(`${server.url}/playground?a=%2319e619&b=669966&c=%23123456`);
  const shared = [...COLOURS.slice(0, 2), "#123456"];
  expect(await colours(page)).toEqual(shared);

  const turns = page.locator(".turns input:visible");
  await turns.click();
  for (const text of ["green", "the bright one?", "no"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  }
  await expect(turns).toHaveCount(4);
  await expect(page.locator(".steps small")).toHaveText(["Speaker", "Listener", "Speaker"]);
  await expect(lastBelief(page, 1)).toHaveText(/^([6-9]\d|100)%$/);
  await inspect(page, "conversation");

  for (const language of ["中文", "English"]) {
    await page.getByRole("link", { name: language }).click();
    await expect(page.locator("[aria-current]")).toHaveText(language);
    expect(await colours(page)).toEqual(shared);
  }
  await page.getByRole("link", { name: "Close" }).click();
  await expect(page).not.toHaveURL(/123456/);
  expect((await colours(page))[1]).toBe("#669966");
  await expect(turns.nth(1)).toHaveValue("the bright one?");

  await server.kill();
  await turns.nth(2).fill("yes");
  await expect(page.locator("#trouble")).toContainText("not answering");
  await expect(page.locator(".steps")).toBeHidden();
  await inspect(page, "offline");
  await server.start();
  await expect(page.locator(".steps bdi").last()).toHaveText("yes");
  await expect(page.locator("#trouble")).toBeEmpty();

  const headers = { "content-type": "application/json" };
  const data = Buffer.from("{'language':");
  const refusal = await page.request.post(`${server.url}/api/playground`, { headers, data });
  expect((await refusal.json()).error).toMatch(
    /^the body stops being JSON at line 1 column 2; send/,
  );
});
