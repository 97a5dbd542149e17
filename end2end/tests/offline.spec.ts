import type { Page } from "@playwright/test";
import { throttleTimers } from "../support/browsers.ts";
import { expect, PHONE, test } from "../support/fixtures.ts";
import type { Network } from "../support/network.ts";
import { inRound, inspect, lines, say } from "../support/play.ts";
import {
  answerSurvey,
  atStep,
  checkVision,
  fillQuiz,
  goOn,
  leave,
  onboard,
  pairUp,
  practise,
  report,
  STUDY,
  studyFile,
  studyLink,
  winRound,
} from "../support/study.ts";

async function cut(line: Network, page: Page): Promise<void> {
  line.cut();
  await expect(page.getByRole("status")).toContainText("Reconnecting");
}

/** Does something with the line down, and sees it held until the line is back. */
async function offline(line: Network, page: Page, act: () => Promise<void>): Promise<void> {
  await cut(line, page);
  await act();
  await expect(page.getByRole("status")).toContainText("Waiting to send");
  line.mend();
}

test("each step of a study is held while offline, and sent", async ({ serve, network, visit }) => {
  const server = await serve(STUDY, {
    "study.toml": studyFile("en", ["rounds = 3", "rounds = 1"]),
  });
  const line = await network(server);
  const other = await visit(studyLink(server.url, "en", "bo"));
  await onboard(other);
  const page = await visit(studyLink(line.url, "en", "ann"), PHONE);
  const press = () =>
    offline(line, page, async () => {
      await goOn(page);
      await expect(page.locator(".panel .primary")).toHaveAttribute("aria-busy", "true");
    });
  await atStep(page, 1);
  await press();
  await practise(page);
  await press();
  await fillQuiz(page);
  await press();
  await atStep(page, 4);
  await offline(line, page, () => checkVision(page));
  await expect(page.locator("h1")).toHaveText("Your game is ready");
  await press();
  await goOn(other);
  await winRound([page, other], 1, "green");

  await answerSurvey(page, "sent late");
  await cut(line, page);
  await goOn(page);
  await inspect(page, "pending-step");
  await page.reload();
  line.mend();
  await expect(page.locator("h1")).toHaveText("Thank you!");
  expect(JSON.stringify(server.records("participant"))).toContain("sent late");
});

test("consent given offline can be taken back, and never covers a changed text", async ({
  serve,
  network,
  visit,
}) => {
  const server = await serve(STUDY, { "study.toml": studyFile("en") });
  const line = await network(server);
  const page = await visit(studyLink(line.url, "en", "ann"));
  await atStep(page, 1);
  await offline(line, page, async () => {
    await goOn(page);
    await page.getByRole("button", { name: "I do not agree" }).click();
  });
  await expect(page.locator("h1")).toHaveText("You have chosen not to take part");

  const later = await visit(studyLink(line.url, "en", "bo"));
  await atStep(later, 1);
  await offline(line, later, async () => {
    await goOn(later);
    await server.kill();
    server.write("study.toml", studyFile("en", ["We invite you", "We urge you"]));
    await server.start();
  });
  await expect(later.locator(".prose")).toContainText("We urge you");
  await expect(later.getByRole("status")).toBeEmpty();
  await later.reload();
  await atStep(later, 1);
});

test("Leave pressed offline between pages is sent beside Continue", async ({
  serve,
  network,
  visit,
}) => {
  const line = await network(await serve(STUDY, { "study.toml": studyFile("en") }));
  const page = await visit(studyLink(line.url, "en", "ann"));
  await goOn(page);
  await practise(page);
  await cut(line, page);
  await leave(page);
  await goOn(page);
  await expect(page.locator("[aria-busy=true]")).toHaveText(["Leave", "Continue"]);
  await expect(page.getByRole("status")).toContainText("You will leave");
  line.mend();
  await expect(page.locator("h1")).toHaveText("You have left the study");
});

for (const language of ["en", "zh"]) {
  test(`Leave, a report and a click pressed offline all arrive, in ${language}`, async ({
    serve,
    network,
    visit,
  }) => {
    const server = await serve(STUDY, { "study.toml": studyFile(language) });
    const line = await network(server);
    const pages = ["ann", "bo"].map((id) => visit(studyLink(line.url, language, id), PHONE));
    const [speaker, listener] = await pairUp(await Promise.all(pages));
    await say(speaker, "green");
    await expect(lines(listener)).toHaveCount(1);
    line.cut();
    await expect(listener.getByRole("status")).not.toBeEmpty();
    await leave(listener);
    await report(listener, "rude");
    for (const place of [2, 0]) await listener.locator(".swatch").nth(place).click();
    await expect(listener.locator("[aria-busy=true]")).toHaveCount(3);
    await expect(listener.locator(".swatch").nth(2)).toHaveAttribute("aria-busy", "true");
    await inspect(listener, "pending-click");
    line.mend();
    await expect(listener.locator("h1")).toHaveText(/Your report has been sent|你的举报已送达/);
    expect(server.export().map((row) => row.clickLocL)).toEqual(["3"]);
  });
}

test("a report that comes too late is said not to have been sent", async ({
  serve,
  network,
  visit,
}) => {
  const server = await serve(STUDY, { "study.toml": studyFile("en") });
  const line = await network(server);
  const page = await visit(studyLink(line.url, "en", "ann"));
  const other = await visit(studyLink(server.url, "en", "bo"));
  await pairUp([page, other]);
  await offline(line, page, async () => {
    await report(page, "rude");
    await leave(other);
    await expect(other.locator("h1")).toHaveText("You have left the study");
  });
  await atStep(page, 6);
  await expect(page.getByRole("status")).toContainText("your report was not sent");
});

test("a click made offline never answers a description that was not seen", async ({
  serve,
  network,
  visit,
}) => {
  const server = await serve();
  const line = await network(server);
  const listener = await visit(`${line.url}/play?way=friend&part=listener`);
  const invitation = await listener.locator("input[readonly]").inputValue();
  const speaker = await visit(invitation.replace(line.url, server.url));
  await inRound(listener, 1);
  await cut(line, listener);
  await say(speaker, "green");
  await listener.locator(".swatch").first().click();
  await expect(listener.getByRole("status")).toContainText("Wait for the speaker");
  line.mend();
  await expect(lines(listener)).toHaveText(["green"]);
  await say(listener, "which green?");
  await expect(lines(speaker)).toHaveCount(2);
  await expect(speaker.locator("h1")).toHaveText("Describe the target colour");
});

test("a judgement and Continue are held while offline", async ({ serve, network, visit }) => {
  const server = await serve();
  const line = await network(server);
  const page = await visit(`${line.url}/play?way=pronouns`, PHONE);
  await page.locator("[type=radio][value=il]").check();
  await offline(line, page, async () => {
    await page.getByRole("button", { name: "Confirm" }).click();
    await expect(page.locator("[type=radio][value=elle]")).toBeDisabled();
    await inspect(page, "pending-judgement");
  });
  await expect(page.locator(".answers")).toBeVisible();
  await offline(line, page, () => page.getByRole("button", { name: "Continue" }).click());
  await expect(page.locator("progress")).toHaveJSProperty("value", 2);
  expect(server.export().map(({ choice }) => choice)).toEqual(["il"]);
});

test("a hidden tab keeps reconnecting though its timers are throttled, and does not spin", async ({
  serve,
  network,
  visit,
}) => {
  const line = await network(await serve());
  const page = await visit(`${line.url}/play?way=model&part=speaker`);
  await page.addInitScript(throttleTimers);
  await page.reload();
  await inRound(page, 1);
  const cutAt = Date.now();
  await cut(line, page);
  await expect.poll(() => line.refused).toBeGreaterThanOrEqual(6);
  expect(Date.now() - cutAt).toBeGreaterThan(4000);
  line.mend();
  await expect(page.getByRole("status")).toBeEmpty();
});
