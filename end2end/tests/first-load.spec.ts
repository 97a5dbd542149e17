// What a page is sent: few files, and words that it can use without Fluent.
import { expect, test } from "../support/fixtures.ts";
import { begin, linkTo, opened, referenceFile } from "../support/reference.ts";
import { goOn, STUDY } from "../support/study.ts";

const COLOURS = 'id = "game"\n[quiz]\nlanguage_check = false\ncolour_check = false\n';

test("up to the first round, a browser fetches only what the page names", async ({
  serve,
  visit,
}) => {
  const server = await serve(STUDY, referenceFile("set = 4"));
  const players = [await visit(linkTo(server.url, "ann")), await visit(linkTo(server.url, "bo"))];
  await begin(players);
  await opened(players[0], 1);

  const fetched = await players[0].evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
  );
  const files = fetched.filter((path) => !path.startsWith("/pictures/"));
  const response = await fetch(players[0].url());
  const page = await response.text();
  expect(files.filter((path) => !page.includes(`"${path}"`))).toEqual([]);
  expect(files.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(response.headers.get("content-encoding")).toBe("gzip");
});

const STEP_OF = `step-of = { $step ->
    [one] one
    [few] few
   *[other] other
  } { NUMBER($step, type: "ordinal") ->
    [two] second
   *[other] nth
  } { NUMBER($step, minimumFractionDigits: 1) ->
    [one] one
   *[other] other
  } { NUMBER($step, minimumFractionDigits: 1) }
`;

for (const [language, first, second] of [
  ["pl", "one nth other 1.0", "few nth other 2.0"],
  ["en-gb", "one nth other 1.0", "other second other 2.0"],
  // No browser has rules for this one, and it counts as English does.
  ["qaa", "one nth other 1.0", "other second other 2.0"],
]) {
  test(`a study's own translation counts by the rules of ${language}`, { tag: "@firefox" }, async ({
    serve,
    visit,
  }) => {
    const server = await serve(STUDY, {
      "study.toml": `language = "${language}"\ntranslation = "${language}.ftl"\n${COLOURS}`,
      [`${language}.ftl`]: STEP_OF,
    });
    const page = await visit(linkTo(server.url, "ann"));
    await expect(page.locator(".study header b")).toHaveText(first);
    await goOn(page);
    await expect(page.locator(".study header b")).toHaveText(second);
  });
}
