import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, lines, paintOf, paints, say, targetPaint } from "../support/play.ts";

const LANGUAGES = [
  {
    tag: "en",
    description: 'the "dull", green one',
    question: "darker?",
    script: /^[ -~]+$/,
    done: "Game over",
  },
  {
    tag: "zh",
    description: "暗一点的绿色",
    question: "深的吗？",
    script: /\p{Script=Han}/u,
    done: "游戏结束",
  },
];

async function choose(page: Page, way: string, part: string): Promise<void> {
  await page.locator(`a[href*="way=${way}&part=${part}&lang"]`).click();
}

for (const { tag, description, question, script, done } of LANGUAGES) {
  test(`two friends play a whole game in ${tag}, and the export holds it`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--feedback-ms", "500"]);
    const host = await visit(`${server.url}/?lang=${tag}`);
    await choose(host, "friend", "turns");
    const link = await host.locator("input[readonly]").inputValue();
    const friend = await visit(link, PHONE);

    const expected: string[][] = [];
    for (let round = 1; round <= 10; round++) {
      const [speaker, listener] = round % 2 ? [host, friend] : [friend, host];
      await inRound(speaker, round);
      await inRound(listener, round);
      const [target, shown] = [await targetPaint(speaker), await paints(listener)];
      await expect(listener.locator(".target")).toHaveCount(0);

      const said = [["speaker", `${description} ${round}`]];
      await say(speaker, said[0][1]);
      await expect(lines(listener)).toHaveText([said[0][1]]);
      await expect(speaker.locator(".share").first()).toContainText("%");
      await expect(listener.locator(".belief")).not.toContainText("%");
      if (round === 3) {
        await listener.locator(".composer input").fill(question);
        await expect(speaker.locator(".typing")).toBeVisible();
        await listener.reload();
        await expect(lines(listener)).toHaveText([said[0][1]]);
        expect(await paints(listener)).toEqual(shown);
        await listener.locator(".composer button").click();
        await expect(lines(speaker).last()).toHaveText(question);
        said.push(["listener", question]);
      }

      const place = (shown.indexOf(target) + (round === 4 ? 1 : 0)) % 3;
      await listener.locator(".swatch").nth(place).click();
      const click = [shown[place], `${place + 1}`, `${round !== 4}`];
      expected.push(...said.map((message) => [`${round}`, ...message, ...click]));
    }

    for (const page of [host, friend]) {
      await expect(page.locator("h1")).toHaveText(done);
      await expect(page.locator(".headline")).toContainText("9");
      await expect(page.locator(".tallies td")).toHaveCount(6);
      await inspect(page, "summary");
    }
    const rows = server.export();
    const exported = rows.map(async (row) => {
      const paint = await paintOf(host, row, "click");
      return [row.roundNum, row.role, row.contents, paint, row.clickLocL, row.outcome];
    });
    expect(await Promise.all(exported)).toEqual(expected);
    expect(new Set(rows.map((row) => row.language))).toEqual(new Set([tag]));
  });

  test(`the model speaks ${tag} through a game played by keyboard`, async ({ serve, visit }) => {
    const server = await serve(["--feedback-ms", "300", "--pace", "instant"]);
    const page = await visit(`${server.url}/?lang=${tag}`);
    await choose(page, "model", "listener");
    const expected: string[][] = [];
    for (let round = 1; round <= 10; round++) {
      await inRound(page, round);
      await expect(lines(page)).toHaveText([script]);
      const key = `${(round % 3) + 1}`;
      expected.push([await lines(page).innerText(), key]);
      await page.keyboard.press(`Alt+${key}`);
    }
    await expect(page.locator("h1")).toHaveText(done);
    expect(server.export()).toEqual([]);
    const rows = server.export("--with-model");
    expect(rows.map((row) => [row.contents, row.clickLocL])).toEqual(expected);
    expect(rows[0]).toMatchObject({
      speakerKind: expect.stringMatching(/^model:./),
      listenerKind: "human",
    });
  });

  test(`the model listens to ${tag} through a whole game`, async ({ serve, visit }) => {
    const server = await serve(["--feedback-ms", "1500", "--pace", "instant"]);
    const page = await visit(`${server.url}/?lang=${tag}`);
    await choose(page, "model", "speaker");
    const expected: string[] = [];
    for (let round = 1; round <= 10; round++) {
      await inRound(page, round);
      // Two greetings use up the model's questions, so the description after them draws a click.
      for (const count of [2, 4]) {
        await say(page, "🙂");
        await expect(lines(page)).toHaveCount(count);
        expected.push("🙂", await lines(page).last().innerText());
      }
      expected.push(description);
      await say(page, description);
    }
    await expect(page.locator("h1")).toHaveText(done);
    const rows = server.export("--with-model");
    // It may also have said that it was guessing.
    const said = rows.map((row) => row.contents).filter((text) => expected.includes(text));
    expect(said).toEqual(expected);
    const won = rows.filter((row) => row.contents === description && row.outcome === "true");
    await expect(page.locator(".headline")).toContainText(new RegExp(`\\b${won.length}\\b`));
  });

  for (const viewport of [WIDE, PHONE]) {
    test(`every demo screen is sound in ${tag} at ${viewport.width} px`, async ({
      serve,
      visit,
    }) => {
      const server = await serve(["--feedback-ms", "60000"]);
      const speaker = await visit(`${server.url}/?lang=${tag}`, viewport);
      await inspect(speaker, "home");
      await choose(speaker, "friend", "speaker");
      const link = await speaker.locator("input[readonly]").inputValue();
      await inspect(speaker, "invitation");
      const listener = await visit(link, viewport);
      await inRound(speaker, 1);
      await say(listener, question);
      await say(speaker, description);
      await expect(speaker.locator(".share").first()).toContainText("%");
      await inspect(speaker, "speaker");
      await inspect(listener, "listener");
      const wrong = ((await paints(listener)).indexOf(await targetPaint(speaker)) + 1) % 3;
      await listener.locator(".swatch").nth(wrong).click();
      await expect(listener.locator(".share").first()).toContainText("%");
      await inspect(listener, "feedback");
      await listener.locator("header > button").click();
      await inspect(listener, "leaving");
    });
  }
}

test("strangers meet, and one who waits alone is offered the model", async ({ serve, visit }) => {
  const server = await serve();
  const arrive = async () => {
    const page = await visit(server.url);
    await page.getByRole("link", { name: "Find a partner" }).click();
    return page;
  };
  for (const page of [await arrive(), await arrive()]) await inRound(page, 1);
  const alone = await arrive();
  await alone.getByRole("button", { name: "Play with the model" }).click();
  await say(alone, "green");
  await expect(alone.locator(".swatch.clicked").or(lines(alone).nth(1)).first()).toBeVisible();
});
