// A reference game's own rules on the page: briefings, set replies, the clock and feedback.
import { expect, PHONE, test } from "../support/fixtures.ts";
import { inRound, inspect, lines, paints, say } from "../support/play.ts";
import {
  begin,
  byRole,
  choose,
  finish,
  linkTo,
  opened,
  referenceFile,
  shownIn,
  targetPlace,
  tiles,
  trials,
  watch,
} from "../support/reference.ts";
import { atStep, goOn, STUDY, winRound } from "../support/study.ts";

const RECORDED = `trials = """
target,context,description
A,A;B;C;D,one
B,A;B;C;D,two
"""
[[treatment]]
name = "alone"
speaker = "recording"`;

test("a briefing and a round outlive reloads and a lost connection", async ({
  serve,
  network,
  visit,
}) => {
  const level =
    'text.instructions = "Be **brief**.\\n\\n- One\\n- Two\\n\\n![A square](square.svg)", game.background';
  const server = await serve(STUDY, {
    ...referenceFile(
      `set = 6\n[text]\nconsent = "## Who we are\\n\\nA *lab*."\n[factor.page]\nlight = { ${level} = "white" }\nmid = { ${level} = "grey" }`,
    ),
    "square.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="90" height="90"><path d="M2 2h5v5H2z"/></svg>',
  });
  const line = await network(server);
  const [ann, bo] = [
    await visit(linkTo(line.url, "ann"), PHONE),
    await visit(linkTo(server.url, "bo")),
  ];
  await expect(ann.locator(".prose h2")).toHaveText("Who we are");
  await begin([ann, bo]);

  await expect(ann.locator(".prose strong")).toHaveText("brief");
  await ann.reload();
  await expect(ann.locator(".prose li")).toHaveText(["One", "Two"]);
  await expect(ann.getByAltText("A square")).not.toHaveJSProperty("naturalWidth", 0);
  await inspect(ann, "briefing");
  await bo.getByRole("button", { name: "I am ready" }).dblclick();
  await expect(bo.getByRole("status")).toContainText("Waiting for your partner");
  await expect(bo.locator("img[src]")).toHaveCount(0);

  line.cut();
  await expect(ann.getByRole("status")).toContainText("Connection lost");
  await goOn(ann);
  line.mend();
  const [speaker, listener] = await byRole([ann, bo]);
  const places = await shownIn(tiles(listener));
  await say(speaker, "a bird");
  await expect(lines(speaker)).toHaveCount(1);
  for (const page of [speaker, listener]) await page.reload();
  await byRole([ann, bo]);
  await expect(lines(listener)).toHaveText(["a bird"]);
  expect(await shownIn(tiles(listener))).toEqual(places);
  const shade = server.records("game")[0].settings.origin.levels.flat().includes("mid")
    ? "grey"
    : "white";
  await expect(listener.locator("body")).toHaveAttribute("data-background", shade);
  await choose(listener, await targetPlace(speaker, listener));
  await expect(speaker.locator(".score")).toHaveText("Score 1");
});

test("a listener has set replies, and learns only that they were wrong", async ({
  serve,
  visit,
}) => {
  const game =
    'set = 6\nfeedback = "own"\npause_seconds = 60\nchat = { listener = ["Got it", "<b>Which?</b>"] }';
  const server = await serve(STUDY, referenceFile(game));
  const pages = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)));
  await begin(pages);
  const [speaker, listener] = await byRole(pages);
  await expect(listener.locator(".composer")).toBeHidden();
  await expect(speaker.locator(".replies")).toHaveCount(0);
  await tiles(listener).first().click();
  await expect(listener.getByRole("status")).toContainText("Wait for the speaker");

  await listener.getByRole("button", { name: "Got it" }).dblclick();
  await listener.keyboard.press("Tab");
  await listener.keyboard.press("Enter");
  await expect(lines(speaker)).toHaveText(["Got it", "<b>Which?</b>"]);
  await say(speaker, "a bird");
  await expect(listener.getByRole("button", { name: "Which?" })).toBeFocused();
  await choose(listener, ((await targetPlace(speaker, listener)) + 1) % 6);
  await expect(listener.locator("h1")).toHaveText("✗ Not that one");
  await expect(listener.locator(".mark:not(:empty)")).toHaveText(["✗ Chosen"]);
  await expect(speaker.locator(".mark:not(:empty)")).toHaveCount(2);
  await inspect(listener, "replies");
});

test("a double click answers one round, even if the next is open by its second half", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile(RECORDED));
  const page = await visit(linkTo(server.url, "ann"));
  await begin([page]);
  await opened(page, 1);
  await choose(page, 0);
  await inRound(page, 2);
  await expect(lines(page)).toHaveText(["two"]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  await opened(page, 2);
  await expect(page.locator("h1")).toHaveText("Click the picture described");
  await page.locator(".open .tile").nth(1).dblclick();
  await atStep(page, 5);
  await expect(page.getByRole("status")).toBeEmpty();
});

test("the clock warns and runs out, and the game goes on", async ({ serve, visit }) => {
  const server = await serve(STUDY, referenceFile(`round_seconds = 3\n${RECORDED}`));
  const page = await visit(linkTo(server.url, "ann"), PHONE);
  const [prompts, notes] = [await watch(page, ".prompt h1"), await watch(page, ".note")];
  await begin([page]);
  await finish(page);
  expect((await prompts()).filter((text) => text === "Time ran out")).toHaveLength(2);
  expect(await notes()).toContain("Time is nearly up.");
  expect(trials(server, "choice", "timed_out")).toEqual(Array(2).fill(["", "true"]));
});

test("the colour game takes a briefing, a clock and a chat rule", async ({ serve, visit }) => {
  const game = `conditions = ["far"]
    rounds = 2
    round_seconds = 300
    chat = { speaker = "one_message" }
    [factor.advice]
    brief = { text.instructions = "Be brief." }
    plain = { text.instructions = "Be plain." }`;
  const server = await serve(STUDY, referenceFile(game));
  const pages = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)));
  await begin(pages);
  await pages[0].getByRole("button", { name: "I am ready" }).click();
  await expect(pages[0].getByRole("status")).toContainText("Waiting for your partner");
  expect(new Set(await paints(pages[0])).size).toBe(1);
  await pages[1].getByRole("button", { name: "I am ready" }).click();
  for (const page of pages) await expect(page.locator(".clock")).toBeVisible();
  await inspect(pages[0], "timed-colours");
  await winRound(pages, 1, "green");
  await expect(pages[0].locator(".score")).toHaveText("Score 1");
});
