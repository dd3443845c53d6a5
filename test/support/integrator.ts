import { randomUUID } from "node:crypto";
import { POST as cashOut } from "@/app/api/pix/cash-out/route";
import { GET as balance } from "@/app/v1/accounts/[accountId]/balance/route";
import { GET as lookUp } from "@/app/v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { GET as lookups } from "@/app/v1/accounts/[accountId]/pix/lookups/route";
import { POST as cancel } from "@/app/v1/accounts/[accountId]/pix/out/[transactionId]/cancel/route";
import { GET as payment } from "@/app/v1/accounts/[accountId]/pix/out/[transactionId]/route";
import { POST as payLater } from "@/app/v1/accounts/[accountId]/pix/out/async/route";
import { POST as bigPix } from "@/app/v1/accounts/[accountId]/pix/out/bigpix/route";
import { POST as pay, GET as payments } from "@/app/v1/accounts/[accountId]/pix/out/route";
import { GET as refusals } from "@/app/v1/accounts/[accountId]/pix/refusals/route";
import { GET as usage } from "@/app/v1/accounts/[accountId]/pix/usage/route";
import { WINDOWS } from "@/lib/limits/windows";
import { call, type newAccount } from "./admin";

/** A policy under which nothing closes but what `limits` sets. */
export function only(limits: Record<string, unknown> & { windows?: object } = {}) {
  const floors = Object.fromEntries(WINDOWS.map((window) => [window, { minLookups: 1e9 }]));
  const counts = { maxLookupsPerMinute: 1e9, maxNotFoundPer5min: 1e9, maxLookupsPerDay: 1e9 };
  return { ...counts, ...limits, windows: { ...floors, ...limits.windows } };
}

/** Keys that nobody has used, and that the bridge finds, misses or rejects. */
export const goodKey = () => `good.${randomUUID()}@example.com`;
export const missingKey = () => `missing.${randomUUID()}@example.com`;
export const rejectedKey = () => `rejected.${randomUUID()}@example.com`;

export const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

/** How many times each value occurs. */
export function tally(values: unknown[]) {
  const counts: Record<string, number> = {};
  for (const value of values) counts[String(value)] = (counts[String(value)] ?? 0) + 1;
  return counts;
}

const ANSWER_TIMEOUT_MS = 120_000;

/** The same route, served by the instance at `url`. */
function servedAt(url: string, { spec }) {
  const send = async (request: Request) =>
    fetch(request.url.replace("http://localhost", url), {
      method: request.method,
      headers: request.headers,
      body: request.body && (await request.text()),
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
  return Object.assign(send, { spec });
}

/** An account's side of the API: the route handlers of this process, or with `url` those of a real instance. */
export function integrator(account: Awaited<ReturnType<typeof newAccount>>, url?: string) {
  const send = (handler, { params = {}, ...options }: Parameters<typeof call>[1] = {}) =>
    call(url ? servedAt(url, handler) : handler, {
      token: account.key,
      params: { accountId: account.accountId, ...params },
      ...options,
    });

  async function read(handler, options = {}) {
    const { status, body } = await send(handler, options);
    if (status !== 200) throw new Error(`${handler.spec.operationId} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  async function readAll(handler, query = {}) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await read(handler, { query: { limit: 500, ...query, cursor } });
      items.push(...page.items);
      cursor = page.nextCursor;
    }
    return items;
  }

  const payBy =
    (handler) =>
    (key: string, fields = {}, idempotencyKey: string = randomUUID()) =>
      send(handler, { body: { key, amount: 10, ...fields }, headers: { "idempotency-key": idempotencyKey } });

  return {
    ...account,
    send,
    at: (otherUrl: string) => integrator(account, otherUrl),
    lookUp: (key: string, query = {}) => send(lookUp, { params: { pixKey: [key] }, query }),
    usage: () => read(usage),
    tokens: async () => (await read(usage)).bucket.tokens,
    window: async (name = "5m") => (await read(usage)).windows.find(({ window }) => window === name),
    lookups: (query = {}) => readAll(lookups, query),
    refusals: (query = {}) => readAll(refusals, query),
    balance: () => read(balance),
    pay: payBy(pay),
    payLater: payBy(payLater),
    bigPix: payBy(bigPix),
    cashOut: (details: object, fields = {}) =>
      send(cashOut, { body: { value: 10, externalId: randomUUID(), details, ...fields } }),
    payment: (transactionId: string) => read(payment, { params: { transactionId } }),
    payments: (query = {}) => readAll(payments, query),
    cancel: (transactionId: string) => send(cancel, { method: "POST", params: { transactionId } }),
  };
}

export type Integrator = ReturnType<typeof integrator>;
