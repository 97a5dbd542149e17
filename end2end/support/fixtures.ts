import { createHash } from "node:crypto";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Network } from "./network.ts";
import { StandIn, TOKEN } from "./prolific/stand-in.ts";
import { Server } from "./server.ts";

export const WIDE = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 640 };

/** The hash of a style that Playwright adds for a screenshot in Firefox, and that our policy blocks. */
const SCREENSHOT_STYLE = createHash("sha256").update("body {}").digest("base64");

type Fixtures = {
  /** Every server of the test has this in place of Prolific. */
  prolific: StandIn;
  serve: (flags?: string[], files?: Record<string, string>, command?: string[]) => Promise<Server>;
  network: (server: Server) => Promise<Network>;
  /** Opens a page in a browser of its own. A script error or a request to another host fails the test. */
  visit: (url: string, viewport?: typeof WIDE) => Promise<Page>;
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  prolific: async ({}, use) => {
    const prolific = new StandIn();
    await prolific.start();
    await use(prolific);
    prolific.stop();
  },
  serve: async ({ prolific }, use) => {
    const variables = { PROLIFIC_URL: prolific.url, PROLIFIC_TOKEN: TOKEN };
    const servers: Server[] = [];
    await use(async (flags = [], files = {}, command = undefined) => {
      const server = new Server(flags, files, command, variables);
      servers.push(server);
      await server.start();
      return server;
    });
    for (const server of servers) await server.remove();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  network: async ({}, use) => {
    const networks: Network[] = [];
    await use(async (server) => {
      const network = new Network(server.url);
      networks.push(network);
      await network.start();
      return network;
    });
    for (const network of networks) network.stop();
  },
  visit: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (url, viewport = WIDE) => {
      const context = await browser.newContext({
        viewport,
        ignoreHTTPSErrors: url.startsWith("https:"),
      });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", ({ message }) => {
        if (!message.includes(SCREENSHOT_STYLE)) faults.push(message);
      });
      page.on("request", (request) => {
        if (!["127.0.0.1", ""].includes(new URL(request.url()).hostname))
          faults.push(request.url());
      });
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export { expect };
