import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, signIn } from "../support/play.ts";
import { deixis } from "../support/server.ts";
import {
  answerSurvey,
  atStep,
  goOn,
  leave,
  onboard,
  pairUp,
  report,
  STUDY,
  studyFile,
  studyLink,
  winRound,
} from "../support/study.ts";

const SECRET = "correct-horse-battery";
const LANGUAGES = [
  {
    tag: "en",
    cash: /\b(pay|pays|paid|submission)\b/,
    credit: /credit/,
    sent: "Your report has been sent",
    review: "will review",
  },
  { tag: "zh", cash: /报酬|支付|退回/, credit: /学分/, sent: "你的举报已送达", review: "会审核" },
  {
    tag: "fr",
    cash: /\bpay[eé]|rémun|gains|retirez/,
    credit: /crédit/,
    sent: "Votre signalement a été envoyé",
    review: "examinera",
  },
];

for (const { tag, sent, review } of LANGUAGES.slice(0, 2)) {
  test(`a report needs a reason, and both players hear of its review, in ${tag}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve([...STUDY, "--admin-secret", SECRET], {
      "study.toml": studyFile(tag),
    });
    const page = await visit(studyLink(server.url, tag, "ann"), PHONE);
    const other = await visit(studyLink(server.url, tag, "bo"), WIDE);
    await pairUp([page, other]);
    await winRound([page, other], 1, "green");
    await report(page, " \n");
    await expect(page.locator("dialog[open] [role=alert]")).toBeVisible();
    await inspect(page, "no-reason");
    await page.keyboard.press("Escape");
    await inRound(other, 2);

    await report(page, "rude");
    await expect(page.locator("h1")).toHaveText(sent);
    for (const player of [page, other]) {
      await expect(player.locator(".panel")).toContainText(review);
      await expect(player.getByRole("status")).toBeEmpty();
      await inspect(player, "reported");
    }
    await expect(other.locator("h1")).not.toHaveText(sent);

    const admin = await visit(server.url);
    await signIn(admin, server.url, SECRET);
    await admin.goto(`${server.url}/admin/study/colours-${tag}/payments`);
    await admin.getByRole("radio").first().check();
    await admin.getByRole("button", { name: "Give this ruling" }).click();
    await expect(admin.getByRole("radio")).toHaveCount(0);
    for (const player of [page, other]) await player.reload();
    await expect(page.locator("h1")).toHaveText(/in your favour|你没有过错/);
    await expect(other.locator("h1")).toHaveText(/has been reviewed|举报已审核/);
    await inspect(other, "ruled");
  });

  test(`a refusal of consent can be taken back in ${tag}`, async ({ serve, visit }) => {
    const server = await serve(STUDY, { "study.toml": studyFile(tag) });
    const page = await visit(studyLink(server.url, tag, "ann"), PHONE);
    await atStep(page, 1);
    await page.locator(".actions button").last().click();
    await expect(page.locator("a.primary")).toBeVisible();
    await inspect(page, "declined");
    await page.locator(".actions button").click();
    await atStep(page, 1);
    await goOn(page);
    await atStep(page, 2);
  });
}

test("a report made after the last click is confirmed too", async ({ serve, visit }) => {
  const study = studyFile(
    "en",
    ["rounds = 3", "rounds = 1"],
    ["pause_seconds = 0.3", "pause_seconds = 60"],
  );
  const server = await serve(STUDY, { "study.toml": study });
  const pages = await Promise.all(
    ["ann", "bo"].map((id) => visit(studyLink(server.url, "en", id))),
  );
  await winRound(await pairUp(pages), 1, "green");
  await expect(pages[0].locator(".clicked")).toBeVisible();
  await report(pages[0], "rude");
  await expect(pages[0].locator(".panel")).toContainText("Your report has been sent");
});

for (const { tag, cash, credit } of LANGUAGES) {
  test(`every text about pay has a wording for credit in ${tag}`, () => {
    const file = readFileSync(
      join(import.meta.dirname, `../../app/words/locales/${tag}.ftl`),
      "utf8",
    );
    const entries = [...file.matchAll(/^([\w-]+) =(.*(?:\n+ .*)*)/gm)];
    const texts = new Map(entries.map(([, key, text]) => [key, text]));
    // Those that state an amount are shown only if there is one.
    const shown = [...texts].map(([key, text]) => {
      const credit = key.replace(/(-groups)?$/, "-credit");
      return texts.get(credit) ?? text;
    });
    expect(shown.length).toBeGreaterThan(200);
    expect(shown.filter((text) => cash.test(text) && !text.includes("$pay"))).toEqual([]);
  });

  test(`a study on SONA speaks of credit in ${tag}`, async ({ serve, visit }) => {
    const study = deixis(["study", "new", "--platform", "sona", "--language", tag]);
    const server = await serve(STUDY, { "study.toml": study });
    const arrive = (code: number, viewport = PHONE) =>
      visit(`${server.url}/study/colours-${tag}?survey_code=${code}`, viewport);
    const expectCredit = async (page: Page) => {
      await expect(page.locator("body")).toContainText(credit);
      await expect(page.locator("body")).not.toContainText(cash);
    };
    const [stays, leaves] = [await arrive(101), await arrive(102, WIDE)];
    await expectCredit(stays);
    await pairUp([stays, leaves]);
    await expectCredit(stays);
    await leave(leaves);
    await answerSurvey(stays, "");
    await expectCredit(stays);
    await goOn(stays);
    for (const page of [stays, leaves]) {
      await expect(page.locator("a.primary")).toBeVisible();
      await expectCredit(page);
      await inspect(page, "credit");
    }
  });
}

test("an outside agent goes by its own name, and is not passed off as the model", async ({
  serve,
  visit,
}) => {
  const study = studyFile(
    "en",
    ["rounds = 3", "rounds = 1"],
    ['speaker = "person"', 'speaker = "model"\nagent = "parrot"'],
  );
  const server = await serve([...STUDY, "--admin-secret", SECRET], { "study.toml": study });
  const demo = await serve(["--admin-secret", SECRET]);
  const page = await visit(server.url);
  for (const { url } of [server, demo]) {
    await signIn(page, url, SECRET);
    await page.getByRole("link", { name: "Agents", exact: true }).click();
    await page.getByLabel("The agent’s name").fill("parrot");
    await page.keyboard.press("Enter");
    const token = await page.locator(".callout code").innerText();
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws`);
    const send = (frame: object) => socket.send(JSON.stringify(frame));
    socket.onopen = () => send({ type: "hello", protocol: 1, token, entry: { way: "agent" } });
    await new Promise((onCall) => {
      socket.onmessage = ({ data }) => {
        if (JSON.parse(data).type === "seated")
          send({ type: "say", id: "1", round: 1, text: "teal" });
        onCall(data);
      };
    });
  }
  await page.goto(`${demo.url}/play?way=model&agent=parrot&part=listener`);
  await expect(page.locator(".line small")).toHaveText("parrot");

  await page.goto(studyLink(server.url, "en", "ann"));
  await onboard(page);
  await goOn(page);
  await expect(page.locator(".line small")).toHaveText("Partner");
  await page.locator(".open .swatch").first().click();
  await answerSurvey(page, "");
  await goOn(page);
  await expect(page.locator(".prose p").first()).toHaveText("Your partner was a computer program.");
});
