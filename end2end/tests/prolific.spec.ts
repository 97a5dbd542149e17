import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";
import { inspectBoth, openTab, signIn } from "../support/play.ts";
import { approve, CODES, launch, payThroughLostAnswer, submit } from "../support/prolific/steps.ts";
import {
  answerSurvey,
  goOn,
  pairUp,
  STUDY,
  studyFile,
  studyLink,
  winRound,
} from "../support/study.ts";

const SECRET = "correct-horse-battery";
const SIGNED: [string, string] = ["signed_links = false", "signed_links = true"];
const IDS = ["5f3bc59ea50f4bb99d89446c", "60ffe5c8371090c7041d43f8"];

test("a study is launched on Prolific, approved, and its bonuses paid once through a lost answer", async ({
  serve,
  visit,
  prolific,
}) => {
  const unpaidWait: [string, string] = ['per_waiting_minute = "0.14"', 'per_waiting_minute = "0"'];
  const server = await serve([...STUDY, "--admin-secret", SECRET, "--base-path", "/lab"], {
    "study.toml": studyFile("en", ...CODES, SIGNED, unpaidWait),
  });
  const admin = await visit(`${server.url}/admin`);
  const tab = (name: string) => openTab(admin, name);
  await signIn(admin, server.url, SECRET);
  await admin.getByRole("link", { name: "colours-en", exact: true }).click();
  expect(await launch(admin, 3, { look: true })).toMatch(/^\d+\.\d\d USD$/);

  const players: Page[] = [];
  for (const id of IDS) players.push(await visit(prolific.take(id)));
  await pairUp(players);
  for (const round of [1, 2, 3]) await winRound(players, round, "the bright one");
  for (const [at, player] of players.entries()) {
    await answerSurvey(player, "fun");
    await goOn(player);
    await submit(prolific, IDS[at], player);
  }
  prolific.take("0123456789abcdef01234567");
  prolific.change("0123456789abcdef01234567", { status: "AWAITING REVIEW" });

  await approve(admin, { look: true });
  const states = prolific.state().submissions.map(({ status }) => status);
  expect(states).toEqual(["APPROVED", "APPROVED", "AWAITING REVIEW"]);
  await admin.getByRole("checkbox").check();
  await admin.getByRole("button", { name: "Ask those ticked to return…" }).click();
  await inspectBoth(admin, "returns");
  await admin.getByRole("button", { name: "Ask for returns" }).click();
  await expect(admin.getByText("asked to return")).toBeVisible();
  const paid = await payThroughLostAnswer(admin, prolific, { look: true });
  expect(IDS.map((id) => paid[id])).toEqual([[3], [3]]);

  await tab("Payments");
  await expect(admin.getByRole("cell", { name: /^paid .*, through Prolific/ })).toHaveCount(2);
  await inspectBoth(admin, "payments");
  await tab("People");
  await admin.getByLabel("Platform ids").fill(`Status,Participant id\nA,${IDS[0]}\nB,stranger`);
  await admin.keyboard.press("Enter");
  await expect(admin.getByRole("status")).toContainText("Found 1 of 2 ids");
  await inspectBoth(admin, "found");
  const download = admin.waitForEvent("download");
  await admin.getByRole("button", { name: "Find, as a file" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("stranger,,not_found");
});

test("a link that Prolific has not signed is explained", async ({ serve, visit }) => {
  for (const tag of ["en", "zh"]) {
    const server = await serve([...STUDY, "--admin-secret", SECRET], {
      "study.toml": studyFile(tag, SIGNED),
    });
    const page = await visit(studyLink(server.url, tag, "ann"));
    await expect(page.locator("h1")).toContainText("Prolific");
    await inspectBoth(page, `unsigned-${tag}`);
  }
});
