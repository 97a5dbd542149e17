// Groups, changing partners and parts, from the link to the last page.
import type { Page } from "@playwright/test";
import { hideInSafari } from "../support/browsers.ts";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inspect, lines, paints, say, targetPaint } from "../support/play.ts";
import {
  begin,
  boxes,
  byRole,
  choose,
  enrol,
  finish,
  KEYBOARD_OPEN,
  linkTo,
  opened,
  referenceFile,
  targetPlace,
  tiles,
  trials,
  watch,
} from "../support/reference.ts";
import { answerSurvey, goOn, leave, report, STUDY } from "../support/study.ts";

const IDS = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"];
/** The first round's feedback stays for as long as a test needs it. */
const HELD = "pause_seconds = 60";

/** A group's pages, in the order of their seats. */
async function bySeat(pages: Page[]): Promise<Page[]> {
  const seated: Page[] = [];
  for (const page of pages) {
    await expect(page.locator(".round")).toBeVisible();
    const mark = await page.locator(".roster .you .badge").getAttribute("class");
    seated[Number(mark?.at(-1)) - 1] = page;
  }
  return seated;
}

/** Clicks the speaker's target, or a picture so many places after it. */
async function answer(speaker: Page, listener: Page, miss = 0): Promise<number> {
  const place = ((await targetPlace(speaker, listener)) + miss) % (await tiles(listener).count());
  await choose(listener, place);
  return place;
}

async function win(pair: Page[], round: number, text: string): Promise<void> {
  const [speaker, listener] = await byRole(pair, round);
  await say(speaker, text);
  await expect(lines(listener)).toHaveText([text]);
  await answer(speaker, listener);
}

/** The parts of a round that the window does not wholly show. */
function cutOff(page: Page): Promise<string[]> {
  const parts = ".tile, .roster li, .line:last-of-type, h1, header > button, .composer";
  return page.locator(parts).evaluateAll((all) =>
    all.flatMap((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const chat = part.closest(".chat")?.getBoundingClientRect();
      const fits = left >= 0 && right <= innerWidth && bottom <= innerHeight;
      return fits && top >= (chat?.top ?? 0) - 1 ? [] : [part.outerHTML];
    }),
  );
}

async function inGame(page: Page, game: number, round = 1): Promise<void> {
  await expect(page.locator(".round .game")).toHaveText(new RegExp(`^\\D+${game} `));
  await opened(page, round);
}

async function readBriefing(page: Page, game: number): Promise<void> {
  await expect(page.locator(".panel h1")).toHaveText(new RegExp(`^\\D+${game} `));
  await goOn(page);
}

test("a group of four plays from link to exit, one on a phone and one who leaves", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile('set = 4\nlisteners = 3\nroles = "swap"'));
  const pages = await Promise.all(
    IDS.slice(0, 4).map((id) => visit(linkTo(server.url, id), id === "ann" ? PHONE : WIDE)),
  );
  const [phone, second, ...rest] = pages;
  await enrol(phone);
  await expect(phone.locator(".callout")).toHaveText("3 more players are needed.");
  await inspect(phone, "waiting");
  // The count changes behind an open dialog, which stays.
  await phone.getByRole("button", { name: "Leave" }).click();
  await enrol(second);
  await expect(phone.locator(".callout")).toHaveText("2 more players are needed.");
  await phone.getByRole("button", { name: "Stay" }).click();
  await Promise.all(rest.map((page) => enrol(page)));
  for (const page of pages) await goOn(page);

  const seats = await bySeat(pages);
  const [alpha, beta, gamma, iota] = seats;
  for (const page of seats) await opened(page, 1);
  await expect(gamma.locator(".roster li")).toHaveText([
    "Alpha speaks",
    "Beta listens",
    "Gamma (you) listens",
    "Iota listens",
  ]);
  await expect(gamma.locator("h1")).toHaveText("Wait for Alpha to describe");
  await alpha.keyboard.type("a bird");
  await expect(beta.locator(".typing")).toHaveText("Somebody is typing");
  await alpha.keyboard.press("Enter");
  await expect(lines(beta)).toHaveCount(1);
  await say(beta, "flying?");
  await expect(gamma.locator(".line small")).toHaveText(["Alpha", "Beta"]);
  await expect(gamma.locator(".line.mine")).toHaveCount(0);
  await expect(beta.locator(".line small")).toHaveText(["Alpha", "You"]);

  const place = await targetPlace(alpha, beta);
  await tiles(beta).nth(place).dblclick();
  await expect(beta.locator("h1")).toHaveText("Others are still choosing");
  await tiles(beta)
    .nth((place + 1) % 4)
    .click();
  await beta.reload();
  await expect(beta.locator(".clicked")).toHaveAccessibleName(`Picture ${place + 1} of 4: Chosen`);
  await answer(alpha, gamma, 1);
  await expect(gamma.locator(".clicked")).toHaveCount(1);
  for (const page of [alpha, iota]) await expect(page.locator(".clicked")).toHaveCount(0);
  for (const page of seats) await expect(page.locator(".clicks .badge")).toHaveCount(0);
  await expect(beta.locator(".target")).toHaveCount(0);
  await inspect(phone, "round");

  const told = await Promise.all(seats.map((page) => watch(page, "h1")));
  await answer(alpha, iota);
  for (const page of seats) await opened(page, 2);
  expect(await Promise.all(told.map(async (notes) => (await notes()).join()))).toEqual(
    ["2 of 3 chose the target", "✓ Correct", "✗ Not that one", "✓ Correct"].map((verdict) =>
      expect.stringContaining(verdict),
    ),
  );

  const leaver = phone === gamma ? iota : gamma;
  const staying = seats.filter((page) => page !== leaver);
  await leave(leaver);
  await expect(leaver.locator("h1")).toHaveText("You have left the study");
  const gone = leaver === gamma ? "Gamma" : "Iota";
  await expect(phone.locator(".member-left")).toHaveText(`${gone} has left`);
  await inspect(phone, "left");
  for (const round of [2, 3, 4]) {
    const speaker = staying[(round - 1) % 3];
    for (const page of staying) await opened(page, round);
    await say(speaker, `figure ${round}`);
    for (const page of staying) if (page !== speaker) await answer(speaker, page);
  }
  for (const page of staying) await finish(page);
  await expect(phone.locator(".prose")).toContainText("Everybody that you played with was");
  const clicks = trials(server, "description", "correct").map((row) => row.join());
  expect(clicks).toEqual([
    ...["a bird,true", "a bird,false", "a bird,true"],
    ...[2, 2, 3, 3, 4, 4].map((round) => `figure ${round},true`),
  ]);
});

for (const language of ["fr", "zh"]) {
  test(`eight players and twelve pictures fit a phone, and nothing moves, in ${language}`, async ({
    serve,
    visit,
  }) => {
    const game = `set = 12\nlisteners = 7\nround_seconds = 600\n${HELD}`;
    const server = await serve(STUDY, referenceFile(game, language));
    const pages = await Promise.all(IDS.map((id) => visit(linkTo(server.url, id), PHONE)));
    await begin(pages, { untrue: /même place|avant toute|toute la partie/ });
    const [speaker, ...listeners] = await bySeat(pages);
    const [typist, onPhone, atDesk] = listeners;
    for (const page of [speaker, typist]) await page.setViewportSize(KEYBOARD_OPEN);
    await atDesk.setViewportSize(WIDE);
    for (const page of pages) await opened(page, 1);
    const watched = { speaker, typist, onPhone, atDesk };
    const layouts = () => Promise.all(Object.values(watched).map(boxes));
    const before = await layouts();

    await say(speaker, "a person kneeling");
    await expect(lines(typist)).toHaveCount(1);
    await say(typist, "facing left?");
    for (const [index, page] of listeners.slice(0, 6).entries()) {
      await answer(speaker, page, index === 1 ? 5 : 0);
      await expect(page.locator(".clicked")).toHaveCount(1);
    }
    await inspect(onPhone, "chosen");
    expect(await layouts()).toEqual(before);
    await leave(listeners[6]);

    await expect(speaker.locator("h1")).toHaveText(/5 sur 6$|^6 人中有 5 人/);
    for (const [name, page] of Object.entries(watched)) {
      await expect(page.locator(".target .badge")).toHaveCount(5);
      await expect(page.locator(".tile:not(.target) .seat-3")).toHaveCount(1);
      expect(await cutOff(page)).toEqual([]);
      await inspect(page, name);
    }
    expect(await layouts()).toEqual(before);
    expect(before[0][0].width).toBeGreaterThanOrEqual(44);
    await expect(onPhone.locator(".target")).toHaveAccessibleName(
      /Cible, choix de\s: Bêta, Iota, Kappa, Lambda, Oméga$|目标，选择者：玩家乙、玩家丁、/,
    );
  });
}

test("with their own feedback, listeners see nobody else's click; too few are released", async ({
  serve,
  visit,
}) => {
  const game = `listeners = 3\nleast_size = 3\nfeedback = "own"\nchat.listener = "one_message"`;
  const file = referenceFile(`${game}\nrounds = 3\n${HELD}`)["study.toml"];
  const server = await serve(STUDY, { "study.toml": file.replace('"reference"', '"colours"') });
  const pages = await Promise.all(
    IDS.slice(0, 4).map((id) => visit(linkTo(server.url, id), PHONE)),
  );
  await begin(pages);
  for (const page of pages) await expect(page.locator(".board:not(.blank)")).toBeVisible();
  const [alpha, beta, gamma, iota] = await bySeat(pages);
  await say(alpha, "dull green");
  await expect(lines(beta)).toHaveCount(1);
  // Each listener has a message of their own.
  for (const [index, page] of [beta, gamma].entries()) {
    await say(page, "sure?");
    await expect(lines(gamma)).toHaveCount(2 + index);
  }
  for (const [miss, page] of [beta, gamma, iota].entries()) {
    const place = (await paints(page)).indexOf(await targetPaint(alpha));
    await page
      .locator(".open .swatch")
      .nth((place + miss) % 3)
      .click();
  }
  await expect(alpha.locator("h1")).toHaveText("1 of 3 chose the target");
  await expect(alpha.locator(".clicks .badge")).toHaveCount(3);
  await expect(gamma.locator("h1")).toHaveText("✗ Not that one");
  await expect(gamma.locator(".target, .clicks .badge")).toHaveCount(0);
  await inspect(alpha, "colours");

  const link = iota.url();
  await iota.goto("about:blank");
  await expect(alpha.getByRole("status")).toContainText("play goes on without them");
  await inspect(alpha, "away");
  await iota.goto(link);
  await iota.getByRole("button", { name: "Report" }).click();
  await expect(iota.locator("dialog[open]")).toContainText("nobody else is put out");
  await inspect(iota, "report");
  await iota.keyboard.press("Escape");
  await report(iota, "Beta is rude");
  await expect(iota.locator(".panel")).toContainText("Your part in the study has ended");
  await leave(gamma);
  await expect(alpha.locator(".panel")).toContainText("too few players were left");
  await answerSurvey(alpha, "short", 5);
  await goOn(alpha);
  await expect(alpha.locator("h1")).toHaveText("Too few players were left to go on");
});

for (const [language, viewport] of [
  ["en", WIDE],
  ["zh", PHONE],
] as const) {
  test(`four play each of the others in ${language}, and whoever is ahead waits`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(STUDY, referenceFile("set = 2\n[partners]\ngroup = 4", language));
    const pages = await Promise.all(
      IDS.slice(0, 4).map((id) => visit(linkTo(server.url, id), viewport)),
    );
    await begin(pages);

    const met = new Set<string>();
    for (const game of [1, 2, 3]) {
      for (const page of pages) if (game > 1) await readBriefing(page, game);
      const speakers: Page[] = [];
      for (const page of pages) {
        await inGame(page, game);
        await expect(page.locator(".line")).toHaveCount(0);
        await expect(page.locator(".composer input")).toHaveValue("");
        if (await page.locator(".target").count()) speakers.push(page);
      }
      // Only what a speaker writes tells who their partner is.
      for (const speaker of speakers) await say(speaker, IDS[pages.indexOf(speaker)]);
      const pairs: Page[][] = [];
      for (const listener of pages.filter((page) => !speakers.includes(page))) {
        const [one, other] = [await lines(listener).innerText(), IDS[pages.indexOf(listener)]];
        pairs.push([pages[IDS.indexOf(one)], listener]);
        met.add([one, other].sort().join());
      }
      for (const pair of pairs) {
        await answer(pair[0], pair[1]);
        await opened(pair[1], 2);
        await pair[1].locator(".composer input").fill("never sent");
        await win(pair, 2, "the other");
        if (game > 1 || pair !== pairs[0]) continue;

        const [ahead] = pair;
        await ahead.addInitScript(hideInSafari);
        await expect(ahead.locator(".callout")).toHaveText(/new partner|新搭档/);
        await ahead.reload();
        await expect(ahead.locator(".panel")).toContainText(/wait is paid|计酬/);
        await expect(ahead.locator("header > button")).toHaveText([/Leave|退出/]);
        await expect(ahead).not.toHaveTitle(/🔔/);
        await inspect(ahead, "between");
        await inspect(pairs[1][0], "round");
      }
      if (game === 1) {
        await expect(pairs[0][0]).toHaveTitle(/🔔/);
        await expect(pairs[0][0].locator(".prose")).toContainText(/new partner|新搭档/);
        await inspect(pairs[0][0], "briefing");
      }
    }
    expect(met.size).toBe(6);
    for (const page of pages) await finish(page);
    expect(trials(server, "correct").flat()).toEqual(Array(12).fill("true"));
  });
}

test("a pair plays parts: alone, together, and in single messages with no feedback", async ({
  serve,
  visit,
}) => {
  const parts = `set = 2
[[part]]
name = "before"
listener = "nobody"
[[part]]
name = "game"
game.background = "white"
[[part]]
name = "after"
game.chat = { speaker = "one_message", listener = "none" }
game.feedback = false`;
  const server = await serve(STUDY, referenceFile(parts));
  const pages = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id), PHONE)));
  const [ann, bo] = pages;
  // A view of the first game can be made to arrive late.
  let replay = async () => {};
  await bo.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => {
      if (/"type":"view".*"of":\{"game":1,/.test(`${frame}`))
        replay = async () => socket.send(frame);
      socket.send(frame);
    });
  });
  await bo.reload();
  await begin(pages);
  const headings = await watch(bo, "h1");
  const usual = await bo.locator("body").getAttribute("data-background");

  for (const page of pages) {
    await readBriefing(page, 1);
    for (const round of [1, 2]) {
      await inGame(page, 1, round);
      await expect(page.locator("header > button")).toHaveText(["Leave"]);
      await say(page, `alone ${round}`);
    }
    if (page === bo) break;
    await expect(ann.locator("h1")).toHaveText("Waiting for your next game");
    await expect(ann.locator(".callout")).toBeHidden();
  }

  for (const page of pages) await readBriefing(page, 2);
  await inGame(bo, 2);
  await replay();
  await expect(bo.locator("header > button")).toHaveText(["Report", "Leave"]);
  await expect(bo.locator("body")).toHaveAttribute("data-background", "white");
  for (const round of [1, 2]) await win(pages, round, `together ${round}`);

  for (const page of pages) await readBriefing(page, 3);
  await inGame(bo, 3);
  expect((await headings()).join()).not.toMatch(/Game over|Thank you|last questions/);
  await expect(bo.locator("body")).toHaveAttribute("data-background", `${usual}`);
  await expect(bo.locator(".score")).toBeEmpty();
  const [, listener] = await byRole(pages);
  await expect(listener.locator(".composer")).toBeHidden();
  const marks = await watch(listener, ".mark:not(:empty)");
  for (const round of [1, 2]) await win(pages, round, `after ${round}`);
  for (const page of pages) await finish(page);
  expect(await marks()).toEqual([]);
  expect(trials(server, "description").flat().sort()).toEqual(
    ["after", "alone", "alone", "together"].flatMap((part) => [`${part} 1`, `${part} 2`]).sort(),
  );
});

test("what was unsent in one game stays out of the next, but leaving does not", async ({
  serve,
  network,
  visit,
}) => {
  const part = (name: string, rule: string) =>
    `[[part]]\nname = "${name}"\nlistener = "nobody"\ngame.${rule}`;
  const parts = [part("one", "round_seconds = 8"), part("two", HELD), part("three", HELD)];
  const server = await serve(STUDY, referenceFile(`set = 1\n${parts.join("\n")}`));
  const line = await network(server);
  const page = await visit(linkTo(line.url, "ann"));
  await begin([page]);
  await readBriefing(page, 1);
  await inGame(page, 1);
  line.cut();
  await expect(page.getByRole("status")).toContainText("Connection lost");
  await say(page, "too late");
  await expect(page.locator(".line.unsent")).toHaveCount(1);
  await page.reload();
  await expect.poll(() => trials(server, "timed_out")).toEqual([["true"]]);
  await expect.poll(() => server.records("game").length).toBe(2);
  line.mend();

  await readBriefing(page, 2);
  await inGame(page, 2);
  await expect(page.locator(".line")).toHaveCount(0);
  await say(page, "in time");
  await expect(lines(page)).toHaveText(["in time"]);
  await leave(page);
  await expect(page.locator("h1")).toHaveText("You have left the study");
  expect(JSON.stringify(server.records("game"))).not.toContain("too late");
});
