import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inspect } from "../support/play.ts";
import {
  answerSurvey,
  atStep,
  fillQuiz,
  goOn,
  pronounStudyFile,
  STUDY,
  startJudging,
} from "../support/study.ts";

async function atItem(page: Page, round: number): Promise<void> {
  await expect(page.locator(".item progress")).toHaveJSProperty("value", round);
}

async function judge(page: Page, round: number, look = false): Promise<void> {
  await atItem(page, round);
  await expect(page.locator("input:checked")).toHaveCount(0);
  await page.locator("[type=radio][value=il]").check();
  await expect(page.locator(".gap")).toHaveText(/^il$/i);
  await page.locator("[type=checkbox][value=ce]").check();
  if (look) await inspect(page, "item");
  await page.locator(".item form.questions .primary").click();
}

for (const [language, viewport, over] of [
  ["en", WIDE, "Game over"],
  ["zh", PHONE, "游戏结束"],
  ["fr", PHONE, "Partie terminée"],
] as const) {
  test(`the pronoun demo is played from the front page in ${language}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--rounds", "3"]);
    const page = await visit(`${server.url}/?lang=${language}`, viewport);
    await inspect(page, "home");
    await page.locator('a[href*="way=pronouns"]').click();
    for (const round of [1, 2, 3]) {
      await judge(page, round, round === 1);
      await expect(page.locator(".answers tbody tr")).toHaveCount(9);
      if (round === 1) {
        await inspect(page, "reveal");
        await page.reload();
      }
      await page.locator(".answers + .actions button").click();
    }
    await expect(page.locator("h1")).toHaveText(over);
    const rows = server.export();
    expect(rows.map(({ choice, also }) => [choice, also])).toEqual(Array(3).fill(["il", "ce"]));
    const points = ["choice", "model_choice"].map(
      (who) => rows.filter((row) => row[who] === row.translator).length,
    );
    await expect(page.locator(".headline")).toContainText(new RegExp(points.join("\\s:\\s")));
  });
}

test("a pronoun study runs from its printed file to the exit link and the report", async ({
  serve,
  visit,
}) => {
  const secret = "correct-horse-battery";
  const server = await serve([...STUDY, "--admin-secret", secret], {
    "study.toml": pronounStudyFile("fr"),
  });
  const page = await visit(`${server.url}/study/pronouns-fr?PROLIFIC_PID=ann`, PHONE);
  await atStep(page, 1);
  await goOn(page);
  await atStep(page, 2);
  await inspect(page, "instructions");
  await goOn(page);
  await fillQuiz(page, 2);
  await goOn(page);
  await atStep(page, 4);
  await goOn(page);
  for (const round of [1, 2, 3]) {
    await judge(page, round);
    await expect(page.locator(".answers")).toHaveCount(0);
  }
  await answerSurvey(page, "merci", 5);
  await goOn(page);
  await expect(page.locator(".panel a.primary")).toHaveAttribute("href", /REPLACE-COMPLETED/);
  await inspect(page, "farewell");
  expect(server.export().map(({ revealed }) => revealed)).toEqual(Array(3).fill("false"));

  const admin = await visit(`${server.url}/admin`);
  await admin.getByLabel("Secret").fill(secret);
  await goOn(admin);
  await admin.getByRole("link", { name: "pronouns-fr" }).click();
  await expect(admin.getByRole("columnheader", { name: "Answered by" })).toBeVisible();
  await inspect(admin, "dashboard");
  await admin.locator('a[href^="/admin/game/"]').click();
  await inspect(admin, "replay");
  await admin.getByRole("link", { name: "Report" }).click();
  await expect(admin.locator("main")).toContainText("3 judgements of 3 items by 1 player");
  await inspect(admin, "report");
});

test("the gap is filled in good French, whichever pronoun is tried", async ({ serve, visit }) => {
  const items = "il\til\tIf it is true .\tS' REPLACE_1 est vrai .\t0-0 1-1 2-2 3-3 4-4\n";
  const study = pronounStudyFile(
    "fr",
    ["items_each = 3", "items_each = 1"],
    ['# items = "TEDdev.data"', 'items = "items.data"'],
  );
  const server = await serve(STUDY, { "study.toml": study, "items.data": items });
  const page = await visit(`${server.url}/study/pronouns-fr?PROLIFIC_PID=ann`, PHONE);
  await startJudging(page);
  for (const [pronoun, sentence] of [
    ["il", "S'il est vrai."],
    ["elle", "Si elle est vrai."],
    ["ce", "Si c'est vrai."],
  ]) {
    await page.locator(`[type=radio][value=${pronoun}]`).check();
    await expect(page.locator("dd[lang=fr]")).toHaveText(sentence);
  }
  await inspect(page, "filled");
});
