import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../support/fixtures.ts";
import { inspect, say } from "../support/play.ts";
import { goOn } from "../support/study.ts";

const SECRET = "correct-horse-battery";

async function signIn(page: Page): Promise<void> {
  await page.getByLabel("Secret").fill(SECRET);
  await goOn(page);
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
