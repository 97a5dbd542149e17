import { expect, PHONE, test } from "../support/fixtures.ts";
import { inspect, lines } from "../support/play.ts";
import { expectNoOverflow, HD, SECRET, Stage, targetOn, vote, write } from "../support/stage.ts";

const FLAGS = ["--admin-secret", SECRET];

test("sixty voters get through double clicks, a tie, a dead link and a restart", async ({
  serve,
  visit,
  network,
}) => {
  const server = await serve(FLAGS);
  const [stage, wifi] = [await Stage.open(visit, server.url), await network(server)];
  const { page } = stage;
  const [next, undo, voted] = [stage.button("next"), stage.button("undo"), page.locator(".voted")];
  const votes = page.locator(".belief").first().locator(".figure");
  const ann = await stage.phone("Ann");
  const bo = await stage.phone("小波", stage.link.replace(server.url, wifi.url));
  const crowd = await stage.crowd(59);
  const names = page.locator(".names li");

  await test.step("a double click removes one guest, and begins one round", async () => {
    await names.nth(5).getByRole("button").dblclick({ delay: 60 });
    await expect(names).toHaveCount(60);
    await undo.dblclick({ delay: 60 });
    await expect(names).toHaveCount(61);
    await ann.locator(".controls button").dblclick({ delay: 60 });
    await expect(next).toHaveText("Ann speaks");
    await crowd.play((number) => number < 30 && { type: "volunteer", wants: true });
    await expect(page.locator(".volunteers button")).toHaveCount(31);
    await next.dblclick({ delay: 60 });
    await expect(page.locator(".turn")).toHaveText("Round 1 Ann speaks");
  });

  const target = await targetOn(ann);
  const other = (target + 1) % 3;
  await write(ann, "the dull one");
  await expect(lines(page)).toBeInViewport({ ratio: 1 });

  await test.step("a vote on a link that has died silently arrives", async () => {
    await expect(bo.locator(".open")).toBeVisible();
    wifi.stall();
    await vote(bo, target);
    await expect(bo.locator(".swatch").nth(target)).toHaveAttribute("aria-busy", "true");
    await inspect(bo, "pending");
    await inspect(page, "volunteers");
    await expect(voted).toHaveText(/ 1$/);
    await expect(bo.locator(".swatch").nth(target)).toHaveClass(/clicked/);
  });

  await test.step("votes do not take the button from under a press", async () => {
    await next.focus();
    const button = await next.elementHandle();
    await crowd.play(() => ({ type: "vote", round: 1, place: other }));
    await expect(voted).toHaveText(/ 60$/);
    expect(await button?.evaluate((it) => it === document.activeElement)).toBe(true);
    await next.hover();
    await page.mouse.down();
    await crowd.play((number) => number < 29 && { type: "vote", round: 1, place: target });
    await page.mouse.up();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expect(votes.nth(target)).toHaveText("30");
    await expect(votes.nth(other)).toHaveText("30");
    await expect(page.locator(".belief").first()).toContainText("A tie, so no point");
  });

  await test.step("a removal changes no scored round, and is undone after a restart", async () => {
    await page.getByLabel("Remove \u2068小波\u2069").click();
    await expect(bo.locator(".swatch")).toHaveCount(0);
    await expect(names).toHaveCount(60);
    await expect(votes.nth(target)).toHaveText("30");
    await server.kill();
    await expect(page.locator("#status")).toContainText("Reconnecting");
    await stage.key("PageUp");
    await expect(undo).toHaveAttribute("aria-busy", "true");
    await server.start();
    await expect(names).toHaveCount(61);
    await expect(bo.locator("h1")).toHaveText("✓ Correct");
  });

  await test.step("the last volunteer can be called, and a tie is named whole", async () => {
    await page.getByLabel("Guest 29 speaks").dblclick({ delay: 60 });
    await expect(page.locator(".turn")).toHaveText("Round 2 Guest 29 speaks");
    await crowd.connect();
    await crowd.play((number) => number === 29 && { type: "say", text: "a ".repeat(240) });
    await expect(lines(page)).toContainText("a a");
    for (const part of [".board", ".controls"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
    await stage.button("finish").dblclick({ delay: 60 });
    await expect(page.locator(".leaders li")).toHaveCount(1);
    await expect(page.locator(".leaders bdi")).toHaveCount(30);
    await expect(bo.locator(".own-rank")).toHaveText("Your place: 1 shared by 30");
    await inspect(page, "result");
  });

  await test.step("a latecomer joins, and is in the new game", async () => {
    const late = await stage.phone("Late");
    await stage.button("stage-new-colours").click();
    await expect(bo.locator(".you")).toContainText("0 right");
    await stage.button("model").click();
    await expect(page.locator(".turn")).toHaveText("Round 1 The model speaks");
    await expect(page.locator(".score")).toHaveText("Room 0 : 0 Model");
    await vote(late, 0);
    await expect(voted).toHaveText(/ 1$/);
  });
});

test("a clicker drives the stage, which notices a dead link and ends at sign-out", async ({
  serve,
  visit,
  network,
}) => {
  const server = await serve(FLAGS);
  const wifi = await network(server);
  const stage = await Stage.open(visit, wifi.url);
  const { page } = stage;
  const title = page.locator("h1");
  await page.clock.install();
  await page.reload();
  await expect(title).toHaveText("People against the model");

  // A key that bounces is one press.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("PageDown");
  await expect(title).toContainText("Vote");
  await page.keyboard.press("PageDown");
  await page.clock.resume();
  for (const [key, shown] of [
    ["Space", "The answer"],
    ["ArrowLeft", "Vote"],
    ["ArrowRight", "The answer"],
  ]) {
    await stage.key(key);
    await expect(title).toContainText(shown);
  }
  await expect(page.locator(".turn")).toContainText("Round 1");
  await stage.key("b");
  await expect(title).toBeHidden();
  await stage.key("PageDown");
  await expect(title).toBeVisible();

  // With nothing to send, only a heartbeat can tell.
  const remote = await page.context().newPage();
  wifi.stall();
  await remote.setViewportSize(PHONE);
  await remote.goto(page.url().replace(wifi.url, server.url));
  await remote.locator("[data-key=next]").click();
  await expect(remote.locator(".turn")).toContainText("Round 2");
  await inspect(remote, "remote");
  await expect(page.locator(".turn")).toContainText("Round 1");
  await page.clock.runFor(11_000);
  await expect(page.locator(".turn")).toContainText("Round 2");

  const dashboard = await page.context().newPage();
  await dashboard.goto(`${server.url}/admin`);
  await dashboard.getByRole("button", { name: "Sign out" }).click();
  for (const screen of [page, remote]) await expect(screen.getByLabel("Secret")).toBeVisible();
});

test("a clicker passes over a silent volunteer, with a second press", async ({ serve, visit }) => {
  const stage = await Stage.open(visit, (await serve(FLAGS)).url, "en", "figures");
  const [turn, status] = [".turn", "#status"].map((part) => stage.page.locator(part));
  const [ann, bo] = [await stage.phone("Ann"), await stage.phone("Bo")];
  for (const phone of [ann, bo]) {
    await phone.locator(".controls button").click();
    await expect(phone.locator(".controls button")).toContainText("You have volunteered");
  }
  await expect(stage.button("next")).toHaveText("Ann speaks");
  await stage.key("PageDown");
  await expect(turn).toContainText("Ann speaks");
  await stage.key("PageDown");
  await expect(status).toHaveText("Press again to pass over Ann.");
  await stage.key("PageDown");
  await expect(turn).toHaveText("Round 1/16 Bo speaks");
  await expect(ann.locator(".controls button")).toHaveText("I would like to speak");

  // A description that comes between the two presses is neither dropped nor revealed.
  await stage.key("PageDown");
  await expect(status).toContainText("pass over Bo");
  await write(bo, "a rabbit");
  await expect(lines(stage.page)).toHaveText("a rabbit");
  await expect(status).toBeEmpty();
  await stage.key("PageDown");
  await vote(ann, 0);
  await expect(stage.page.locator(".voted")).toHaveText(/ 1$/);

  // Ann is back in the rotation once the pass is undone.
  await stage.key("PageUp");
  await expect(turn).toContainText("Ann speaks");
  await write(ann, "a monk");
  await vote(bo, 0);
  await stage.key("PageDown");
  await expect(stage.page.locator(".volunteers button")).toHaveText(["Bo", "Ann"]);
});

test("the projector's type keeps its share of the wall at any resolution", async ({
  serve,
  visit,
}) => {
  const stage = await Stage.open(visit, (await serve(FLAGS)).url);
  const { page } = stage;
  const ann = await stage.phone("Ann");
  await stage.key("PageDown");
  await vote(ann, 0);
  await ann.locator(".controls button").click();
  await stage.key("PageDown");
  const height = async () => (await stage.button("model").boundingBox())?.height ?? 0;
  const share = (await height()) / HD.width;
  for (const size of [
    { width: 1024, height: 768 },
    { width: 1920, height: 1080 },
  ]) {
    await page.setViewportSize(size);
    expect((await height()) / size.width).toBeCloseTo(share, 2);
    await expect(page.locator(".controls")).toBeInViewport({ ratio: 1 });
    await inspect(page, "reveal");
  }
});

test("a room names the figures, each phone in its own language, and ends on the curve", async ({
  serve,
  visit,
}) => {
  const stage = await Stage.open(visit, (await serve(FLAGS)).url, "zh", "figures");
  const { page, link } = stage;
  const speaker = await stage.phone("小波", `${link}?lang=zh`);
  const german = await stage.phone("Jörg", `${link}?lang=de`);
  const arabic = await visit(link, PHONE);
  await arabic.getByRole("link", { name: "العربية" }).click();
  await write(arabic, "jörg");
  await expect(arabic.locator("#status")).toHaveText(/^\p{Script=Arabic}/u);
  await expect(arabic.locator("html")).toHaveAttribute("dir", "rtl");
  await write(arabic, "ليلى");
  await speaker.locator(".controls button").click();
  await expect(german.locator(".notes")).toContainText("中文");

  const names = new Map<string | null, string>();
  for (let round = 1; round <= 8; round++) {
    await expect(stage.button("next")).toContainText("小波");
    await stage.key("PageDown");
    const target = await targetOn(speaker);
    const picture = await speaker.locator(".target img").getAttribute("src");
    expect(picture).toMatch(/^\/pictures\/[0-9a-f]{64}$/);
    const name = names.get(picture) ?? ["兔子", "和尚", "天使", "企鹅"][names.size];
    await write(speaker, names.has(picture) ? name : `看起来 很 像 ${name}`);
    names.set(picture, name);
    await vote(german, target);
    await vote(arabic, round <= 4 ? (target + 1) % 4 : target);
    await expect(page.locator(".voted")).toContainText("2");
    await expect(page.locator(".target").or(page.locator(".called"))).toHaveCount(0);
    if (round === 8) await inspect(arabic, "vote");
    await stage.key("PageDown");
    await expect(german.locator(".target")).toHaveCount(1);
    if (round === 1) await expectNoOverflow(arabic);
  }
  await expect(page.locator(".turn")).toContainText("8 / 16");
  await expect(page.locator(".called td:first-child")).toHaveText(["4", "1"]);
  await inspect(page, "reveal");

  await stage.key("PageDown");
  await write(speaker, "兔子");
  await vote(german, ((await targetOn(speaker)) + 1) % 4);
  await expect(page.locator(".voted")).toContainText("1");
  await stage.key("PageDown");
  await expect(german.locator(".belief")).toHaveCount(2);
  await expect(german.locator(".clicked")).toHaveText("Deine Wahl");
  await expectNoOverflow(german);
  await inspect(german, "reveal");

  await stage.button("finish").click();
  const [words, right] = [0, 1].map((index) => page.locator(".curves svg").nth(index));
  await expect(words.locator(".room text")).toHaveText(["4.0", "1.0", "1.0"]);
  await expect(right.locator(".room text")).toHaveText(["50%", "100%", "0%"]);
  await expect(right.locator(".model text").nth(0)).toHaveText(/^[0-4]?\d%$/);
  await expect(right.locator(".model text").nth(1)).toHaveText(/^([89]\d|100)%$/);
  await expect(page.locator(".named li").last()).toBeInViewport({ ratio: 1 });
  await inspect(page, "curve");
  await inspect(arabic, "curve");
});
