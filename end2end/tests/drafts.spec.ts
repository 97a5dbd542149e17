import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "../support/fixtures.ts";
import type { Network } from "../support/network.ts";
import { inRound, inspect, lines, say } from "../support/play.ts";

let line: Network;
let speaker: Page;
let listener: Page;

const field = () => speaker.locator(".composer input");

test.beforeEach(async ({ serve, network, visit }) => {
  const server = await serve(["--feedback-ms", "1000"]);
  line = await network(server);
  speaker = await visit(`${line.url}/play?way=friend&part=speaker`, PHONE);
  const invitation = await speaker.locator("input[readonly]").inputValue();
  listener = await visit(invitation.replace(line.url, server.url));
  await say(speaker, "green");
  await expect(lines(speaker)).toHaveCount(1);
});

async function endRound(): Promise<void> {
  await listener.locator(".open .swatch").first().click();
  await inRound(listener, 2);
}

/** The speaker is told, and the next round hears only what is meant for it. */
async function expectDropped(): Promise<void> {
  await inRound(speaker, 2);
  await expect(speaker.getByRole("status")).toContainText("was for an earlier round");
  await expect(field()).toHaveValue("");
  await inspect(speaker, "dropped");
  await say(speaker, "blue");
  await expect(lines(listener)).toHaveText(["blue"]);
}

test("a draft is dropped when its round ends", async () => {
  await field().fill("nice one");
  await endRound();
  await expectDropped();
});

test("a remark typed across the start of a round is sent neither whole nor in part", async () => {
  // The page's own clock stands still, so that the typing has no lull on a slow machine.
  await speaker.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await speaker.keyboard.type("nice one, th");
  await endRound();
  await inRound(speaker, 2);
  await speaker.keyboard.type("at was easy\n");
  await expectDropped();
});

test("a message refused as late is not put back in the field", async () => {
  line.cut();
  await say(speaker, "the dull one");
  await endRound();
  line.mend();
  await expectDropped();
});

test("a draft outlives a reload, but only within its round", async () => {
  await field().fill("the dull");
  await speaker.reload();
  await expect(field()).toHaveValue("the dull");
  const address = speaker.url();
  await speaker.goto("about:blank");
  await endRound();
  await speaker.goto(address);
  await expectDropped();
});
