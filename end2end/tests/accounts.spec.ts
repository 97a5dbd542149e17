// Accounts and the base path, as a lab on a university's host has them.
import type { Page } from "@playwright/test";
import { follow } from "../support/design.ts";
import { expect, test } from "../support/fixtures.ts";
import { inRound, inspectBoth, say, signIn } from "../support/play.ts";
import { begin, byRole, choose, linkTo, referenceFile } from "../support/reference.ts";
import { goOn, STUDY } from "../support/study.ts";

const SECRET = "correct-horse-battery";
const PASSWORD = "four random common words";
const FLAGS = ["--admin-secret", SECRET, "--base-path", "/psy/lab"];

const press = (page: Page, name: string) => page.getByRole("button", { name }).click();

test("an owner invites a viewer, who follows a game of pictures, and is then removed", async ({
  serve,
  visit,
}) => {
  const server = await serve([...STUDY, ...FLAGS], referenceFile("set = 4"));
  const owner = await visit(`${server.url}/admin/accounts`);
  await owner.getByLabel("Secret").fill(SECRET);
  await goOn(owner);
  await owner.getByLabel("Name or e-mail").fill("王小波");
  await owner.getByLabel("Viewer").check();
  await owner.getByLabel("game").check();
  await press(owner, "Make their link");
  await expect(owner.locator(".link")).toContainText(server.url);
  const link = await owner.locator(".link").innerText();
  await owner.reload();
  await expect(owner.locator(".link")).toHaveText(link);
  await inspectBoth(owner, "account");

  const viewer = await visit(link);
  for (const label of ["New password", "The same again"])
    await viewer.getByLabel(label).fill(PASSWORD);
  await inspectBoth(viewer, "invitation");
  await goOn(viewer);
  await follow(viewer, "王小波");
  await inspectBoth(viewer, "own-account");
  await press(viewer, "Sign out");
  await expect(viewer.getByLabel("Secret")).toBeVisible();
  await viewer.goto(`${server.url}/admin/study/game`);
  await viewer.getByLabel("Name").fill("王小波");
  await viewer.getByLabel("Password").fill(PASSWORD);
  await inspectBoth(viewer, "sign-in");
  await goOn(viewer);

  const players = await Promise.all(["ann", "bo"].map((id) => visit(linkTo(server.url, id))));
  await begin(players);
  const [speaker, listener] = await byRole(players);
  await viewer.locator('a[href*="/admin/game/"]').click();
  await say(speaker, "I am ann, and it is a bird");
  await expect(viewer.locator(".line .words")).toHaveText("I am [id], and it is a bird");
  await choose(listener, 0);
  await expect(viewer.getByRole("heading", { name: /^Round 2/ })).toBeVisible();
  await expect(viewer.locator("img.paint").first()).not.toHaveJSProperty("naturalWidth", 0);
  await follow(viewer, "Live");
  await inspectBoth(viewer, "viewer");

  await follow(owner, "Deixis");
  await follow(owner, "game");
  await expect(owner.locator(".link")).toContainText(`${server.url}/study/game?`);
  await press(owner, "Pause");
  await follow(owner, "Accounts");
  await inspectBoth(owner, "accounts");
  await follow(owner, "王小波");
  await owner.getByText("Remove this account…").click();
  await press(owner, "Remove this account");
  await expect(viewer.getByLabel("Secret")).toBeVisible();
  await follow(owner, "Log");
  await expect(owner.locator("tbody tr").first()).toContainText("removed an account: 王小波");
  await inspectBoth(owner, "log");
});

test("the demo, the playground, the stage and agents stay under the base path", async ({
  serve,
  visit,
}) => {
  const server = await serve(FLAGS);
  const host = await visit(server.url);
  const strays: string[] = [];
  host.on("request", (request) => {
    if (!request.url().startsWith(`${server.url}/`)) strays.push(request.url());
  });
  await host.locator('a[href*="/playground"]').click();
  await host.locator("input[name=text]").fill("dull green");
  await expect(host.locator(".steps bdi")).toHaveText(["dull", "green"]);
  await follow(host, "Deixis");
  await host.locator('a[href*="way=friend&part=speaker"]').click();
  const invitation = await host.locator("input[readonly]").inputValue();
  for (const [name, href] of [
    ["Play with the model", "/psy/lab/play?part=turns&lang=en"],
    ["Back to the start", "/psy/lab/?lang=en"],
  ]) {
    await expect(host.getByRole("link", { name })).toHaveAttribute("href", href);
  }
  const friend = await visit(invitation);
  for (const page of [host, friend]) await inRound(page, 1);
  await host.goto(invitation);
  await expect(host).toHaveURL(/\/psy\/lab\/play\//);
  await inRound(host, 1);

  await signIn(host, server.url, SECRET);
  await follow(host, "Agents");
  await host.getByLabel("The agent’s name").fill("bot");
  await press(host, "Issue a token");
  const token = await host.locator(".callout code").innerText();
  await host.reload();
  await expect(host.locator(".callout code")).toHaveText(token);

  await follow(host, "Stage");
  await press(host, "English");
  const guest = await visit(await host.locator("aside code").innerText());
  await guest.locator("input[name=text]").fill("Ann");
  await guest.keyboard.press("Enter");
  await expect(host.locator(".names")).toContainText("Ann");
  expect(strays).toEqual([]);
});
