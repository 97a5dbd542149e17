// From an empty server to payment and a table of trials, with no shell.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  choosePassword,
  downloadTrials,
  editText,
  follow,
  invite,
  pilot,
  press,
  revise,
} from "../support/design.ts";
import { expect, test } from "../support/fixtures.ts";
import { inspectBoth, say, signIn } from "../support/play.ts";
import { approve, launch, payThroughLostAnswer, submit } from "../support/prolific/steps.ts";
import { begin, byRole, choose, finish, targetPlace } from "../support/reference.ts";

const SECRET = "correct-horse-battery";
const FOLDER = join(import.meta.dirname, "../../docs/examples/studies/pictures/black");
const PICTURES = ["bird", "boat", "cat"];
const WORKERS = ["5f0000000000000000000001", "5f0000000000000000000002"];
const EXIT = "https://app.prolific.com/submissions/complete?cc=";

/** Takes two people from the consent page to the last one. They win every round. */
async function playThrough(pages: Page[], words: string): Promise<void> {
  await begin(pages);
  for (const round of [1, 2, 3]) {
    const [speaker, listener] = await byRole(pages, round);
    await say(speaker, `${words} ${round}`);
    await choose(listener, await targetPlace(speaker, listener));
  }
  for (const page of pages) await finish(page);
}

test("an invited researcher makes, pilots, runs and pays for a study of pictures", async ({
  serve,
  visit,
  prolific,
}) => {
  test.slow();
  const server = await serve(["--admin-secret", SECRET, "--base-path", "/lab"]);

  const page = await test.step("is invited", async () => {
    const owner = await visit(server.url);
    await signIn(owner, server.url, SECRET);
    const invited = await visit(await invite(owner, "Ada"));
    await choosePassword(invited, "four random common words");
    return invited;
  });

  await test.step("starts from a design, and uploads pictures", async () => {
    await follow(page, "New study");
    await page.getByLabel("Its id").fill("shapes");
    await page.getByLabel("tangrams").check();
    await inspectBoth(page, "new");
    await press(page, "Create it");
    await follow(page, "Files");
    const files = page.getByLabel("Files, or a zip");
    await files.setInputFiles({ name: "broken.zip", mimeType: "", buffer: Buffer.from("?") });
    await press(page, "Upload");
    await expect(page.getByRole("alert")).toContainText("broken.zip cannot be unpacked");
    await files.setInputFiles(PICTURES.map((id) => join(FOLDER, `${id}.svg`)));
    await revise(page, "Upload");
    await page.getByText("Not used yet").click();
    await inspectBoth(page, "files");
  });

  await test.step("sets it up, and mends mistakes at their lines", async () => {
    await follow(page, "Settings");
    await page.getByLabel("Folder of pictures").selectOption("pictures");
    await page.getByLabel("How many are to complete").fill("2");
    await page.getByLabel("Blocks").fill("1");
    await page.getByLabel("Link for those who complete").fill(`${EXIT}DONE`);
    await page.getByLabel("Link for everybody else").fill(`${EXIT}BACK`);
    await page
      .getByLabel("Consent")
      .fill("Welcome to the **shape lab**.\n\n![A cat](pictures/cat.svg)");
    await revise(page, "Save");
    const set = page.getByLabel("Pictures in each game");
    await expect(set).toHaveAttribute("aria-invalid", "true");
    await expect(page.getByRole("button", { name: "Open the study" })).toBeDisabled();
    await inspectBoth(page, "settings");
    await set.fill("3");
    await revise(page, "Save");

    await follow(page, "Text");
    await editText(page, "pause_seconds = 3", "pause_second = 0.3");
    await page.getByRole("link", { name: /^Mistake on line/ }).click();
    const atCaret = (text: HTMLTextAreaElement) => text.value.slice(text.selectionStart);
    await expect
      .poll(() => page.getByLabel("The study file").evaluate(atCaret))
      .toMatch(/^pause_second =/);
    await inspectBoth(page, "text");
    await editText(page, "pause_second ", "pause_seconds ");
    await follow(page, "Revisions");
    await inspectBoth(page, "revisions");
    await follow(page, "Revision 3");
    await expect(page.locator("ins").first()).toContainText("quota = 2");
    await inspectBoth(page, "differences");
  });

  await test.step("sees its table, its cost and its pages", async () => {
    await follow(page, "Rehearsal");
    await expect(page.locator(".outcome")).toContainText("before the platform's fees");
    await expect(page.locator("tbody tr")).toHaveCount(3);
    await inspectBoth(page, "rehearsal");

    await follow(page, "Preview");
    const preview = page.frameLocator("iframe");
    await expect(preview.locator("strong")).toHaveText("shape lab");
    await expect(preview.getByAltText("A cat")).not.toHaveJSProperty("naturalWidth", 0);
    await preview.locator(".primary").click();
    await expect(preview.locator(".practice").first()).toBeVisible();
    for (const name of ["Quiz", "Waiting room", "Call", "Survey", "Last page"]) {
      await page
        .getByLabel("A participant’s pages")
        .getByRole("link", { name, exact: true })
        .click();
      await expect(preview.locator(".study h1")).toBeVisible();
    }
    await follow(page, "Game: speaker");
    await expect(preview.locator(".grid:not(.blank) .tile img")).toHaveCount(3);
    await expect(preview.locator(".target")).toHaveCount(1);
    await page.screenshot({ path: test.info().outputPath("preview.png"), fullPage: true });
  });

  await test.step("pilots it", async () => {
    const tabs = [await pilot(page), await pilot(page)];
    await playThrough(tabs, "only a pilot");
    for (const tab of tabs) await tab.close();
  });

  await test.step("opens it, and launches it on Prolific", async () => {
    await press(page, "Open the study");
    await expect(page.locator(".link")).toContainText(`${server.url}/study/shapes?`);
    await launch(page, 2);
  });

  await test.step("two participants complete it", async () => {
    const workers = await Promise.all(WORKERS.map((id) => visit(prolific.take(id))));
    await playThrough(workers, "the dark one");
    for (const [at, worker] of workers.entries()) {
      await expect(worker.locator("a.primary")).toHaveAttribute("href", `${EXIT}DONE`);
      await submit(prolific, WORKERS[at], worker);
    }
  });

  await test.step("approves them, and pays each bonus once through a lost answer", async () => {
    await approve(page);
    const states = prolific.state().submissions.map(({ status }) => status);
    expect(states).toEqual(["APPROVED", "APPROVED"]);
    const paid = await payThroughLostAnswer(page, prolific);
    expect(WORKERS.map((id) => paid[id].length)).toEqual([1, 1]);
  });

  await test.step("downloads the table of trials", async () => {
    const trials = await downloadTrials(page);
    expect(trials.map(({ target }) => target).sort()).toEqual(PICTURES);
    expect(JSON.stringify(trials)).toContain("the dark one 3");
  });

  await test.step("archives it", async () => {
    await follow(page, "Design");
    await follow(page, "Archive");
    await press(page, "Archive the study");
    await expect(page.getByText("its 1 game and 2 participants")).toBeVisible();
    await inspectBoth(page, "archive");
    await follow(page, "Deixis");
    await expect(page.locator("section", { hasText: "Archived" })).toContainText("shapes");
    await inspectBoth(page, "overview");
  });
});
