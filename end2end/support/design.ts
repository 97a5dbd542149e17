// A researcher's steps in the dashboard, from an invitation to the table of trials.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { goOn } from "./study.ts";

export const follow = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).click();
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

/** Returns the link by which they choose a password. */
export async function invite(owner: Page, name: string): Promise<string> {
  await follow(owner, "Accounts");
  await owner.getByLabel("Name or e-mail").fill(name);
  await press(owner, "Make their link");
  await expect(owner.locator(".link")).toContainText("http");
  return owner.locator(".link").innerText();
}

export async function choosePassword(page: Page, password: string): Promise<void> {
  for (const label of ["New password", "The same again"])
    await page.getByLabel(label).fill(password);
  await goOn(page);
}

/** Does something that makes a revision, and waits for the page that shows it. */
export async function revise(page: Page, button: string): Promise<void> {
  const revision = page.locator(".state b");
  const before = await revision.innerText();
  await press(page, button);
  await expect(revision).not.toHaveText(before);
}

export async function editText(page: Page, from: string, to: string): Promise<void> {
  const text = page.getByLabel("The study file");
  await text.fill((await text.inputValue()).replace(from, to));
  await revise(page, "Save and check");
}

/** Opens a new trial participant's tab. */
export async function pilot(page: Page): Promise<Page> {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), press(page, "Pilot it")]);
  return tab;
}

export async function downloadTrials(page: Page): Promise<Record<string, string>[]> {
  await follow(page, "Export");
  await page.getByLabel("Trials CSV").check();
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return parse(readFileSync(await file.path()), { columns: true, bom: true });
}
