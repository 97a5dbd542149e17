import { expect, PHONE, test } from "../support/fixtures.ts";
import { inRound, inspect, inspectBoth, lines, openTab, say, signIn } from "../support/play.ts";
import { atStep, goOn, pairUp, STUDY, studyFile, studyLink, winRound } from "../support/study.ts";

const SECRET = "correct-horse-battery";
const QUESTIONS = `
[[survey.question]]
id = "effort"
text = "这个游戏有多难？"
scale = [0, 10]
ends = ["非常容易", "非常困难"]
optional = true
`;

test("a study is watched with the keyboard and on a phone, and ends with a scale", async ({
  serve,
  visit,
}) => {
  const edits: [string, string][] = [
    ["rounds = 3", "rounds = 1"],
    ["# ids_after_days = 90", "ids_after_days = 90"],
  ];
  const server = await serve([...STUDY, "--admin-secret", SECRET], {
    "study.toml": studyFile("zh", ...edits) + QUESTIONS,
  });
  const admin = await visit(server.url);
  const tab = (name: string) => openTab(admin, name);
  await signIn(admin, server.url, SECRET);
  await admin.getByRole("link", { name: "colours-zh" }).click();
  await admin.keyboard.press("Tab");
  const cells = admin.locator("section:has(> h2:text-is('Cells')) .scroll");
  await cells.focus();

  const links = ["ann", "bo"].map((id) => studyLink(server.url, "zh", id));
  const players = await pairUp(await Promise.all(links.map((link) => visit(link))));
  await winRound(players, 1, "绿色");
  await expect(cells.locator("[data-label=Finished]")).toHaveText("1");
  await expect(cells).toBeFocused();
  await inspectBoth(admin, "live");
  await admin.setViewportSize(PHONE);
  const hidden = await admin
    .locator(".scroll")
    .evaluateAll((all) => all.filter((table) => table.scrollWidth > table.clientWidth).length);
  expect(hidden).toBe(0);

  for (const [index, player] of players.entries()) {
    await atStep(player, 6);
    for (const question of await player.locator("fieldset").all())
      await question.getByRole("radio").first().check();
    await player.getByRole("radio", { name: "10: 非常困难" }).check();
    if (index === 0) await inspectBoth(player, "scale");
    else await player.getByRole("radio", { name: "不回答" }).check();
    await goOn(player);
    await expect(player.locator("fieldset")).toHaveCount(0);
  }
  await tab("Survey");
  await expect(admin.locator("main")).toContainText("Answered by 1 of 2. The mean is 10.00.");
  await inspectBoth(admin, "survey");
  await tab("Export");
  await expect(admin.locator(".tiles")).toContainText("After 90 days");
  await inspect(admin, "erasure");
  await tab("Report");
  await expect(admin.getByRole("heading", { name: "Making the report" })).toBeVisible();
  await admin.screenshot({ path: test.info().outputPath("progress.png") });
});

test("an invited friend is told that chat is stored, and sees a message redacted", async ({
  serve,
  visit,
}) => {
  const server = await serve(["--admin-secret", SECRET]);
  const host = await visit(`${server.url}/play?way=friend&part=speaker&lang=en`);
  const invitation = await host.locator("input[readonly]").inputValue();
  const friend = await visit(invitation.replace("lang=en", "lang=zh"), PHONE);
  for (const page of [host, friend]) await inRound(page, 1);
  await expect(host.getByText("stored on this server")).toBeInViewport();
  await expect(friend.getByText("保存在本服务器")).toBeInViewport();
  await say(host, "I live in Tadcaster");
  await expect(lines(friend)).toHaveText(["I live in Tadcaster"]);
  await host.locator(".composer input").fill("half a thought");

  const admin = await visit(server.url);
  await signIn(admin, server.url, SECRET);
  await admin.goto(`${server.url}/admin/study/demo/search?q="in tadcaster"`);
  await admin.getByRole("link", { name: "Redact…" }).click();
  await inspectBoth(admin, "redaction");
  await admin.getByRole("button", { name: "Redact this message" }).click();
  await expect(lines(host)).toHaveText(["Message removed"]);
  await expect(lines(friend)).toHaveText(["消息已删除"]);
  await expect(host.locator(".composer input")).toHaveValue("half a thought");
  for (const page of [host, friend]) await inspect(page, "removed");

  await admin.getByText("End this game…").click();
  await admin.getByLabel("Reason for excluding it").fill("unfinished");
  await say(host, "green");
  await expect(admin.locator(".replay .words")).toHaveText("green");
  await expect(admin.getByLabel("Reason for excluding it")).toHaveValue("unfinished");
  await admin.getByRole("button", { name: "End this game" }).click();
  await expect(admin.locator(".tiles")).toContainText("Stopped");
});
