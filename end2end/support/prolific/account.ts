/** What a Prolific account holds, and the calls on it, as Prolific's API documents them. */

import { randomBytes } from "node:crypto";

// biome-ignore lint/suspicious/noExplicitAny: bodies are checked by hand, as a server does
export type Json = any;

export type Submission = {
  id: string;
  study_id: string;
  participant_id: string;
  status: string;
  study_code: string | null;
  return_requested: string | null;
  return_reasons: string[];
  bonus_payments: number[];
};

export class Refusal extends Error {
  readonly status: number;
  readonly detail: Json;

  constructor(status: number, detail: Json) {
    super();
    this.status = status;
    this.detail = detail;
  }
}

/** So small that every list has pages. */
const LARGEST_PAGE = 2;
const WORKSPACES = [
  { id: "w-dollars", title: "Lab", currency: "USD", project: "p-dollars" },
  { id: "w-pounds", title: "London", currency: "GBP", project: "p-pounds" },
];
const REQUIRED = `name description external_study_url prolific_id_option total_available_places
  estimated_completion_time reward completion_codes`.split(/\s+/);
const TRANSITIONS: Record<string, [from: string[], to: string]> = {
  PUBLISH: [["UNPUBLISHED"], "ACTIVE"],
  PAUSE: [["ACTIVE"], "PAUSED"],
  START: [["PAUSED", "AWAITING REVIEW"], "ACTIVE"],
};

export const newId = () => randomBytes(12).toString("hex");
const withFees = (cents: number) => (cents * 4) / 3;

export function demand(holds: unknown, detail: Json, status = 400): asserts holds {
  if (!holds) throw new Refusal(status, detail);
}

function byId<T extends { id: string }>(all: T[], id: string | null): T {
  const found = all.find((one) => one.id === id);
  demand(found, "Not found.", 404);
  return found;
}

function paged(rows: Json[], query: URLSearchParams): Json {
  const size = Math.min(Number(query.get("page_size") ?? 20), LARGEST_PAGE);
  const start = (Number(query.get("page") ?? 1) - 1) * size;
  demand(start === 0 || start < rows.length, "Invalid page.", 404);
  return { results: rows.slice(start, start + size) };
}

export class Account {
  studies: Json[] = [];
  readonly submissions: Submission[] = [];
  /** Bonuses that have been accepted. They show on no submission until they are delivered. */
  readonly queued: [Submission, number][] = [];
  private readonly batches: { id: string; lines: [Submission, number][] }[] = [];

  deliver(most = this.queued.length): void {
    for (const [submission, cents] of this.queued.splice(0, most))
      submission.bonus_payments.push(cents);
  }

  workspaceOf(study: Json): string | undefined {
    return WORKSPACES.find(({ project }) => project === study.project)?.id;
  }

  /** `path` is what follows /api/v1/. Returns the status and the body. */
  answer(method: string, path: string, query: URLSearchParams, body: Json): [number, Json] {
    const [kind, id, ...rest] = path.split("/");
    const isCall = ["", "bonus-payments"].includes(id);
    switch (`${method} ${[kind, isCall ? id : "ID", ...rest].join("/")}`) {
      case "GET workspaces/":
        return [200, { results: WORKSPACES, meta: { count: WORKSPACES.length } }];
      case "GET workspaces/ID/balance/":
        return [200, { currency_code: byId(WORKSPACES, id).currency, available_balance: 50000 }];
      case "GET workspaces/ID/projects/":
        return [200, { results: [{ id: byId(WORKSPACES, id).project, title: "Games" }] }];
      case "GET projects/ID/studies/":
        return [
          200,
          paged(
            this.studies.filter(({ project }) => project === id),
            query,
          ),
        ];
      case "POST study-cost-calculator/":
        return [200, { total_cost: withFees(body.reward * body.total_available_places) }];
      case "POST studies/":
        return [201, this.create(body)];
      case "GET studies/ID/":
        return [200, byId(this.studies, id)];
      case "DELETE studies/ID/":
        demand(byId(this.studies, id).status === "UNPUBLISHED", "It is published.");
        this.studies = this.studies.filter((study) => study.id !== id);
        return [200, {}];
      case "PATCH studies/ID/": {
        const study = byId(this.studies, id);
        demand(body.total_available_places > study.total_available_places, ["It can only rise."]);
        return [200, Object.assign(study, body)];
      }
      case "POST studies/ID/transition/": {
        const [study, [from, status]] = [byId(this.studies, id), TRANSITIONS[body.action]];
        demand(from.includes(study.status), `It is ${study.status}.`);
        return [200, Object.assign(study, { status })];
      }
      case "GET submissions/": {
        const study = byId(this.studies, query.get("study"));
        const its = this.submissions.filter(({ study_id }) => study_id === study.id);
        return [
          200,
          paged(
            its.map((one) => ({ ...one, bonus_payments: undefined })),
            query,
          ),
        ];
      }
      case "GET submissions/ID/": {
        const { participant_id, study_code, ...shared } = byId(this.submissions, id);
        return [200, { ...shared, participant: participant_id, entered_code: study_code }];
      }
      case "POST submissions/ID/transition/": {
        const submission = byId(this.submissions, id);
        demand(body.action === "APPROVE", "The stand-in only approves.");
        demand(["AWAITING REVIEW", "APPROVED"].includes(submission.status), "Not for review.");
        return [200, Object.assign(submission, { status: "APPROVED" })];
      }
      case "POST submissions/ID/request-return/":
        return [200, this.requestReturn(byId(this.submissions, id), body.request_return_reasons)];
      case "POST submissions/bonus-payments/":
        return [201, this.setUpBonuses(body.study_id, body.csv_bonuses)];
      case "POST bulk-bonus-payments/ID/pay/":
        // Each time that it is asked.
        this.queued.push(...byId(this.batches, id).lines);
        return [202, "The bonuses will be paid asynchronously."];
      default:
        throw new Refusal(404, `No ${method} ${path}`);
    }
  }

  requestReturn(submission: Submission, reasons: string[]): Submission {
    demand(reasons?.length, { request_return_reasons: ["This field is required."] });
    submission.return_reasons.push(...reasons);
    submission.return_requested = new Date().toISOString();
    return submission;
  }

  private create(draft: Json): Json {
    for (const field of REQUIRED) demand(draft[field], { [field]: ["This field is required."] });
    const { reward, estimated_completion_time: minutes, maximum_allowed_time: allowed } = draft;
    demand(Number.isInteger(reward), { reward: ["Give whole cents."] });
    demand(!(allowed < 2 + 2 * minutes + 2 * Math.sqrt(minutes)), "Allow more time.");
    const codes = draft.completion_codes.map(({ code }: Json) => code);
    demand(new Set(codes).size === codes.length, { completion_codes: ["Each must be unique."] });
    const study = { project: WORKSPACES[0].project, ...draft, id: newId(), status: "UNPUBLISHED" };
    this.studies.push(study);
    return study;
  }

  private setUpBonuses(study: string, csv: string): Json {
    const lines = csv.split("\n").map((line): [Submission, number] => {
      const [id, amount] = line.split(",");
      const submission = this.submissions.findLast(
        (one) => one.study_id === study && [one.id, one.participant_id].includes(id),
      );
      demand(submission && Number(amount) > 0, { csv_bonuses: [`${id} is incorrect.`] });
      return [submission, Math.round(Number(amount) * 100)];
    });
    const [id, amount] = [newId(), lines.reduce((sum, [, cents]) => sum + cents, 0)];
    this.batches.push({ id, lines });
    const total_amount = withFees(amount);
    return { id, study, amount, fees: total_amount - amount, vat: 0, total_amount };
  }
}
