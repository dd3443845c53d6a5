import { expect, test } from "vitest";
import { act, advance, freshCpf } from "@/test/support/admin";
import { SECOND, setInstitution, startGateway } from "@/test/support/gateway";
import { goodKey, tally, times } from "@/test/support/integrator";
import { age, ended, reaches } from "./follow";

const { bridge, open } = await startGateway({ background: true, settings: { BALDE_PROVIDER_TIMEOUT_MS: "60000" } });

const statusesOf = async (answers) => tally((await Promise.all(answers)).map(({ status }) => status));

/** A payer with ten tokens, and a cached key for which each further payment needs one of them. */
async function withPaidKey() {
  const account = await open({ document: freshCpf(), balance: 1000 });
  const key = goodKey();
  await account.pay(key);
  bridge.transferDelayMs = 30;
  return { account, key };
}

test("simultaneous payments are not refused for tokens that the others are about to return", async () => {
  const { account, key } = await withPaidKey();
  expect(await statusesOf(times(20, () => account.pay(key)))).toEqual({ 200: 20 });
  expect([await account.tokens(), await account.refusals()]).toEqual([10, []]);
});

test("simultaneous payments that fail overshoot the bucket no more than one at a time would", async () => {
  const { account, key } = await withPaidKey();
  bridge.onTransfer("FAILED");
  expect(await statusesOf(times(10, () => account.pay(key)))).toEqual({ 422: 1, 429: 9 });
  expect(await account.tokens()).toBe(-10);
});

test("simultaneous payments are not refused by a usage ratio that the others are about to lower", async () => {
  const account = await open({ balance: 1000, bucket: 10_000, policy: { enforceOnPixOut: true } });
  bridge.transferDelayMs = 500;
  expect(await statusesOf(times(30, () => account.pay(goodKey())))).toEqual({ 200: 30 });
});

test("a payment whose retry is due spends none of its 90 s on waiting its turn", async () => {
  const account = await open({ document: freshCpf(), balance: 1000 });
  bridge.onLookup("500");
  const [first, second] = [await account.payLater(goodKey()), await account.payLater(goodKey())];
  await expect.poll(() => new Set(bridge.lookups.map(({ key }) => key)).size).toBe(2);
  const release = bridge.holdLookups();
  bridge.onLookup("FOUND");
  const causes = async () => (await account.payments()).map(({ waitingFor }) => waitingFor);
  await expect.poll(causes).toEqual([undefined, undefined]);
  await age(second, 100 * SECOND);
  release();
  await reaches(account, first, { status: "COMPLETED" });
  expect((await ended(account, second)).status).toBe("COMPLETED");
});

test("a payment that the institution's bucket stops does not use up the breaker's probe", async () => {
  const account = await open({ balance: 1000 });
  bridge.onLookup("BLOCKED");
  await account.lookUp(goodKey());
  bridge.onLookup("FOUND");
  await advance(30 * SECOND);
  await setInstitution(0);
  expect((await account.pay(goodKey())).status).toBe(429);
  await setInstitution(5000);
  expect((await account.lookUp(goodKey())).status).toBe(200);
});

test("a cash-out that names a suspended account of a suspended tenant is forbidden", async () => {
  const account = await open({ balance: 1000 });
  const codeOf = async () => (await account.cashOut({ key: goodKey() }, { accountId: account.accountId })).body.code;
  await act(account.tenantId, "SUSPEND");
  expect(await codeOf()).toBe("TENANT_SUSPENDED");
  await act(account.accountId, "SUSPEND");
  expect(await codeOf()).toBe("FORBIDDEN");
});
