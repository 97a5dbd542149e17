import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parse } from "csv-parse/sync";

/** Where `./run test` leaves the binary and its tarball. */
export const built = join(import.meta.dirname, "../../target/quick");
const binary = join(built, "deixis");

/** No test may reach the real one, whatever its own environment holds. Nothing listens on port 0. */
const NO_PROLIFIC = { PROLIFIC_URL: "http://127.0.0.1:0", PROLIFIC_TOKEN: "" };

export function deixis(args: string[], cwd?: string): string {
  return execFileSync(binary, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** The real binary on a free port, in a folder of its own. */
export class Server {
  url = "";
  readonly folder = mkdtempSync(join(tmpdir(), "deixis-"));
  private process?: ChildProcess;

  constructor(
    private readonly flags: string[],
    files: Record<string, string>,
    /** The program, and any arguments that come before `serve`. */
    private readonly command = [binary],
    private readonly variables: Record<string, string> = {},
  ) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  /** Starts it, on the same port if it has run before. */
  async start(): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const [program, ...before] = this.command;
    const child = spawn(program, [...before, "serve", "--listen", address, ...this.flags], {
      cwd: this.folder,
      env: { ...process.env, DEIXIS_LOG: "error", ...NO_PROLIFIC, ...this.variables },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = child;
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith("Deixis is ready at ")) {
        this.url = line.slice(line.indexOf("http"));
        return;
      }
    }
    throw new Error("the server did not start");
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** The lines of the JSON Lines export that have this `type`. */
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into the export freely
  records(type: string, ...flags: string[]): any[] {
    const lines = deixis(["export", "--format", "jsonl", ...flags], this.folder)
      .trim()
      .split("\n");
    return lines.map((line) => JSON.parse(line)).filter((line) => line.type === type);
  }

  export(...flags: string[]): Record<string, string>[] {
    return parse(deixis(["export", ...flags], this.folder), { columns: true });
  }
}
