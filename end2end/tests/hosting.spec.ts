import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:https";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, PHONE, test } from "../support/fixtures.ts";
import { inRound, inspect, lines, say, signIn } from "../support/play.ts";
import { built } from "../support/server.ts";

const root = join(import.meta.dirname, "../..");

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const manual = readFileSync(join(root, "docs/hosting.md"), "utf8");
const [site, failover] = [...manual.matchAll(/```nginx(.*?)```/gs)].map(([, text]) => text);

/** Runs `use` with the address of an nginx that serves `recipe`, and keeps its files in `folder`. */
async function behindNginx(
  recipe: string,
  folder: string,
  use: (address: string) => Promise<void>,
) {
  const address = `127.0.0.1:${await freePort()}`;
  const local = recipe
    .replace("listen 443", `listen ${address}`)
    .replaceAll("/etc/letsencrypt/live/deixis.example.org", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  // Run by root, this build would otherwise look for a group that Debian lacks.
  const user = process.getuid?.() === 0 ? "user root;" : "";
  writeFileSync(
    join(folder, "nginx.conf"),
    `${user} daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {}
     http { access_log nginx.log; ${temporary.join(" ")} ${local} }`,
  );
  const certify =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "pipe" });
  const program = join(root, ".tools/checks/sbin/nginx");
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  try {
    await expect.poll(() => readdirSync(folder)).toContain("nginx.pid");
    await use(address);
  } finally {
    nginx.kill();
  }
}

test("a game goes through the manual's nginx, and outlasts a quiet spell", async ({
  serve,
  visit,
}) => {
  const secret = "correct-horse-battery";
  const server = await serve(["--trusted-proxy", "127.0.0.1", "--admin-secret", secret]);
  const recipe = site.replace("127.0.0.1:3000", new URL(server.url).host);
  await behindNginx(recipe, server.folder, async (address) => {
    const speaker = await visit(`https://${address}/play?way=friend&part=speaker`);
    const listener = await visit(await speaker.locator("input[readonly]").inputValue());
    for (const page of [speaker, listener]) await inRound(page, 1);
    let reconnections = 0;
    for (const page of [speaker, listener]) page.on("websocket", () => reconnections++);

    const admin = await visit(`https://${address}/admin`);
    await admin.getByLabel("Secret").fill(secret);
    await admin.keyboard.press("Enter");
    await admin.getByRole("link", { name: "demo" }).click();
    await expect(admin.getByRole("heading", { name: "Games in play" })).toBeVisible();

    const timeout = Number(/proxy_read_timeout (\d+)s/.exec(site)?.[1]);
    await speaker.waitForTimeout((timeout + 5) * 1000);
    await say(speaker, "teal");
    await listener.locator(".open .swatch").first().click();
    await inRound(speaker, 2);
    expect(reconnections).toBe(0);
  });
});

/** The statuses of four tries, so that nginx starts with each of its servers twice. */
async function statuses(url: string, headers = {}): Promise<number[]> {
  const seen = [];
  while (seen.length < 4) {
    const request = get(url, { headers, rejectUnauthorized: false, agent: false });
    const [response] = await Promise.race([once(request, "response"), once(request, "upgrade")]);
    seen.push(response.statusCode);
    response.socket.destroy();
  }
  return seen;
}

test("the manual's nginx fails over at once, and logs no platform id", async ({ serve, visit }) => {
  const cluster = process.env.DEIXIS_TEST_POSTGRES;
  test.skip(!cluster, "DEIXIS_TEST_POSTGRES is not set");
  const name = `failover${Date.now()}`;
  execFileSync("psql", [`${cluster}/postgres`, "-c", `CREATE DATABASE ${name}`]);
  const secret = "correct-horse-battery";
  const flags = ["--database", `${cluster}/${name}`, "--admin-secret", secret];
  const [owner, standby] = [await serve(flags), await serve(flags)];
  const recipe = site
    .replace(/^upstream .*/m, () => failover)
    .replace("10.0.0.1:3000", new URL(owner.url).host)
    .replace("10.0.0.2:3000", new URL(standby.url).host);
  const socket = {
    Connection: "upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
  };
  const link = "?PROLIFIC_PID=5f8a3c1d9e7b2a4c6d0e1f23";

  await behindNginx(recipe, standby.folder, async (address) => {
    const speaker = await visit(`https://${address}/play?way=friend&part=speaker`);
    const listener = await visit(await speaker.locator("input[readonly]").inputValue());
    for (const page of [speaker, listener]) await inRound(page, 1);
    expect(await statuses(`https://${address}/ws`, socket)).toEqual([101, 101, 101, 101]);
    // Only the owner can do this, and nginx starts with each server in turn.
    const admin = await visit(`https://${address}/healthz`);
    await signIn(admin, `https://${address}`, secret);
    const issue = async (value: string) => {
      const sent = { form: { value }, headers: { origin: `https://${address}` } };
      return (await admin.request.post(`https://${address}/admin/agents`, sent)).status();
    };
    for (const agent of ["a", "b", "c", "d"]) expect(await issue(agent)).toBe(200);

    await owner.kill();
    expect(await statuses(`https://${address}/${link}`)).toEqual([200, 200, 200, 200]);
    await expect.poll(async () => (await fetch(`${standby.url}/healthz`)).text()).toBe("ok\n");
    expect(await statuses(`https://${address}/ws`, socket)).toEqual([101, 101, 101, 101]);
    for (const agent of ["e", "f"]) expect(await issue(agent)).toBe(200);
    await say(speaker, "teal");
    await listener.locator(".open .swatch").first().click();
    await inRound(speaker, 2);
  });

  // In the owner's place, one that hangs. Only the wait for it is shortened.
  const hung = createServer().listen(Number(new URL(owner.url).port), "127.0.0.1");
  const impatient = recipe.replace(/proxy_read_timeout \d+s/, "proxy_read_timeout 3s");
  await behindNginx(impatient, owner.folder, async (address) => {
    expect(await statuses(`https://${address}/${link}`)).toEqual([200, 200, 200, 200]);
  }).finally(() => hung.close());

  for (const { folder } of [owner, standby])
    expect(readFileSync(join(folder, "nginx.log"), "utf8")).not.toContain("PROLIFIC_PID");
});

function unpacked() {
  const [tarball] = readdirSync(join(built, "package"));
  const folder = mkdtempSync(join(tmpdir(), "deixis-package-"));
  execFileSync("tar", [
    "-xzf",
    join(built, "package", tarball),
    "--strip-components=1",
    "-C",
    folder,
  ]);
  return folder;
}

test("the tarball trains on an export, starting from its own model", () => {
  test.setTimeout(300_000);
  const folder = unpacked();
  const run = (command: string, ...rest: string[]) =>
    execFileSync(join(folder, command), rest, {
      cwd: folder,
      // The checkout's PyTorch, which is the one that it would install.
      env: { PATH: process.env.PATH, DEIXIS_TOOLS: join(root, ".tools") },
      stdio: "pipe",
    }).toString();
  const header = "gameid,roundNum,condition,role,contents,msgTime,clkTime,outcome,language";
  const places = ["click", "alt1", "alt2"].flatMap((place) =>
    ["Status", "ColH", "ColS", "ColL", "LocS", "LocL"].map((column) => place + column),
  );
  const rows = Array.from({ length: 120 }, (_, n) => {
    const colours = ["target", "distr1", "distr2"].map((status, at) => {
      const place = ((n + at) % 3) + 1;
      return [status, 120 * (place - 1) + (n % 9), 80, 50, place, place];
    });
    const name = ["nyekundu", "kijani", "samawi"][n % 3];
    return [`g${n % 10}`, n + 1, "far", "speaker", name, 1e12, 1e12, true, "sw", ...colours.flat()];
  });
  writeFileSync(join(folder, "sw.csv"), [[header, ...places], ...rows].join("\n"));
  const [before] = JSON.parse(run("deixis", "eval", "--json", "sw.csv")).results;
  run("train", "sw.csv", "--output", "mine");
  const [after] = JSON.parse(run("deixis", "eval", "--json", "--model", "mine", "sw.csv")).results;
  expect([before.knowledge, after.knowledge]).toEqual(["nothing", "games"]);
  expect(after.listener.accuracy).toBe(1);
  rmSync(folder, { recursive: true });
});

test("the tarball plays the model with the checkout out of reach", async ({ serve, visit }) => {
  const folder = unpacked();
  expect(readdirSync(join(folder, "docs/examples"))).toContain("agent.py");
  if (process.platform === "linux") {
    // The loader says each place that it tries, for the binary and for the runtime.
    const loading = spawnSync(join(folder, "deixis"), ["listen"], { env: { LD_DEBUG: "libs" } });
    const said = `${loading.stderr}`.replaceAll("/./", "/");
    expect(loading.status).toBe(0);
    for (const library of ["libonnxruntime.so", "libstdc++.so.6", "libgcc_s.so.1"])
      expect(said).toContain(`calling init: ${realpathSync(folder)}/${library}`);
    expect(said).not.toContain("/.tools/");
    for (const name of readdirSync(folder).filter((name) => /^(deixis|lib.*)$/.test(name)))
      expect(readFileSync(join(folder, name)).includes("/.tools/"), name).toBe(false);
  }
  // An empty file system over the checkout, where the system lets a process have mounts of its own.
  const hide = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', root];
  const canHide = spawnSync(hide[0], [...hide.slice(1), "true"]).status === 0;
  if (!canHide)
    console.warn("The checkout cannot be hidden here; only the environment is cleared.");
  const command = [...(canHide ? hide : []), "env", "-i", join(folder, "deixis")];
  const server = await serve(["--pace", "instant", "--rounds", "1"], {}, command);
  const page = await visit(`${server.url}/play?way=model&part=listener&lang=zh`);
  await expect(lines(page).first()).toContainText(/\p{Script=Han}/u);
  await page.locator(".open .swatch").first().click();
  await expect(page.locator("h1")).toHaveText("游戏结束");
  rmSync(folder, { recursive: true });
});

for (const [language, title] of [
  ["en", "The server is full just now"],
  ["zh", "服务器暂时已满"],
]) {
  test(`a newcomer to a full server is told so in ${language}, and gets in later`, async ({
    serve,
    visit,
  }) => {
    const server = await serve(["--max-players", "1"]);
    const player = await visit(`${server.url}/play?way=model`);
    await inRound(player, 1);
    const newcomer = await visit(`${server.url}/play?way=model&lang=${language}`, PHONE);
    await expect(newcomer.locator("h1")).toHaveText(title);
    await inspect(newcomer, "full");
    await player.close();
    await expect(async () => {
      await newcomer.reload();
      await expect(newcomer.locator(".round")).toBeVisible({ timeout: 3000 });
    }).toPass();
  });
}
