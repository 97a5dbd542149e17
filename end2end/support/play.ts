import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { PHONE, WIDE } from "./fixtures.ts";

export async function inRound(page: Page, round: number): Promise<void> {
  await expect(page.locator(".round progress")).toHaveJSProperty("value", round);
}

export async function say(page: Page, text: string): Promise<void> {
  await page.locator(".composer input").fill(text);
  await page.keyboard.press("Enter");
}

export function invitation(host: Page): Promise<string> {
  return host.locator("input[readonly]").inputValue();
}

export async function signIn(page: Page, url: string, secret: string): Promise<void> {
  await page.goto(`${url}/admin`);
  await page.getByLabel("Secret").fill(secret);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Secret")).toHaveCount(0);
}

/** A study's tab on the dashboard, with its script: until that has run, Enter in a box only starts a line. */
export async function openTab(admin: Page, name: string): Promise<void> {
  await admin.locator(".tabs").getByRole("link", { name }).click();
  await admin.waitForLoadState();
}

export function lines(page: Page) {
  return page.locator(".line:not(.unsent) bdi");
}

/** The swatches as they are painted, from the left. */
export function paints(page: Page): Promise<string[]> {
  return page
    .locator(".paint")
    .evaluateAll((all) => all.map((paint) => getComputedStyle(paint).backgroundColor));
}

export function targetPaint(page: Page): Promise<string> {
  return page
    .locator(".target .paint")
    .evaluate((paint) => getComputedStyle(paint).backgroundColor);
}

/** How this browser paints a colour of the export, such as `click` or `alt1`. */
export function paintOf(page: Page, row: Record<string, string>, prefix: string): Promise<string> {
  const [h, s, l] = ["H", "S", "L"].map((part) => row[`${prefix}Col${part}`]);
  return page.evaluate((hsl) => {
    const { style } = document.createElement("i");
    style.backgroundColor = hsl;
    return style.backgroundColor;
  }, `hsl(${h}, ${s}%, ${l}%)`);
}

/** Holds a screen to its width and to axe's serious rules, and leaves a screenshot in test-results. */
export async function inspect(page: Page, name: string): Promise<void> {
  const width = page.viewportSize()?.width ?? 0;
  const path = test.info().outputPath(`${name}-${width}.png`);
  await page.screenshot({ path, fullPage: true, animations: "disabled" });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    width,
  );
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`)).toEqual([]);
}

export async function inspectBoth(page: Page, name: string): Promise<void> {
  for (const size of [PHONE, WIDE]) {
    await page.setViewportSize(size);
    await inspect(page, name);
  }
}
