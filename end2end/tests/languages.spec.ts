import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, lines, paints, say, signIn, targetPaint } from "../support/play.ts";

const SECRET = "correct-horse-battery";
const LANGUAGES = [
  { tag: "ar", name: "العربية", green: "أخضر فاتح", done: "انتهت اللعبة" },
  { tag: "ko", name: "한국어", green: "연한 초록", done: "게임 끝" },
  { tag: "ru", name: "Русский", green: "светло-зелёный", done: "Игра окончена" },
  { tag: "de", name: "Deutsch", green: "hellgrün", done: "Spiel beendet" },
  { tag: "es", name: "Español", green: "verde claro", done: "Fin de la partida" },
  { tag: "pt", name: "Português", green: "verde-claro", done: "Fim de jogo" },
];

for (const { tag, name, green, done } of LANGUAGES) {
  test(`friends choose ${tag} and play, with each key under its colour`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--rounds", "1", "--feedback-ms", "500"]);
    const speaker = await visit(server.url, WIDE);
    await expect(speaker.locator(".languages a")).toHaveCount(9);
    await speaker.getByRole("link", { name }).click();
    await expect(speaker.locator("html")).toHaveAttribute("dir", tag === "ar" ? "rtl" : "ltr");
    await expect(speaker.locator(".translated")).toBeVisible();
    await inspect(speaker, "home");
    const listener = await visit(speaker.url(), PHONE);
    await inspect(listener, "home");

    await speaker.locator('a[href*="way=friend&part=speaker"]').click();
    await listener.goto(await speaker.locator("input[readonly]").inputValue());
    await inRound(speaker, 1);
    await inRound(listener, 1);
    const board = await listener.locator(".board").boundingBox();
    await say(speaker, green);
    await expect(lines(listener)).toHaveText([green]);
    expect(await listener.locator(".board").boundingBox()).toEqual(board);
    await inspect(speaker, "speaker");
    await inspect(listener, "listener");
    const lefts = await listener
      .locator(".swatch")
      .evaluateAll((all) => all.map((swatch) => swatch.getBoundingClientRect().left));
    expect(lefts).toEqual([...lefts].sort((a, b) => a - b));
    const target = (await paints(listener)).indexOf(await targetPaint(speaker));
    await listener.keyboard.press(`Alt+${target + 1}`);
    await expect(listener.locator("h1")).toHaveText(done);
    await inspect(listener, "summary");
    expect(server.export()).toMatchObject([{ language: tag, contents: green, outcome: "true" }]);
  });
}

for (const { tag, name, green } of LANGUAGES.slice(0, 2)) {
  test(`the playground and the stage say that the model has only names in ${tag}`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--admin-secret", SECRET]);
    const phone = await visit(`${server.url}/playground?lang=${tag}`, PHONE);
    await phone.locator("input[name=text]").fill(green);
    await expect(phone.locator(".steps bdi")).toHaveText(green.split(" "));
    await expect(phone.locator(`.said bdi[lang=${tag}]`)).toHaveCount(3);
    const caveat = await phone.locator("#answer .callout").innerText();
    await inspect(phone, "playground");

    const projector = await visit(server.url, WIDE);
    await signIn(projector, server.url, SECRET);
    await projector.getByRole("link", { name: "Stage" }).click();
    await inspect(projector, "stages");
    await projector.getByRole("button", { name }).click();
    await phone.goto(`${await projector.locator("aside code").innerText()}?lang=${tag}`);
    await phone.locator("input[name=text]").fill("Ann");
    await phone.keyboard.press("Enter");
    await projector.locator(".controls .primary").click();
    await phone.locator(".open .swatch").first().click();
    await expect(phone.locator(".swatch.clicked")).toHaveCount(1);
    await projector.locator(".controls .primary").click();
    for (const page of [phone, projector]) {
      await expect(page.locator(".target")).toHaveCount(1);
      await expect(page.locator("aside")).toContainText(caveat);
      await inspect(page, "stage");
    }
  });
}
