import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";
import { inspectBoth, openTab } from "../support/play.ts";
import { answerSurvey, goOn, onboard, studyFile, winRound } from "../support/study.ts";

const SECRET = "correct-horse-battery";
const SAID = ["=_= 有点暗的绿色", "the <b>brighter</b> one", "write to ann@example.org"];

async function download(page: Page, control: Locator, path: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  await file.saveAs(path);
  return path;
}

test("a researcher signs in, watches a game, and leaves with the corpus and the bonus file", async ({
  serve,
  visit,
}) => {
  const study = studyFile("zh", ['per_waiting_minute = "0.14"', 'per_waiting_minute = "0"']);
  const server = await serve(["--study", "study.toml", "--admin-secret", SECRET], {
    "study.toml": study,
  });
  const admin = await visit(`${server.url}/admin`);
  const tab = (name: string) => openTab(admin, name);
  const part = (name: string) =>
    admin.locator("section", { has: admin.getByRole("heading", { name, exact: true }) });
  await admin.getByLabel("Secret").fill(SECRET);
  await inspectBoth(admin, "sign-in");
  await goOn(admin);
  await inspectBoth(admin, "studies");
  await admin.getByRole("link", { name: "colours-zh" }).click();
  await expect(admin.locator(".link")).toContainText(server.url);
  const link = await admin.locator(".link").innerText();

  const players: Page[] = [];
  for (const id of ["ann", "bo"]) {
    const player = await visit(link.replace("{{%PROLIFIC_PID%}}", id));
    await onboard(player);
    players.push(player);
    await expect(part("Waiting").locator("tbody tr")).toHaveCount(players.length);
  }
  for (const player of players) await goOn(player);
  await part("Games in play").getByRole("link").click();
  await winRound(players, 1, SAID[0]);
  await expect(admin.locator(".strip")).toContainText("1 ✓");
  await expect(admin.getByRole("heading", { name: /^Round 2/ })).toBeVisible();
  for (const round of [2, 3]) await winRound(players, round, SAID[round - 1]);
  await expect(admin.locator(".tiles")).toContainText("Finished");
  await admin.getByRole("link", { name: "1 ✓" }).click();
  await expect(admin.locator(".replay .words")).toHaveText(SAID[0]);
  await expect(admin.locator(".replay .share")).toHaveCount(3);
  await inspectBoth(admin, "replay");

  await tab("Live");
  for (const player of players) {
    await answerSurvey(player, "很好玩");
    await goOn(player);
  }
  await expect(part("Endings").locator("li").first()).toHaveText("completed2");
  await expect(part("Accuracy").locator("tbody tr").first()).toContainText("100% of 1");
  await expect(admin.locator(".tiles")).toContainText(/\d\.\d\d USD/);
  await inspectBoth(admin, "study");
  await tab("Messages");
  await admin.getByLabel("Words to find").fill("绿");
  await admin.keyboard.press("Enter");
  await expect(admin.locator("td .words")).toHaveText([SAID[0]]);
  await inspectBoth(admin, "search");
  await tab("People");
  await inspectBoth(admin, "people");
  await admin.getByLabel("Platform id").fill("ann");
  await admin.keyboard.press("Enter");
  await expect(part("Survey")).toContainText("很好玩");
  await inspectBoth(admin, "person");

  await tab("Export");
  await admin.getByRole("button", { name: "Count the rows" }).click();
  await expect(part("What this export holds")).toContainText("Exported 3 messages");
  await inspectBoth(admin, "export");
  for (const format of ["cic", "xlsx", "convokit"]) {
    await admin.locator(`input[value=${format}]`).check();
    await download(
      admin,
      admin.getByRole("button", { name: "Download" }),
      join(server.folder, format),
    );
  }
  const root = join(import.meta.dirname, "../..");
  const printed = execFileSync(
    join(root, ".tools/readers/bin/python"),
    [join(root, "end2end/readers/check_exports.py"), server.folder],
    {
      encoding: "utf8",
      // ConvoKit writes its settings to the home folder.
      env: { ...process.env, HOME: server.folder },
      stdio: "pipe",
    },
  );
  const masked = [SAID[0], SAID[1], "write to [email]"];
  expect(JSON.parse(printed)).toEqual({
    pandas: [`'${SAID[0]}`, ...masked.slice(1)],
    types: { clkTime: "i", outcome: "b", workerid_uniq: "i" },
    openpyxl: masked,
    convokit: masked,
    successes: [true, true, true],
    speakers: ["human"],
  });

  await tab("Payments");
  await admin.getByRole("button", { name: "Put what is owed in a bonus file" }).click();
  await inspectBoth(admin, "payments");
  const bonuses = await download(
    admin,
    admin.getByRole("link", { name: /^Download/ }),
    join(server.folder, "bonuses"),
  );
  expect(readFileSync(bonuses, "utf8")).toBe("ann,0.03\nbo,0.03\n");
});
