import { hideInSafari } from "../support/browsers.ts";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect } from "../support/play.ts";
import {
  answerSurvey,
  atStep,
  goOn,
  onboard,
  report,
  STUDY,
  studyFile,
  studyLink,
  winRound,
} from "../support/study.ts";

for (const [language, tag] of [
  ["en", "@firefox"],
  ["zh", "@chinese"],
]) {
  test(`two participants go from link to exit link in ${language}`, { tag }, async ({
    serve,
    visit,
  }) => {
    const server = await serve(STUDY, { "study.toml": studyFile(language) });
    const wide = await visit(studyLink(server.url, language, "wide"), WIDE);
    await onboard(wide, true);
    await inspect(wide, "waiting");
    const phone = await visit(studyLink(server.url, language, "phone"), PHONE);
    await onboard(phone, true);
    const pages = [wide, phone];
    await inspect(phone, "called");
    for (const page of pages) await goOn(page);

    for (const page of pages) {
      await inRound(page, 1);
      await expect(page.locator(".belief")).toBeHidden();
      await inspect(page, "round");
    }
    for (const round of [1, 2, 3]) await winRound(pages, round, `绿 green ${round}`);

    for (const page of pages) {
      await answerSurvey(page, "fun");
      await page.reload();
      await expect(page.locator("textarea")).toHaveValue("fun");
      await inspect(page, "survey");
      await goOn(page);
      await expect(page.locator("a.primary")).toHaveAttribute("href", /cc=REPLACE-COMPLETED$/);
      await expect(page.locator(".callout")).toContainText(/2\.\d\d USD/);
      await inspect(page, "completed");
      expect(await page.context().cookies()).toEqual([]);
    }
    expect(server.export().map((row) => row.outcome)).toEqual(["true", "true", "true"]);
    const devices = server.records("participant").map(({ device }) => device.width);
    expect(devices).toEqual([WIDE.width, PHONE.width]);
  });
}

test("another browser needs the recovery code, and leaving has its own way out", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, { "study.toml": studyFile("en", ['"black"', '"white"']) });
  const first = await visit(studyLink(server.url, "en", "ann"));
  await goOn(first);
  const code = await first.locator(".callout code").innerText();

  const second = await visit(studyLink(server.url, "en", "ann"), PHONE);
  await second.getByLabel("Recovery code").fill("AAAA-BBBB-CCCC");
  await goOn(second);
  await expect(second.getByRole("status")).toContainText("not this ID’s recovery code");
  await inspect(second, "recover");
  await second.getByLabel("Recovery code").fill(code);
  await goOn(second);
  await atStep(second, 2);
  await expect(first.locator("h1")).toHaveText("Open in another tab");

  await second.getByRole("button", { name: "Leave", exact: true }).click();
  await second.getByRole("button", { name: "Leave the study" }).click();
  await expect(second.locator("h1")).toHaveText("You have left the study");
  await expect(second.locator("a.primary")).toHaveAttribute("href", /cc=REPLACE-RETURNED$/);
});

test("a hidden tab is called back to a stand-in, who is revealed only at the end", async ({
  serve,
  visit,
}) => {
  const edits: [string, string][] = [
    ["waiting_seconds = 300", "waiting_seconds = 1"],
    ['when_unmatched = "release"', 'when_unmatched = "model"'],
    ['"black"', '"grey"'],
  ];
  const server = await serve(STUDY, { "study.toml": studyFile("en", ...edits) });
  const page = await visit(studyLink(server.url, "en", "ann"), PHONE);
  await expect(page.locator(".prose")).toContainText("computer program");
  await page.addInitScript(hideInSafari);
  await onboard(page);
  await expect(page).toHaveTitle(/Your game is ready/);
  await expect(page.locator("body")).toHaveAttribute("data-chimed", "yes");
  await goOn(page);

  await inRound(page, 1);
  await expect(page.locator("body")).not.toContainText(/computer program|Model/);
  await report(page, "rude");
  await expect(page.locator("body")).toContainText("Your partner was a computer program");
});

for (const language of ["en", "zh"]) {
  test(`somebody turned away in ${language} gets an exit link, and holds no place`, async ({
    serve,
    visit,
  }) => {
    const files = { "study.toml": studyFile(language) };
    const server = await serve([...STUDY, "--max-players", "1"], files);
    const reader = await visit(studyLink(server.url, language, "ann"));
    await atStep(reader, 1);
    const refused = await visit(studyLink(server.url, language, "bo"), PHONE);
    await expect(refused.locator("a.primary")).toHaveAttribute("href", /cc=REPLACE/);
    await inspect(refused, "full");

    await reader.close();
    const later = await visit(studyLink(server.url, language, "cy"));
    await expect(async () => {
      await later.reload();
      await expect(later.locator(".prose")).toBeVisible({ timeout: 3000 });
    }).toPass();
    await expect(refused.locator("a.primary")).toBeVisible();
  });
}
