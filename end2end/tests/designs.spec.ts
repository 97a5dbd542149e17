// Published designs, played from the link to the last page.
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inspect, lines, say } from "../support/play.ts";
import {
  begin,
  byRole,
  choose,
  enrol,
  exampleFile,
  finish,
  linkTo,
  opened,
  shownIn,
  targetPlace,
  tiles,
  trials,
  watch,
} from "../support/reference.ts";
import { goOn, STUDY } from "../support/study.ts";

const PARTNER = /partner|搭档/i;

for (const [language, viewport] of [
  ["en", WIDE],
  ["zh", PHONE],
] as const) {
  const where = `in ${language} at ${viewport.width} px`;

  test(`a pair plays a tangram study ${where}`, {
    tag: viewport === WIDE ? "@firefox" : [],
  }, async ({ serve, visit }) => {
    const server = await serve(STUDY, exampleFile("06-tangrams.toml", "blocks = 1", language));
    const pages = await Promise.all(
      ["ann", "bo"].map((id) => visit(linkTo(server.url, id), viewport)),
    );
    await begin(pages, { look: true });

    const [targets, expected] = [new Set<string>(), [] as string[][]];
    for (let round = 1; round <= 12; round++) {
      const [speaker, listener] = await byRole(pages, round);
      await expect(listener.locator(".target")).toHaveCount(0);
      const place = await targetPlace(speaker, listener);
      targets.add((await shownIn(tiles(listener)))[place]);
      await say(speaker, `figure ${round}`);
      await expect(lines(listener)).toHaveText([`figure ${round}`]);
      if (round === 1) {
        const drawn = (all: HTMLImageElement[]) => all.map((image) => image.naturalWidth > 0);
        expect(await tiles(listener).locator("img").evaluateAll(drawn)).toEqual(
          Array(12).fill(true),
        );
        await inspect(speaker, "speaker");
        await inspect(listener, "listener");
      }
      await choose(listener, round === 2 ? (place + 1) % 12 : place);
      expected.push([`figure ${round}`, `${round !== 2}`]);
    }
    expect(targets.size).toBe(12);
    for (const page of pages) await finish(page);
    expect(trials(server, "description", "correct")).toEqual(expected);
  });

  test(`one person plays a listening study ${where}`, async ({ serve, visit }) => {
    const server = await serve(STUDY, exampleFile("12-transcripts.toml", "rounds = 3", language));
    const page = await visit(linkTo(server.url, "ann"), viewport);
    const everything = await watch(page, "body > :last-child");
    await enrol(page, { look: true });
    await inspect(page, "called");
    await goOn(page);

    const read: string[] = [];
    for (let round = 1; round <= 3; round++) {
      await opened(page, round);
      await expect(lines(page).first()).toHaveText(/^Speaker: /);
      read.push(await lines(page).first().innerText());
      if (round === 1) {
        await expect(page.locator(".note")).toContainText(/recording|记录/);
        await expect(page.locator("header > button")).toHaveText([/Leave|退出/]);
        await expect(page.locator(".composer")).toBeHidden();
        await inspect(page, "listening");
      }
      await choose(page, round);
    }
    await finish(page);
    expect((await everything()).filter((text) => PARTNER.test(text))).toEqual([]);
    expect(trials(server, "speaker_kind", "description")).toEqual(
      read.map((line) => ["recording", expect.stringContaining(line)]),
    );
  });

  test(`a pair plays a timed one-message study ${where}`, async ({ serve, visit }) => {
    const game = "rounds = 3\nspeak_seconds = 300\nround_seconds = 500";
    const server = await serve(STUDY, exampleFile("13-one-message.toml", game, language));
    const pages = await Promise.all(
      ["ann", "bo"].map((id) => visit(linkTo(server.url, id), viewport)),
    );
    await begin(pages, { untrue: /can also write|也可以/ });

    for (let round = 1; round <= 3; round++) {
      const [speaker, listener] = await byRole(pages, round);
      const [field, board] = [
        speaker.locator(".composer input"),
        speaker.locator(".round > .grid"),
      ];
      await expect(field).toBeFocused();
      await expect(speaker.locator(".note")).toContainText(/only one message|只能发送一条/);
      await expect(speaker.locator(".clock")).toHaveText(/^[345]:\d\d$/);
      await expect(listener.locator(".composer")).toBeHidden();
      if (round === 1) await inspect(speaker, "before");
      const layout = [await field.boundingBox(), await board.boundingBox()];

      await speaker.keyboard.type(`first ${round}\nsecond\n`);
      await expect(listener.locator(".clock")).toHaveText(/^[678]:\d\d$/);
      await expect(field).toBeDisabled();
      await expect(field).toBeFocused();
      await expect(field).toHaveValue("");
      expect([await field.boundingBox(), await board.boundingBox()]).toEqual(layout);
      await expect(lines(listener)).toHaveText([`first ${round}`]);
      if (round === 1) await inspect(speaker, "after");
      await choose(listener, await targetPlace(speaker, listener));
    }
    for (const page of pages) await finish(page);
    expect(trials(server, "description", "correct", "timed_out")).toEqual(
      [1, 2, 3].map((round) => [`first ${round}`, "true", "false"]),
    );
  });

  test(`one person names colours ${where}`, async ({ serve, visit }) => {
    const server = await serve(STUDY, exampleFile("15-naming.toml", "rounds = 3", language));
    const page = await visit(linkTo(server.url, "ann"), viewport);
    await begin([page], { look: true });
    const expected: string[][] = [];
    for (let round = 1; round <= 3; round++) {
      await opened(page, round);
      await expect(tiles(page)).toHaveCount(1);
      const words = `${await page.locator("main").innerText()} ${await page.locator("input").getAttribute("placeholder")}`;
      expect(words).not.toMatch(/partner|listener|target|picture|搭档|猜测者|目标|图片/i);
      if (round === 1) await inspect(page, "naming");
      const channels = (await shownIn(tiles(page)))[0].match(/\d+/g) ?? [];
      const hex = channels.map((channel) => Number(channel).toString(16).padStart(2, "0"));
      expected.push([`#${hex.join("")}`, `name ${round}`]);
      await page.keyboard.type(`name ${round}\n`);
    }
    await finish(page);
    expect(trials(server, "target", "description")).toEqual(expected);
  });
}
