import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** One participant's way to a server, on which the game's sockets can be cut. Pages still load. */
export class Network {
  url = "";
  /** How many sockets have been asked for since the cut. */
  refused = 0;
  private isCut = false;
  private readonly open = new Map<Socket, boolean>();
  private readonly ends: Socket[] = [];
  private readonly proxy = createServer((browser) => {
    this.open.set(browser, false);
    browser.on("error", () => {}).on("close", () => this.open.delete(browser));
    browser.once("data", (request) => {
      const isGame = request.toString().startsWith("GET /ws ");
      if (isGame && this.isCut) {
        this.refused++;
        browser.destroy();
        return;
      }
      this.open.set(browser, isGame);
      const server = connect(Number(new URL(this.target).port), "127.0.0.1");
      server.on("error", () => browser.destroy()).write(request);
      browser.on("close", () => server.destroy());
      browser.pipe(server).pipe(browser);
      if (/^upgrade: websocket/im.test(request.toString())) this.ends.push(browser, server);
    });
  });

  constructor(private readonly target: string) {}

  async start(): Promise<void> {
    await once(this.proxy.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}`;
  }

  cut(): void {
    this.isCut = true;
    this.refused = 0;
    for (const [socket, isGame] of this.open) if (isGame) socket.destroy();
  }

  /** The sockets that are open carry nothing more, and neither end is told. New ones work. */
  stall(): void {
    for (const end of this.ends.splice(0)) end.unpipe();
  }

  mend(): void {
    this.isCut = false;
  }

  stop(): void {
    this.proxy.close();
    for (const socket of this.open.keys()) socket.destroy();
  }
}
