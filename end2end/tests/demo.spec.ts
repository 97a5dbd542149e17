// Nobody in the demo is left waiting.
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, invitation, lines, say } from "../support/play.ts";

const link = (page: Page, name: string) => page.getByRole("link", { name });

async function leave(page: Page): Promise<void> {
  await page.locator("header > button").click();
  await page.locator("dialog[open] button:not(.primary)").click();
}

test("a stranger who walks off holds the other only for the idle limit", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--idle-seconds", "3"]);
  const gone = await visit(`${server.url}/play?way=stranger`);
  await expect(gone.locator("h1")).toHaveText("Looking for a partner");
  const kept = await visit(`${server.url}/play?way=stranger`, PHONE);
  await expect(kept.getByRole("status")).toContainText("quiet. Unless they move, the game ends in");
  await expect(kept.locator("h1")).toHaveText("Your partner has left");
  await link(kept, "Play with the model").click();
  await inRound(kept, 1);
  await link(gone, "Play again").click();
  await expect(gone.locator("h1")).toHaveText("Looking for a partner");
});

for (const [tag, size, other] of [
  ["en", WIDE, "中文"],
  ["zh", PHONE, "English"],
] as const) {
  test(`a host's own link stays unused, and a friend waits for the host, in ${tag}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--rounds", "1", "--feedback-ms", "0"]);
    const host = await visit(`${server.url}/play?way=friend&part=speaker&lang=${tag}`, size);
    const address = await invitation(host);
    await inspect(host, "invitation");
    await host.goto(address);
    await expect(host.locator("h1")).toHaveText(/your own invitation|你自己的邀请/);
    await inspect(host, "own-link");

    const friend = await visit(address, size);
    await expect(friend.locator(".invitation")).toContainText(/not here just now|现在不在/);
    await expect(friend.locator("input")).toHaveCount(0);
    await inspect(friend, "host-away");
    await host.goto(`${server.url}/?lang=${tag}`);
    await expect(host.locator("#ways-back a")).toHaveText([/your invitation|你的邀请/]);
    await inspect(host, "way-back");
    await host.locator("#ways-back a").click();

    // They meet for a second game with no new link.
    for (const game of [1, 2]) {
      await say(host, `game ${game}`);
      await expect(lines(friend)).toHaveText([`game ${game}`]);
      await friend.locator(".swatch").first().click();
      await expect(friend.locator(".again")).toBeVisible();
      if (game === 2) break;
      await inspect(friend, "summary");
      for (const page of [friend, host]) await page.locator(".again .primary").click();
    }
    expect(server.export().map((row) => row.contents)).toEqual(["game 1", "game 2"]);
  });

  test(`a stranger alone in ${tag} is shown who waits in another language`, async ({
    serve,
    visit,
  }) => {
    const server = await serve();
    const alone = await visit(`${server.url}/play?way=stranger&lang=${tag}`, size);
    await expect(alone.locator('a[href*="way=friend"]')).toBeVisible();
    const far = await visit(
      `${server.url}/play?way=stranger&figures=true&lang=${tag === "en" ? "zh" : "en"}`,
    );
    const offers = alone.locator("#elsewhere a:visible");
    await expect(offers).toHaveText([new RegExp(other)]);
    await inspect(alone, "elsewhere");
    await offers.click();
    for (const page of [alone, far]) await expect(page.locator(".round .tile")).toHaveCount(6);
  });
}

test("a stranger whose language the model cannot speak may still speak to it", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--translation", "sw.ftl"], { "sw.ftl": "send = Tuma\n" });
  const page = await visit(`${server.url}/play?way=stranger&lang=sw`);
  await link(page, "Play with the model").click();
  await expect(page.locator(".role")).toHaveText("You speak");
});

test("a host may play both sides in one browser, on purpose", async ({ serve, visit }) => {
  const server = await serve();
  const host = await visit(`${server.url}/play?way=friend&part=speaker`);
  const address = await invitation(host);
  const tab = await host.context().newPage();
  await tab.goto(address);
  await expect(tab.locator("h1")).toHaveText("This is your own invitation");
  await expect(host.locator("h1")).toHaveText("Waiting for your friend");
  await tab.getByRole("button", { name: "Play both sides" }).click();
  await say(host, "green");
  await expect(lines(tab)).toHaveText(["green"]);
});

test("a link that the host tried on another device leads to their next game", async ({
  serve,
  visit,
}) => {
  const server = await serve();
  const host = await visit(`${server.url}/play?way=friend&part=speaker`);
  const address = await invitation(host);
  const phone = await visit(address);
  await inRound(phone, 1);
  await phone.close();
  await expect(host.getByRole("status")).toContainText("offline. You can leave, or wait up to");
  await leave(host);
  await link(host, "Play again").click();
  const friend = await visit(address, PHONE);
  await expect(friend.locator("h1")).toHaveText("This game is full");
  await inspect(friend, "taken");
  await link(friend, "next game").click();
  await say(host, "at last");
  await expect(lines(friend)).toHaveText(["at last"]);
});

for (const way of ["model", "pronouns"]) {
  test(`Back asks before it leaves a ${way} game, and the front page leads back`, async ({
    serve,
    visit,
  }) => {
    const server = await serve();
    const page = await visit(server.url);
    await page.locator(`a[href*="way=${way}"]`).first().click();
    await expect(page.locator("header progress, .round progress")).toBeAttached();
    const [game, back] = [page.url(), () => page.evaluate(() => history.back())];
    await back();
    await page.getByRole("button", { name: "Stay" }).click();
    await expect.poll(() => page.evaluate(() => history.state)).toEqual({ isHeld: true });
    await back();
    await expect(page.getByRole("dialog")).toContainText("Leave this game?");
    await back();
    await link(page, "Return to your game").click();
    await leave(page);
    expect(page.url()).toBe(game);
    await expect(page.locator("h1")).toHaveText("You have left this game");
    await back();
    await expect(page.locator(".hero")).toBeVisible();
    await expect(page.locator("#ways-back")).toBeHidden();
  });
}

test("a full server keeps a place for the friend of a waiting host", async ({ serve, visit }) => {
  const server = await serve(["--max-players", "1"]);
  const host = await visit(`${server.url}/play?way=friend`);
  const address = await invitation(host);
  const newcomer = await visit(`${server.url}/play?way=friend`);
  await expect(newcomer.locator("h1")).toHaveText("The server is full just now");
  for (const page of [await visit(address), host]) await inRound(page, 1);
});

for (const [part, columns] of [
  ["speaker", ["Colours", "Model"]],
  ["turns", ["Colours", "You", "Model"]],
] as const) {
  test(`a summary counts the model once where the visitor plays ${part}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--rounds", "2", "--feedback-ms", "0", "--pace", "instant"]);
    const page = await visit(`${server.url}/play?way=model&part=${part}`, PHONE);
    for (const round of [1, 2]) {
      await inRound(page, round);
      if (part === "turns" && round === 2) await page.locator(".open .swatch").first().click();
      else {
        // Two greetings use up the model's questions.
        for (const count of [2, 4]) {
          await say(page, "🙂");
          await expect(lines(page)).toHaveCount(count);
        }
        await say(page, "green");
      }
    }
    await expect(page.locator(".tallies thead th:visible")).toHaveText([...columns]);
    const figures = await page.locator(".tallies .figure").allInnerTexts();
    const total = (side: number) =>
      figures.reduce((sum, text) => sum + (Number(text.split("/")[side]) || 0), 0);
    await expect(page.locator(".headline")).toHaveText(`${total(0)} of ${total(1)} right`);
    await inspect(page, "summary");
    await link(page, "Name the figures").click();
    await expect(page.locator(".round .tile")).toHaveCount(6);
  });
}

test("Copy works without the clipboard that only HTTPS has, or says that it failed", async ({
  serve,
  visit,
}) => {
  const server = await serve();
  const host = await visit(server.url);
  await host.addInitScript(() =>
    Object.defineProperty(navigator, "clipboard", { value: undefined }),
  );
  await host.goto(`${server.url}/play?way=friend`);
  const address = await invitation(host);
  await host.locator("#copy").click();
  await expect(host.locator("#copy")).toHaveText("Copied");
  await host.evaluate(() => Object.assign(document, { execCommand: () => false }));
  await host.locator("#copy").click();
  await expect(host.getByRole("alert")).toContainText("would not copy");

  await host.goto(`${server.url}/play?way=model`);
  await host.locator(".composer input").press("ControlOrMeta+v");
  await expect(host.locator(".composer input")).toHaveValue(address);
});
