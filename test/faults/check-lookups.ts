import assert from "node:assert/strict";
import { hashKey } from "@/lib/lookups/recorded-key";
import { pool } from "@/lib/platform/database";
import { Recount } from "@/test/lookups/recount";
import { groupBy } from "@/test/payments/books";
import type { Bridge } from "@/test/support/bridge";
import { type Integrator, tally } from "@/test/support/integrator";

/** A lookup that a client was told the outcome of. */
export type Told = { accountId: string; key: string; outcome: string };

/** Every question that the provider heard has a record of its own, and so has every outcome that a client heard. */
export async function checkLogIsComplete(bridge: Bridge, told: Told[]) {
  const { rows } = await pool().query("SELECT account_id || key_hash AS name, outcome FROM lookup_log");
  const records = groupBy(rows, ({ name }) => name);
  const nameOf = ({ accountId, key }) => accountId + hashKey(key);
  for (const [name, questions] of groupBy(bridge.lookups, nameOf)) {
    assert.ok(records.get(name)?.length >= questions.length, "no trip is missing from the log");
  }
  for (const lookup of told) {
    const outcomes = records.get(nameOf(lookup))?.map(({ outcome }) => outcome);
    assert.deepEqual(outcomes, [lookup.outcome], "what a client was told is what the log says");
  }
  const institution = await pool().query("SELECT trips_in_flight FROM buckets WHERE id = 'institution'");
  assert.equal(institution.rows[0].trips_in_flight, 0, "no trip still holds the institution's tokens");
  return tally(rows.map(({ outcome }) => outcome));
}

/** Replays the log of an account that makes no payments: each counted lookup found its limits open. */
export async function checkNoOvershoot(account: Integrator, policy, [capacity, refill]: number[]) {
  const counted = (await account.lookups()).filter((lookup) => lookup.counted).reverse();
  const bucket = new Recount(policy, capacity, refill);
  for (const [index, { at, outcome }] of counted.entries()) {
    const now = Date.parse(at);
    const within = (ms: number) => counted.slice(0, index + 1).filter((earlier) => Date.parse(earlier.at) > now - ms);
    const missing = within(300_000).filter((earlier) => earlier.outcome === "NOT_FOUND");
    assert.ok(within(60_000).length <= policy.maxLookupsPerMinute, `maxLookupsPerMinute holds at ${at}`);
    assert.ok(missing.length <= policy.maxNotFoundPer5min, `maxNotFoundPer5min holds at ${at}`);
    assert.ok(bucket.tokensAt(now) >= 1, `the payer bucket was open at ${at}`);
    bucket.spend(outcome === "FOUND" ? 1 : 20, now);
  }
  const usage = await account.usage();
  const { lookups, refused } = usage.windows.at(-1);
  const refusals = (await account.refusals()).filter(({ rule }) => rule !== null);
  assert.deepEqual(
    { lookups, refused, tokens: usage.bucket.tokens },
    { lookups: counted.length, refused: refusals.length, tokens: bucket.tokensAt(Date.parse(usage.at)) },
    "the meter agrees with the log",
  );
  return refused;
}
