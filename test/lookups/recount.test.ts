import { expect, test } from "vitest";
import { Random } from "@/lib/simulation/random";
import { advance, setClock, setPolicy } from "@/test/support/admin";
import { DAY, HOUR, MINUTE, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, rejectedKey } from "@/test/support/integrator";
import { Recount, WINDOW_NAMES } from "./recount";

const { bridge, open } = await startGateway();

const SEEDS = (process.env.SEEDS ?? "1,2,3,4").split(",").map(Number);
const STEPS = 300;
const KEYS = { FOUND: goodKey, NOT_FOUND: missingKey, REJECTED: rejectedKey, MALFORMED: () => "ana@", ERROR: goodKey };
const STATUSES = { FOUND: 200, NOT_FOUND: 404, REJECTED: 422, MALFORMED: 400, ERROR: 502 };
const cited = new Set<string>();

function randomPolicy(random: Random) {
  const limitsOf = (index: number) => ({
    minLookups: random.integer(3 + index, 8 + index * 12),
    maxUsageRatio: random.integer(15, 80) / 10,
    maxFailureRatio: random.integer(15, 70) / 100,
  });
  return {
    maxLookupsPerMinute: random.integer(3, 8),
    maxNotFoundPer5min: random.integer(2, 5),
    maxLookupsPerDay: random.integer(10, 40),
    enforceOnPixOut: random.chance(0.4),
    windows: Object.fromEntries(WINDOW_NAMES.map((name, index) => [name, limitsOf(index)])),
  };
}

/** Mostly bursts, sometimes days, and often the very millisecond at which something leaves a window. */
function nextTime(random: Random, now: number, model: Recount) {
  const edges = model.facts.slice(-6).flatMap(({ at }) => [MINUTE, 5 * MINUTE, HOUR, DAY].map((ms) => at + ms));
  const edge = (random.pick(edges) ?? 0) - random.integer(0, 1);
  if (random.chance(0.08) && edge > now) return edge;
  if (random.chance(0.4)) return now;
  return now + (random.chance(0.8) ? random.magnitude(1, 2 * MINUTE) : random.magnitude(5 * MINUTE, 4 * DAY));
}

function checkWait(model: Recount, closed, now: number, seconds: number) {
  const bounds = [...closed.map((rule) => model.waitBounds(rule, now)), Array(2).fill(model.bucketWait(now))];
  expect(seconds).toBeGreaterThanOrEqual(Math.max(...bounds.map(([least]) => least)));
  expect(seconds).toBeLessThanOrEqual(Math.max(...bounds.map(([, most]) => most)));
}

function checkRefusal(model: Recount, closed, now: number, { status, headers, body }) {
  const { state: _, ...rule } = closed[0] ?? { rule: "payerBucket", window: null, measured: model.tokensAt(now) };
  const errorCode = closed.length > 0 ? "dict_lookup_limit_exceeded" : "dict_token_bucket_empty";
  expect({ status, ...body }).toMatchObject({ status: 429, errorCode, details: rule });
  expect(headers.get("retry-after")).toBe(String(body.details.retryAfterSeconds));
  checkWait(model, closed, now, body.details.retryAfterSeconds);
  cited.add(rule.rule);
  model.facts.push({ at: now, kind: "refused" });
}

async function checkUsage(account, model: Recount, now: number) {
  const usage = await account.usage();
  expect(usage).toMatchObject(model.usage(now));
  if (usage.state !== "EXCEEDED") return expect(usage.retryAfterSeconds).toBeNull();
  checkWait(model, model.closedRules(now), now, usage.retryAfterSeconds);
  for (const closed of usage.closed.filter(({ window }) => window !== null)) {
    expect(model.isOpenAt(closed, now + closed.retryAfterSeconds * 1000)).toBe(true);
  }
}

test.each(SEEDS)(
  "every decision, wait and figure over more than 30 days equals a naive recount: seed %i",
  async (seed) => {
    const random = new Random(seed);
    const bucket: [number, number] = [random.integer(25, 90), random.integer(1, 5)];
    const model = new Recount(randomPolicy(random), ...bucket);
    const account = await open({ policy: model.policy, bucket, balance: 1e6 });
    const start = await advance(0);
    let now = start;

    for (let step = 0; step < STEPS || now < start + 35 * DAY; step++) {
      const next = nextTime(random, now, model);
      if (next > now) now = await setClock(next);
      if (random.chance(0.02)) {
        model.policy = randomPolicy(random);
        await setPolicy(account.accountId, model.policy);
      }
      const pays = random.chance(0.3);
      const misses = ["NOT_FOUND", "NOT_FOUND", "REJECTED", "ERROR", pays ? "NOT_FOUND" : "MALFORMED"] as const;
      const outcome = random.chance(0.7) ? "FOUND" : random.pick(misses);
      const key = KEYS[outcome]();
      if (outcome === "ERROR") bridge.onLookup(key, "500");
      const isCounted = !pays || model.policy.enforceOnPixOut;
      const closed = isCounted ? model.closedRules(now) : [];
      const answer = await (pays ? account.pay(key) : account.lookUp(key));

      if (closed.length > 0 || model.tokensAt(now) < 1) checkRefusal(model, closed, now, answer);
      else {
        expect(answer.status).toBe(pays && outcome === "NOT_FOUND" ? 422 : STATUSES[outcome]);
        if (outcome !== "ERROR") {
          model.facts.push({ at: now, kind: isCounted ? outcome : "uncounted" });
          model.spend(outcome === "FOUND" ? 1 : 20, now);
        }
        if (pays && outcome === "FOUND") {
          model.facts.push({ at: now, kind: "paid" });
          model.spend(-1, now);
        }
      }
      await checkUsage(account, model, now);
    }
  },
);

test("those histories were refused by every kind of rule", () => {
  expect([...cited].sort()).toEqual([
    "maxFailureRatio",
    "maxLookupsPerDay",
    "maxLookupsPerMinute",
    "maxNotFoundPer5min",
    "maxUsageRatio",
    "payerBucket",
  ]);
});
