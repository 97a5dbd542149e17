import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, lines, say } from "../support/play.ts";
import {
  atStep,
  goOn,
  pairUp,
  pronounStudyFile,
  STUDY,
  startJudging,
  studyFile,
  studyLink,
} from "../support/study.ts";

async function secondsLeft(page: Page): Promise<number> {
  const [minutes, seconds] = (await page.getByRole("timer").innerText()).split(":");
  return 60 * Number(minutes) + Number(seconds);
}

test("countdowns show beside refusals, and any click answers “still there?”", async ({
  serve,
  visit,
}) => {
  const study = studyFile("en", ["idle_seconds = 120", "idle_seconds = 24"]);
  const server = await serve(STUDY, { "study.toml": study });
  const pages = ["ann", "bo"].map((id) => visit(studyLink(server.url, "en", id), PHONE));
  const [speaker, listener] = await pairUp(await Promise.all(pages));
  await speaker.setViewportSize({ width: 360, height: 320 });
  await listener.locator(".swatch").first().click();
  await speaker.locator(".composer button").click();
  await expect(speaker.getByRole("status")).toContainText(/Type a message.*Still there\? Describe/);
  await expect(listener.getByRole("status")).toContainText(
    /Wait for the speaker.*partner is quiet/,
  );
  for (const part of await speaker.locator(".swatch, .status, .composer, .recovery").all())
    await expect(part).toBeInViewport({ ratio: 1 });
  await inspect(speaker, "still-there");
  await speaker.locator("h1").click();
  for (const page of [speaker, listener]) await expect(page.getByRole("timer")).toHaveCount(0);

  await say(speaker, "green");
  await expect(listener.getByRole("status")).toContainText("Still there? Click a colour");
  await listener.keyboard.press("Shift");
  await expect(listener.getByRole("timer")).toHaveCount(0);
  await expect(lines(listener)).toHaveCount(1);

  await listener.close();
  await speaker.locator(".composer button").click();
  await expect(speaker.getByRole("status")).toContainText(/Type a message.*partner is offline/);
});

test("a countdown follows the server's clock when that is stepped", async ({ serve, visit }) => {
  const server = await serve();
  const page = await visit(`${server.url}/play?way=friend&part=speaker`);
  const friend = await visit(await page.locator("input[readonly]").inputValue());
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const tenMinutesOn = (key: string, value: number) =>
      ["now", "until"].includes(key) ? value + 600_000 : value;
    socket.connectToServer().onMessage((frame) => {
      const isView = JSON.parse(`${frame}`).type === "view";
      socket.send(isView ? JSON.stringify(JSON.parse(`${frame}`), tenMinutesOn) : frame);
    });
  });
  await page.reload();
  for (const player of [page, friend]) await inRound(player, 1);
  await friend.close();
  expect(await secondsLeft(page)).toBeLessThanOrEqual(3600);
});

for (const [language, viewport] of [
  ["en", WIDE],
  ["zh", PHONE],
] as const) {
  test(`a page shows its time limit in ${language}, and counts down only the end`, async ({
    serve,
    visit,
  }) => {
    const short = studyFile(
      language,
      ["step_minutes = 30", "step_minutes = 2"],
      [`"colours-${language}"`, '"short"'],
    );
    const server = await serve([...STUDY, "--study", "short.toml"], {
      "study.toml": studyFile(language),
      "short.toml": short,
    });
    const page = await visit(studyLink(server.url, language, "ann"), viewport);
    for (const step of [1, 2]) {
      await atStep(page, step);
      await expect(page.locator(".limit")).toContainText(/30|29/);
      await expect(page.getByRole("timer")).toHaveCount(0);
      if (step === 1) await goOn(page);
    }
    await page.goto(`${server.url}/study/short?PROLIFIC_PID=ann`);
    await expect(page.getByRole("timer")).toBeInViewport();
    expect(await secondsLeft(page)).toBeLessThanOrEqual(120);
    await inspect(page, "time-limit");
  });
}

test("the recovery code stays in view in a game, in any browser that reaches it", async ({
  serve,
  visit,
}) => {
  const files = {
    "study.toml": studyFile("en", ['speaker = "person"', 'speaker = "model"']),
    "pronouns.toml": pronounStudyFile("en"),
  };
  const server = await serve([...STUDY, "--study", "pronouns.toml"], files);
  for (const [study, start] of [
    ["colours-en", (page: Page) => pairUp([page])],
    ["pronouns-en", startJudging],
  ] as const) {
    const link = `${server.url}/study/${study}?PROLIFIC_PID=ann`;
    const first = await visit(link);
    await start(first);
    const code = await first.locator(".recovery code").innerText();
    expect(code).toMatch(/^\w{4}-\w{4}-\w{4}$/);
    await first.reload();
    await expect(first.locator("main .recovery code")).toHaveText(code);
    await inspect(first, study);

    const second = await visit(link, PHONE);
    const widen = (letter: string) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0);
    await second.getByLabel("Recovery code").fill(code.toLowerCase().replace(/./g, widen));
    await goOn(second);
    await expect(second.locator("main .recovery code")).toHaveText(code);
    await second.reload();
    await expect(second.locator("main .recovery code")).toHaveText(code);
    await inspect(second, study);
  }
});

test("the consent text keeps its line breaks", async ({ serve, visit }) => {
  const study = studyFile("en", [
    "We invite you",
    "Dr Ann Example\nExample University\n\nWe invite you",
  ]);
  const server = await serve(STUDY, { "study.toml": study });
  const page = await visit(studyLink(server.url, "en", "ann"));
  expect(await page.locator(".prose p").first().innerText()).toBe(
    "Dr Ann Example\nExample University",
  );
});
