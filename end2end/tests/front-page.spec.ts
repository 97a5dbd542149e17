import { expect, PHONE, test, WIDE } from "../support/fixtures.ts";
import { inRound, inspect } from "../support/play.ts";

const SECRET = "correct-horse-battery";

for (const tag of ["en", "zh"]) {
  test(`one press on the first screen starts a game in ${tag}`, async ({ serve, visit }) => {
    const server = await serve();
    const page = await visit(`${server.url}/?lang=${tag}`);
    const start = page.locator(".hero .primary");
    for (const size of [WIDE, PHONE]) {
      await page.setViewportSize(size);
      await expect(start).toBeInViewport({ ratio: 1 });
      await inspect(page, "home");
    }
    await start.click();
    await inRound(page, 1);
    await expect(page.locator("html")).toHaveAttribute("lang", tag);
  });
}

test("a researcher is led through signing in to a new study", async ({ serve, visit }) => {
  const server = await serve(["--admin-secret", SECRET]);
  const page = await visit(server.url, PHONE);
  await page.getByRole("link", { name: "For researchers" }).click();
  const design = page.getByRole("link", { name: "Design a study" });
  await expect(design).toBeInViewport();
  await design.click();
  await page.getByLabel("Secret").fill(SECRET);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Secret")).toHaveCount(0);
  await expect(page).toHaveURL(`${server.url}/admin/new`);
});

test("the ways back and on keep to a base path", async ({ serve, visit }) => {
  const server = await serve(["--base-path", "/lab"]);
  const home = `${new URL(server.url).origin}/lab/`;
  const page = await visit(`${home}play?way=friend`);
  await expect(page.locator("input[readonly]")).toHaveValue(new RegExp(`^${home}join/`));
  await page.getByRole("link", { name: "Play with the model" }).click();
  await inRound(page, 1);
  await page.goto(home);
  await expect(page.locator("#ways-back b")).toHaveText([
    "Return to your game",
    "Return to your invitation",
  ]);
  await page.locator("#ways-back a").first().click();
  await inRound(page, 1);
});
