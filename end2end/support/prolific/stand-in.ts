/**
 * Prolific on loopback, which fails as it is told to.
 *
 * The Rust tests run this file with `node`, and post each method's arguments to /stand-in/METHOD.
 */

import { generateKeyPairSync, type KeyPairKeyObjectResult, sign } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Account, demand, type Json, newId, Refusal, type Submission } from "./account.ts";

export const TOKEN = "stand-in-token-4f9a1c";

/** With `lose-answer` and `hang`, it acts first. A number is the status of an error. */
type Failure = "lose-request" | "lose-answer" | "hang" | number;

export class StandIn {
  url = "";
  private readonly account = new Account();
  /** Each as "METHOD /path". */
  private readonly calls: string[] = [];
  private readonly failures: [RegExp, Failure][] = [];
  private readonly events = new EventEmitter();
  private readonly server = createServer((request, response) => this.serve(request, response));
  private keys?: KeyPairKeyObjectResult;

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  state(): { studies: Json[]; submissions: Submission[]; calls: string[] } {
    const { studies, submissions } = this.account;
    return { studies, submissions, calls: this.calls };
  }

  /** For the next call that matches. */
  fail(call: string, how: Failure): void {
    this.failures.push([new RegExp(call), how]);
  }

  async awaitCall(call: string): Promise<void> {
    while (!this.calls.some((made) => new RegExp(call).test(made))) await once(this.events, "call");
  }

  /** Lets the minutes pass after which accepted bonuses arrive. */
  deliver(most?: number): void {
    this.account.deliver(most);
  }

  /** Somebody takes a place in the newest study. Returns their link, with any `claims` changed in its token. */
  take(participant: string, claims: Json = {}): string {
    const study = this.account.studies.at(-1);
    demand(study?.status === "ACTIVE", "The study is not recruiting.");
    const values = { PROLIFIC_PID: participant, STUDY_ID: study.id, SESSION_ID: newId() };
    this.account.submissions.push({
      id: values.SESSION_ID,
      study_id: study.id,
      participant_id: participant,
      status: "ACTIVE",
      study_code: null,
      return_requested: null,
      return_reasons: [],
      bonus_payments: [],
    });
    const link = Object.entries(values).reduce(
      (link, [name, value]) => link.replace(`{{%${name}%}}`, value),
      study.external_study_url as string,
    );
    if (!study.is_external_study_url_secure) return link;
    const iat = Math.floor(Date.now() / 1000);
    const token = this.signed({
      iss: "https://www.prolific.com",
      aud: study.external_study_url,
      sub: values.SESSION_ID,
      prolific: {
        ...Object.fromEntries(new URL(link).searchParams),
        workspace_id: this.account.workspaceOf(study),
      },
      iat,
      exp: iat + 120,
      ...claims,
    });
    return `${link}&prolific_token=${token}`;
  }

  /** They come back by an exit link. */
  submit(participant: string, link: string): void {
    const study_code = new URL(link).searchParams.get("cc");
    const submission = this.change(participant, { status: "AWAITING REVIEW", study_code });
    const { completion_codes } = this.account.studies.at(-1);
    const [action] = completion_codes.find(({ code }: Json) => code === study_code)?.actions ?? [];
    if (action?.action === "REQUEST_RETURN")
      this.account.requestReturn(submission, [action.return_reason]);
  }

  /** What they, or a researcher on Prolific's own pages, might do to their newest submission. */
  change(participant: string, fields: Partial<Submission>): Submission {
    const theirs = this.account.submissions.findLast((one) => one.participant_id === participant);
    demand(theirs, `${participant} has taken no place.`);
    return Object.assign(theirs, fields);
  }

  private keyPair(): KeyPairKeyObjectResult {
    this.keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
    return this.keys;
  }

  private signed(claims: Json): string {
    const parts = [{ alg: "RS256", kid: "first" }, claims].map((part) => JSON.stringify(part));
    const content = parts.map((part) => Buffer.from(part).toString("base64url")).join(".");
    const signature = sign("sha256", Buffer.from(content), this.keyPair().privateKey);
    return `${content}.${signature.toString("base64url")}`;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "", this.url);
    const body = JSON.parse((await text(request)) || "null");
    const call = `${request.method} ${url.pathname}`;
    const at = this.failures.findIndex(([pattern]) => pattern.test(call));
    const failure = at < 0 ? undefined : this.failures.splice(at, 1)[0][1];
    let [status, answer]: [number, Json] = [0, null];
    try {
      const echo = { request: [`It failed, for ${request.headers.authorization}.`] };
      if (typeof failure === "number") throw new Refusal(failure, echo);
      if (failure !== "lose-request") [status, answer] = await this.answer(request, url, body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status = error.status;
      answer = { error: { status, error_code: 140000, title: "Error", detail: error.detail } };
    }
    this.calls.push(call);
    this.events.emit("call");
    if (failure === "lose-request" || failure === "lose-answer") response.destroy();
    else if (failure !== "hang") response.writeHead(status).end(JSON.stringify(answer ?? null));
  }

  private async answer(request: IncomingMessage, url: URL, body: Json): Promise<[number, Json]> {
    const { method = "", headers } = request;
    if (url.pathname.startsWith("/stand-in/"))
      return [200, await (this as Json)[url.pathname.slice("/stand-in/".length)](...body)];
    if (url.pathname === "/.well-known/study/jwks.json") {
      const key = this.keyPair().publicKey.export({ format: "jwk" });
      return [200, { keys: [{ ...key, kid: "first", alg: "RS256", use: "sig" }] }];
    }
    demand(headers.authorization === `Token ${TOKEN}`, "Invalid token.", 401);
    demand(body === null || headers["content-type"] === "application/json", "Send JSON.", 415);
    const path = url.pathname.replace("/api/v1/", "");
    return this.account.answer(method, path, url.searchParams, body);
  }
}

if (process.argv[1] === import.meta.filename) {
  const standIn = new StandIn();
  void standIn.start().then(() => console.log(`${standIn.url} ${TOKEN}`));
  // It ends with the test that started it, however that ends.
  process.stdin.on("end", () => process.exit()).resume();
}
