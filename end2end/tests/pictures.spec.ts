// A round of pictures: loading them, fitting them, enlarging them and choosing one.
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, lines, say } from "../support/play.ts";
import {
  begin,
  boxes,
  byRole,
  choose,
  enrol,
  KEYBOARD_OPEN,
  linkTo,
  opened,
  referenceFile,
  shownIn,
  targetPlace,
  tiles,
  watch,
} from "../support/reference.ts";
import { goOn, STUDY } from "../support/study.ts";

/** The first round's feedback stays for as long as a test needs it. */
const HELD = "pause_seconds = 60";

test("a picture that fails is retried, and nobody sees any or loses time meanwhile", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile("set = 12\nround_seconds = 600"));
  const [unlucky, other] = await Promise.all(
    ["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)),
  );
  let [broken, failures, isMended] = ["", 0, false];
  await unlucky.route(/\/pictures\//, (route) => {
    broken ||= route.request().url();
    if (isMended || route.request().url() !== broken) return route.continue();
    return ++failures % 2 ? route.abort() : route.fulfill({ status: 503 });
  });
  const clock = await watch(other, ".clock:not([hidden])");
  await begin([unlucky, other]);

  await expect(unlucky.getByRole("status")).toContainText("not your fault, and costs you no time");
  await expect(other.getByRole("status")).toContainText("Waiting for your partner");
  await expect.poll(() => failures).toBeGreaterThan(2);
  for (const page of [unlucky, other])
    await expect(page.locator("img[src], .target")).toHaveCount(0);
  expect(await clock()).toEqual([]);
  await inspect(unlucky, "retrying");
  const layout = await boxes(other);

  const mendedAt = Date.now();
  isMended = true;
  const [speaker, listener] = await byRole([unlucky, other]);
  await expect(unlucky.getByRole("status")).toBeEmpty();
  expect(await boxes(other)).toEqual(layout);
  await say(speaker, "a bird");
  await choose(listener, 0);
  await inRound(listener, 2);
  const stored = JSON.stringify(server.records("game"));
  const shownAt = [...stored.matchAll(/"shown_at":(\d+)/g)].map(([, at]) => Number(at));
  expect(shownAt).toHaveLength(2);
  expect(Math.min(...shownAt)).toBeGreaterThanOrEqual(mendedAt);
});

test("a picture that never loads ends the game without blame", async ({ serve, visit }) => {
  const alone = '[[treatment]]\nname = "alone"\nlistener = "nobody"';
  const server = await serve(STUDY, referenceFile(`set = 4\n${alone}\n[limits]\naway_seconds = 5`));
  const page = await visit(linkTo(server.url, "ann"));
  await page.route(/\/pictures\//, (route) => route.abort());
  const said = await watch(page, ".status");
  await begin([page]);
  await expect(page.locator("h1")).toHaveText("The game had to be stopped");
  expect((await said()).join()).toContain("not your fault");
  expect((await said()).join()).not.toMatch(/Still there|partner/);
});

test("the next round's pictures are fetched ahead, so that it opens with no wait", async ({
  serve,
  visit,
}) => {
  const list = 'trials = """\ntarget,context,description\nA,A;B,one\nC,C;D;E;F;G,two\n"""';
  const server = await serve(
    STUDY,
    referenceFile(`${list}\n[[treatment]]\nname = "alone"\nspeaker = "recording"`),
  );
  const page = await visit(linkTo(server.url, "ann"));
  const sent: string[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(`${payload}`)),
  );
  await page.reload();
  await begin([page]);
  await opened(page, 1);
  await expect.poll(() => sent).toContain('{"type":"loaded","round":2}');
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );

  const prompts = await watch(page, "h1");
  await choose(page, 0);
  await opened(page, 2);
  await expect(tiles(page)).toHaveCount(5);
  expect(fetched).toEqual(expect.arrayContaining(await shownIn(tiles(page))));
  expect(await prompts()).not.toContain("Get ready");
});

for (const [language, set] of [
  ["en", 12],
  ["zh", 12],
  ["en", 24],
] as const) {
  test(`${set} pictures and the last message fit above a phone's keyboard in ${language}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(
      STUDY,
      referenceFile(`set = ${set}\nround_seconds = 600\n${HELD}`, language),
    );
    const pages = await Promise.all(
      ["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)),
    );
    await begin(pages);
    const [speaker, listener] = await byRole(pages);
    await say(speaker, "a person kneeling");
    for (const [page, name] of [
      [speaker, "speaker"],
      [listener, "listener"],
    ] as const) {
      await expect(lines(page)).toHaveCount(1);
      await inspect(page, name);
      await page.setViewportSize(KEYBOARD_OPEN);
      await expect(page.locator(".composer")).toBeInViewport({ ratio: 1 });
      for (const part of await page.locator(".tile, .line bdi, .clock, h1").all())
        await expect(part).toBeInViewport({ ratio: 0.99 });
      const sides = (await boxes(page)).flatMap(({ width, height }) =>
        [width, height].map(Math.round),
      );
      expect(new Set(sides).size).toBe(1);
      expect(sides[0]).toBeGreaterThanOrEqual(set === 12 ? 44 : 30);
      await inspect(page, `${name}-keyboard`);
    }
    await listener.setViewportSize(PHONE);
    await choose(listener, ((await targetPlace(speaker, listener)) + 5) % set);
    await expect(listener.locator(".tile:is(.target, .clicked)")).toHaveCount(2);
    await inspect(listener, "feedback");
  });
}

test("any picture can be enlarged, and that is never a choice", async ({ serve, visit }) => {
  const server = await serve(STUDY, referenceFile(`set = 12\n${HELD}`));
  const pages = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)));
  await begin(pages);
  const [speaker, listener] = await byRole(pages);
  const expectEnlarged = async (page: Page, place: number) => {
    const large = page.locator(".viewer[open] > .paint img");
    await expect(large).toHaveJSProperty("src", (await shownIn(tiles(page)))[place]);
    expect((await large.boundingBox())?.width).toBeGreaterThan(280);
  };

  await speaker.keyboard.type("a bi");
  await tiles(speaker).nth(7).click();
  await expectEnlarged(speaker, 7);
  await inspect(speaker, "enlarged");
  await speaker.keyboard.press("Escape");
  await speaker.keyboard.type("rd\n");
  await expect(lines(listener)).toHaveText(["a bird"]);

  await listener.getByRole("button", { name: "Enlarge" }).click();
  await listener.locator(".viewer .tile").nth(4).dblclick();
  await expectEnlarged(listener, 4);
  await listener.keyboard.press("ArrowRight");
  await listener.keyboard.press("Enter");
  await expectEnlarged(listener, 5);
  await listener.getByRole("button", { name: "Back to the game" }).click();
  await listener.setViewportSize(WIDE);
  await tiles(listener).nth(9).click({ button: "right" });
  await expectEnlarged(listener, 9);
  await inspect(listener, "enlarged");
  await listener.keyboard.press("Escape");

  // A message after all that arrives in a round that is still open.
  await say(listener, "flying?");
  await expect(lines(speaker)).toHaveCount(2);
  await expect(speaker.locator("h1")).toHaveText("Describe the target picture");
  await tiles(speaker).first().click();
  await choose(listener, 2);
  await expect(tiles(listener).nth(2)).toHaveClass(/clicked/);
  await expect(speaker.locator(".viewer")).toBeHidden();
});

test("a pair plays by keyboard alone, and tiles are named by place", { tag: "@firefox" }, async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile('set = 12\ncolumns = 4\nroles = "swap"'));
  const pages = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id))));
  await Promise.all(pages.map((page) => enrol(page)));
  for (const page of pages) await goOn(page);
  for (const round of [1, 2, 3]) {
    const [speaker, listener] = await byRole(pages, round);
    const place = await targetPlace(speaker, listener);
    await speaker.keyboard.type("that one\n");
    await expect(lines(listener)).toHaveCount(1);
    // Firefox gives the focus to one window at a time.
    await listener.bringToFront();
    // Enter alone chooses nothing, and the first arrow only shows the cursor.
    const keys = ["Enter", "ArrowUp", "ArrowUp", "ArrowLeft"]
      .concat(Array(Math.floor(place / 4)).fill("ArrowDown"))
      .concat(Array(place % 4).fill("ArrowRight"));
    for (const key of keys) await listener.keyboard.press(key);
    await expect(listener.locator(":focus")).toHaveAccessibleName(`Picture ${place + 1} of 12`);
    await listener.keyboard.press("+");
    await expect(listener.locator(".viewer")).toBeVisible();
    await listener.keyboard.press("Escape");
    if (round === 1) await inspect(listener, "cursor");
    await listener.keyboard.press("Enter");
    await expect(speaker.locator(".score")).toHaveText(`Score ${round}`);
  }
});

test("two friends name the demo's figures, and see their words by block", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--feedback-ms", "50"]);
  const host = await visit(server.url);
  await host.getByRole("link", { name: "With a friend" }).click();
  const pages = [host, await visit(await host.locator("input[readonly]").inputValue(), PHONE)];
  for (let round = 1; round <= 24; round++) {
    const [speaker, listener] = await byRole(pages, round);
    const place = await targetPlace(speaker, listener);
    await say(speaker, round <= 7 ? "the one that kneels" : "kneels");
    await choose(listener, round === 1 ? (place + 1) % 6 : place);
  }
  for (const page of pages) {
    await expect(page.locator(".headline")).toHaveText("23 of 24 right");
    const figures = ["5 / 6", "4.0", "6 / 6", "1.5", "6 / 6", "1.0", "6 / 6", "1.0"];
    await expect(page.locator(".tallies .figure")).toHaveText(figures);
    await inspect(page, "blocks");
  }
});

for (const [lang, viewport, heading, part] of [
  ["en", WIDE, "Name them with the model", "Take turns"],
  ["zh", PHONE, "和模型一起起名字", "轮流"],
] as const) {
  test(`the model takes up a visitor's names, in ${lang}`, async ({ serve, visit }) => {
    const server = await serve(["--pace", "instant", "--feedback-ms", "50"]);
    const page = await visit(`${server.url}/?lang=${lang}`, viewport);
    await inspect(page, "home");
    await page.getByRole("region", { name: heading }).getByRole("link", { name: part }).click();
    // No example has these, so it asks about each.
    const names = ["xq", "zj", "vw", "qk", "jx", "wz"];
    for (const [index, name] of names.entries()) {
      await opened(page, index + 1);
      await say(page, name);
      await expect(lines(page)).toHaveCount(2);
      if (index === 5) {
        await expect(page.locator(".target .guess")).toHaveAttribute("data-share", /%$/);
        await inspect(page, "asked");
      }
      await say(page, name);
    }
    await opened(page, 7);
    await expect(lines(page)).toHaveText([new RegExp(`^(${names.join("|")})$`)]);
  });
}
