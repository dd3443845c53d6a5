import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Usage } from "@/lib/lookups/read-usage";
import { toReais } from "@/lib/pix/amount";
import { missingKey, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import {
  type Attempt,
  type Behaviour,
  checkout,
  guesser,
  harvester,
  padder,
  prober,
  rangeWalker,
} from "@/lib/simulation/behaviours";
import { randomKey } from "@/lib/simulation/keys";
import { Random } from "@/lib/simulation/random";
import type { Demo } from "./create-demo";

const RESTED_TOKENS = 60;

type Stream = { behaviour: (random: Random) => Behaviour; perSecond: number; misbehaves: boolean };

const honest: Stream = { behaviour: (random) => checkout(random, 0.9, 0.02), perSecond: 0.7, misbehaves: false };
const abuse = (behaviour: Stream["behaviour"], perSecond: number): Stream => ({
  behaviour,
  perSecond,
  misbehaves: true,
});
const scan = abuse(guesser, 1.5);

export const TRAFFIC_KINDS = {
  mixed: { summary: "a checkout on one account and a scan on another", streams: [honest, scan] },
  checkout: { summary: "looks up and pays, within every limit", streams: [honest] },
  burst: { summary: "looks up and pays, too fast", streams: [abuse((random) => checkout(random, 1, 0), 6)] },
  scan: { summary: "guesses keys, many of them missing", streams: [scan] },
  harvest: { summary: "looks up keys that exist and pays few", streams: [abuse(harvester, 2)] },
  range: { summary: "walks consecutive CPFs", streams: [abuse((random) => rangeWalker(random, "CPF", 0), 2)] },
  padding: { summary: "pays centavos to keep its ratio low", streams: [abuse(padder, 1.5)] },
  probing: { summary: "tests keys and owners through payments", streams: [abuse(prober, 1)] },
} satisfies Record<string, { summary: string; streams: Stream[] }>;

export type LiveTraffic = {
  url: string;
  demo: Demo;
  kind: keyof typeof TRAFFIC_KINDS;
  seconds: number;
  /** Takes the account's id and a line such as "lookup 429 dict_token_bucket_empty". */
  onAnswer: (accountId: string, answer: string) => void;
};

/** A key to which the sandbox gives the attempt's outcome. */
function sandboxKey({ key, outcome }: Attempt): string {
  if (outcome === "FOUND") return key.key;
  if (outcome === "NOT_FOUND") return missingKey(key.type, randomInt(1e9));
  return { REJECTED: SANDBOX_KEYS.rejected, ERROR: SANDBOX_KEYS.error, MALFORMED: `${key.key} ?` }[outcome];
}

/** An earlier run leaves its account closed, and this one would show nothing but refusals there. */
async function findRestedAccount(url: string, { apiSecret, accountId, otherAccountIds }: Demo): Promise<string> {
  for (const id of otherAccountIds.toReversed()) {
    const response = await fetch(`${url}/v1/accounts/${id}/pix/usage`, {
      headers: { authorization: `Bearer ${apiSecret}` },
    });
    const { state, bucket }: Usage = await response.json();
    if (state === "OK" && bucket.tokens >= RESTED_TOKENS) return id;
  }
  return otherAccountIds.at(-1) ?? accountId;
}

async function sendStream({ url, demo, seconds, onAnswer }: LiveTraffic, stream: Stream): Promise<void> {
  const accountId = stream.misbehaves ? await findRestedAccount(url, demo) : demo.accountId;
  const random = new Random(randomInt(2 ** 31));
  const nextAttempt = stream.behaviour(random);

  async function succeeds(label: string, path: string, body?: object): Promise<boolean> {
    const response = await fetch(`${url}/v1/accounts/${accountId}/pix/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${demo.apiSecret}`, "idempotency-key": randomUUID() },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const { errorCode = "ok" } = await response.json();
    onAnswer(accountId, `${label} ${response.status} ${errorCode}`);
    return response.ok;
  }

  for (const endsAt = Date.now() + seconds * 1000; Date.now() < endsAt; ) {
    const pause = sleep(1000 / stream.perSecond);
    const attempt = nextAttempt();
    const key = sandboxKey(attempt);
    const mayPay = !attempt.looksUp || (await succeeds("lookup", `key/${encodeURIComponent(key)}`));
    if (mayPay && attempt.payment) {
      const document = attempt.payment.wrongDocument ? randomKey(random, "CPF").key : undefined;
      await succeeds("payment", "out", { key, amount: toReais(attempt.payment.amountCents), document });
    }
    await pause;
  }
}

/** Sends real requests in the name of the demo's integrator, refused or not, until the time is up. */
export async function sendLiveTraffic(traffic: LiveTraffic): Promise<void> {
  await Promise.all(TRAFFIC_KINDS[traffic.kind].streams.map((stream) => sendStream(traffic, stream)));
}
