import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect, lines, say, signIn } from "../support/play.ts";

const SECRET = "correct-horse-battery";

const service = createServer(async (request, response) => {
  const move = (await text(request)).includes('"choice"') ? { choice: 1 } : { say: "like the sea" };
  response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(move) } }] }));
});

test.beforeAll(() => once(service.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => void service.close());

for (const { tag, name, viewport } of [
  { tag: "en", name: "English", viewport: WIDE },
  { tag: "zh", name: "中文", viewport: PHONE },
]) {
  test(`the demo and the stage offer a chat model in ${tag}`, async ({ serve, visit }) => {
    const { port } = service.address() as AddressInfo;
    const table = `[chat_model.Tiny]
      url = "http://127.0.0.1:${port}/v1"
      model = "tiny"
      vision = true
      total_tokens = 100000`;
    const flags = `--chat-models chat.toml --admin-secret ${SECRET} --pace instant --feedback-ms 0`;
    const server = await serve(flags.split(" "), { "chat.toml": table });
    const page = await visit(`${server.url}/?lang=${tag}`, viewport);
    await inspect(page, "home");
    await page.locator('a[href*="chat=Tiny"][href*="figures"]').click();
    await inRound(page, 1);
    await expect(page.locator(".round")).toContainText("Tiny");
    await inspect(page, "game");
    await say(page, "a dancer <b>");
    await inRound(page, 2);

    await signIn(page, server.url, SECRET);
    await page.getByRole("link", { name: "demo" }).click();
    await expect(page.getByRole("cell", { name: "of 100000" })).toBeVisible();
    await inspect(page, "standing");
    const game = await page.locator('a[href^="/admin/game/"]').getAttribute("href");
    await page.goto(`${server.url}${game}?round=1`);
    await page.locator(".call summary").click();
    await expect(page.locator(".call")).toContainText('"a dancer \\u003cb>"');
    await inspect(page, "calls");

    await page.getByRole("link", { name: "Stage" }).click();
    await page.getByLabel("Tiny").check();
    await inspect(page, "stages");
    await page.getByRole("button", { name }).click();
    await page.locator(`[data-move*='"begin"']`).click();
    await expect(lines(page).last()).toHaveText("like the sea");
    await expect(page.locator("aside")).toContainText("Tiny");
    await inspect(page, "stage");
  });
}
