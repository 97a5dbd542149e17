import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inspect, lines, say } from "../support/play.ts";
import { goOn } from "../support/study.ts";

const SECRET = "correct-horse-battery";
const LANGUAGES = [
  { tag: "en", name: "English", phrase: "dull green" },
  { tag: "zh", name: "中文", phrase: "暗淡 绿色" },
];

async function signIn(page: Page): Promise<void> {
  await page.getByLabel("Secret").fill(SECRET);
  await goOn(page);
}

for (const { tag, name, phrase } of LANGUAGES) {
  test(`the playground follows each word in ${tag}, and its address holds its state`, async ({
    serve,
    visit,
  }) => {
    const server = await serve();
    const page = await visit(`${server.url}/?lang=${tag}`);
    await page.locator('a[href^="/playground"]').click();
    await expect(page.locator(".said bdi")).toHaveCount(6);
    await expect(page.getByRole("alert")).toHaveCount(0);
    for (const [place, colour] of ["#19e619", "#669966", "#8040bf"].entries()) {
      await page.locator("input[type=color]").nth(place).fill(colour);
    }
    await page.locator("input[name=text]").pressSequentially(phrase);
    await expect(page.locator(".steps bdi")).toHaveText(phrase.split(" "));
    await expect(page.locator(".steps li").last().locator(".figure").nth(1)).toHaveText(
      /^([89]\d|100)%$/,
    );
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

  test(`a projector and three phones play a stage game in ${tag}`, async ({ serve, visit }) => {
    const server = await serve(["--admin-secret", SECRET]);
    const projector = await visit(`${server.url}/admin`, WIDE);
    await signIn(projector);
    await projector.getByRole("link", { name: "Stage" }).click();
    await inspect(projector, "stages");
    await projector.getByRole("button", { name }).click();
    const link = await projector.locator("aside code").innerText();
    const enter = async (nickname: string) => {
      const phone = await visit(link, PHONE);
      await phone.locator("input[name=text]").fill(nickname);
      await phone.keyboard.press("Enter");
      await expect(projector.locator(".names")).toContainText(nickname);
      return phone;
    };
    const vote = (phone: Page, place: number) => phone.locator(".open .swatch").nth(place).click();
    const press = (type: string) =>
      projector.locator(`.controls [data-move*='"${type}"']`).last().click();
    const [ann, bo] = [await enter("Ann"), await enter("小波")];
    await inspect(projector, "lobby");

    await press("begin");
    const late = await enter("Late");
    for (const [place, phone] of [ann, bo, late].entries()) await vote(phone, Math.min(place, 1));
    await expect(projector.locator(".controls")).toContainText("3");
    await expect(projector.locator(".target")).toHaveCount(0);
    await bo.reload();
    await expect(bo.locator(".swatch").nth(1)).toHaveClass(/clicked/);
    await inspect(bo, "vote");
    await press("reveal");
    await expect(projector.locator(".belief").first().locator(".figure")).toHaveText([
      "1",
      "2",
      "0",
    ]);
    await inspect(projector, "reveal");
    await inspect(bo, "reveal");

    await ann.locator(".controls button").click();
    await expect(projector.locator(".controls")).toContainText("Ann");
    await press("begin");
    await expect(ann.locator(".target")).toHaveCount(1);
    const target = await ann
      .locator(".swatch")
      .evaluateAll((all) => all.findIndex((swatch) => swatch.matches(".target")));
    await ann.locator("input[name=text]").fill(phrase);
    await ann.keyboard.press("Enter");
    await expect(lines(projector).last()).toHaveText(phrase);
    await expect(projector.locator(".target")).toHaveCount(0);
    for (const more of ["a", "b", "c"]) {
      await ann.locator("input[name=text]").fill(`${more} `.repeat(100));
      await ann.keyboard.press("Enter");
      await expect(lines(projector).last()).toContainText(`${more} ${more}`);
      await expect(ann.locator("input[name=text]")).toHaveValue("");
    }
    for (const part of [".board", ".controls"])
      await expect(projector.locator(part)).toBeInViewport({ ratio: 1 });
    await inspect(projector, "talk");

    await server.kill();
    await expect(bo.locator("#status")).not.toBeEmpty();
    await vote(bo, target);
    await expect(bo.locator(".swatch").nth(target)).toHaveAttribute("aria-busy", "true");
    await inspect(bo, "pending");
    await server.start();
    for (const page of [projector, bo]) await expect(page.locator("#status")).toBeEmpty();
    await expect(bo.locator(".swatch").nth(target)).toHaveClass(/clicked/);
    await projector.locator(".names li", { hasText: "Late" }).getByRole("button").click();
    await expect(late.locator(".swatch")).toHaveCount(0);
    await expect(projector.locator(".controls")).toContainText("1");
    await press("reveal");
    await expect(bo.locator("h1")).toContainText("✓");
    await press("finish");
    await expect(projector.locator(".leaders li")).toHaveCount(2);
    await inspect(projector, "result");
  });
}

test("the report is one page whose charts download as SVG, and the dashboard shows it", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--admin-secret", SECRET]);
  const speaker = await visit(`${server.url}/play?way=friend&part=speaker`);
  const listener = await visit(await speaker.locator("input[readonly]").inputValue());
  await say(speaker, "the darker green");
  await listener.locator(".open .swatch").first().click();
  await expect(listener.locator(".target")).toBeVisible();

  const page = await visit(`${server.url}/admin`, PHONE);
  await signIn(page);
  await page.getByRole("link", { name: "Agents" }).click();
  await inspect(page, "agents");
  await page.goto(`${server.url}/admin/study/demo/report`);
  await expect(page.locator("figure")).toHaveCount(14);
  await inspect(page, "report");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("a[download]").first().click(),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toMatch(/^<svg/);
  const roots = await page.locator("a[download]").evaluateAll((links) =>
    links.map((link) => {
      const svg = decodeURIComponent((link as HTMLAnchorElement).href.replace(/^.*?,/, ""));
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return parsed.querySelector("parsererror") ? "error" : parsed.documentElement.namespaceURI;
    }),
  );
  expect(new Set(roots)).toEqual(new Set(["http://www.w3.org/2000/svg"]));
  await expect(page.locator("[src], link, script")).toHaveCount(0);
});
