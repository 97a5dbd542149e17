/** What a researcher does on the Prolific tab. `admin` is on any of the study's pages. */

import { expect, type Page } from "@playwright/test";
import { inspectBoth, openTab } from "../play.ts";
import type { StandIn } from "./stand-in.ts";

/** Edits that give a printed study its completion codes. */
export const CODES: [string, string][] = [
  ["REPLACE-COMPLETED", "C0MPLETE"],
  ["REPLACE-RETURNED", "RETURN3D"],
];

/** With `look`, each screen is inspected on the way. */
type Options = { look?: boolean };

export function openProlific(admin: Page): Promise<void> {
  return openTab(admin, "Prolific");
}

/** Presses a button that leads to a quote, and agrees to that. Returns the total with fees. */
async function spend(admin: Page, button: string | RegExp, look?: string): Promise<string> {
  await admin.getByRole("button", { name: button }).click();
  const total = await admin.locator(".tiles div", { hasText: "Total" }).locator("dd").innerText();
  if (look) await inspectBoth(admin, look);
  await admin.getByRole("button", { name: `for ${total}` }).click();
  await expect(admin.locator(".tiles")).toContainText("On Prolific");
  return total;
}

/** Makes the draft, and publishes it. Returns what the places cost. */
export async function launch(admin: Page, places: number, { look }: Options = {}): Promise<string> {
  await openProlific(admin);
  await admin.getByLabel("Name, which").fill("Describe and choose");
  await admin.getByLabel("Description").fill("A short game with a partner.");
  await admin.getByLabel("Minutes").fill("10");
  await admin.getByLabel("Places").fill(String(places));
  if (look) await inspectBoth(admin, "draft-form");
  await admin.getByRole("button", { name: "Make the draft" }).click();
  await expect(admin.locator(".tiles")).toContainText("unpublished");
  if (look) await inspectBoth(admin, "draft");
  const cost = await spend(admin, "Publish…", look ? "publish" : undefined);
  await expect(admin.locator(".tiles")).toContainText("active");
  return cost;
}

/** Hands in a participant's last page's link, without following it. */
export async function submit(prolific: StandIn, id: string, player: Page): Promise<void> {
  const link = await player.locator('a[href*="prolific.com"]').getAttribute("href");
  prolific.submit(id, link ?? "");
}

/** Approves all who completed. Returns what that costs. */
export async function approve(admin: Page, { look }: Options = {}): Promise<string> {
  await openProlific(admin);
  if (look) await inspectBoth(admin, "submissions");
  return spend(admin, /^Approve the \d+ who completed/);
}

/** Pays what is owed, though Prolific's answer is lost. Returns each id's bonuses in cents. */
export async function payThroughLostAnswer(
  admin: Page,
  prolific: StandIn,
  { look }: Options = {},
): Promise<Record<string, number[]>> {
  await openProlific(admin);
  prolific.fail("/pay/", "lose-answer");
  await spend(admin, "Pay bonuses…");
  await expect(admin.getByRole("status")).toContainText("has not confirmed");
  await expect(admin.getByRole("button", { name: "Pay bonuses…" })).toHaveCount(0);
  if (look) await inspectBoth(admin, "unconfirmed");
  prolific.deliver();
  await admin.getByRole("link", { name: "Check again" }).click();
  await expect(admin.getByText("Nothing is owed")).toBeVisible();
  const { calls, submissions } = prolific.state();
  expect(calls.filter((call) => call.endsWith("/pay/"))).toHaveLength(1);
  return Object.fromEntries(submissions.map((one) => [one.participant_id, one.bonus_payments]));
}
