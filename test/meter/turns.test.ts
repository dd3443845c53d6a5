import pg from "pg";
import { expect, test, vi } from "vitest";
import { ONE_REFUSAL } from "@/lib/limits/totals";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { TurnJournal } from "@/lib/lookups/turn-journal";
import { ensurePayerBucket, payerIdOf } from "@/lib/meter/buckets";
import { decide } from "@/lib/meter/scheduler";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { pool, prisma } from "@/lib/platform/database";
import { actorOf, freshCpf, newAccount } from "../support/admin";
import { goodKey, times } from "../support/integrator";

async function openAccount(policy = {}) {
  const { accountId, key } = await newAccount({ policy });
  const actor = await actorOf(key);
  return (pixKey = goodKey()) => lookUpKey(actor, accountId, { key: pixKey });
}

test("a steady account's lookup takes two round trips before the provider and two after", async () => {
  const lookUp = await openAccount();
  await lookUp();
  const query = vi.spyOn(pg.Client.prototype, "query");
  expect(await lookUp()).toMatchObject({ owner: { cached: false } });
  expect(query.mock.calls.filter(([sent]) => sent.calls)).toHaveLength(4);
  query.mockRestore();
});

test("an account's answers do not depend on what answered its last lookup", async () => {
  const lookUp = await openAccount({ maxLookupsPerMinute: 2 });
  const [first, second] = [goodKey(), goodKey()];
  const answers = [];
  for (const key of [first, first, first, second, goodKey(), goodKey(), second, goodKey()]) {
    const { owner, failure } = await lookUp(key);
    answers.push(failure?.code ?? (owner.cached ? "cache" : "trip"));
  }
  const refused = "dict_lookup_limit_exceeded";
  expect(answers).toEqual(["trip", "cache", "cache", "trip", refused, refused, "cache", refused]);
});

test("lookups that insist against a closed limit are each refused without the institution's bucket", async () => {
  const lookUp = await openAccount({ maxLookupsPerMinute: 1 });
  await lookUp();
  await lookUp();
  const results = await prisma().$transaction(async (holder) => {
    await holder.$executeRaw`SELECT FROM buckets WHERE id = 'institution' FOR UPDATE`;
    return Promise.all(Array.from({ length: 20 }, () => lookUp()));
  });
  expect(results.map(({ failure }) => failure.code)).toEqual(Array(20).fill("dict_lookup_limit_exceeded"));
});

test("a tenant's step is in the next turn, however many payers another tenant has in line", async () => {
  const payerIds = await Promise.all(times(301, () => ensurePayerBucket(prisma(), freshCpf())));
  const turns = await Promise.all(
    payerIds.map((payerId, index) =>
      decide({ payerId, tenantId: index < 300 ? "crowd" : "outsider", prepare() {}, run: (turn) => turn }),
    ),
  );
  expect(turns[300]).toBe(turns[0]);
  expect(turns[0].steps).toHaveLength(33);
});

test("a payer's request does not wait behind background steps that name no tenant", async () => {
  const payerIds = await Promise.all(times(100, () => ensurePayerBucket(prisma(), freshCpf())));
  const step = (payerId, tenantId?) => decide({ payerId, tenantId, prepare() {}, run: (turn) => turn });
  const turns = await Promise.all([...payerIds.map((payerId) => step(payerId)), step(payerIds[99], "outsider")]);
  expect(turns[100]).toBe(turns[0]);
});

test("a turn in which one write cannot be built commits none", async () => {
  const { accountId, tenantId, document } = await newAccount();
  const failing = decide({
    payerId: payerIdOf(document),
    prepare: (turn) => turn.use(TurnAccounts).need(accountId),
    run(turn) {
      turn.use(TurnAccounts).record(turn.use(TurnAccounts).get(accountId), ONE_REFUSAL);
      turn.use(TurnJournal).publish(tenantId, "policy.violation", { unwritable: 1n });
    },
  });
  await expect(failing).rejects.toThrow(TypeError);
  expect((await pool().query("SELECT FROM meter_totals WHERE account_id = $1", [accountId])).rowCount).toBe(0);
});

test("the gateway's conversions of time are inlined, not planned at each execution", async () => {
  const { rows } = await pool().query("EXPLAIN VERBOSE SELECT from_epoch_ms(epoch_ms(at) + 1) FROM meter_totals");
  expect(JSON.stringify(rows)).not.toContain("epoch_ms");
});
