import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { newAccount } from "@/test/support/admin";
import type { Bridge } from "@/test/support/bridge";
import { goodKey, integrator, missingKey, tally, times } from "@/test/support/integrator";
import type { Receiver } from "@/test/support/receiver";
import { checkAgainstProvider } from "./books";

const PROVIDER_MS = 300;
const REFILL_PER_MINUTE = 20;
const SENDERS = 20;
const GIVE_UP_MS = 15 * 60_000;

type Payroll = { url: string; bridge: Bridge; receiver: Receiver; payments: number; capacity: number };

/** The payer's bucket as the provider would keep it: charged as questions arrive, and repaid as transfers do. */
function checkBucketAtProvider(bridge: Bridge, accountId: string, capacity: number) {
  const questions = bridge.lookupsOf(accountId);
  const transfers = bridge.transfersOf(accountId);
  let spent = 0;
  for (const { key, receivedAt } of questions) {
    const refills = Math.ceil((receivedAt - questions[0].receivedAt) / 60_000);
    const repaid = transfers.filter((transfer) => transfer.receivedAt <= receivedAt).length;
    assert.ok(
      capacity + refills * REFILL_PER_MINUTE + repaid - spent >= 1,
      "the provider is never asked past the bucket",
    );
    spent += key.startsWith("missing") ? 20 : 1;
  }
}

/** Pays distinct keys, 2% of them missing, through a slow provider, and checks the result. Needs an empty database. */
export async function runPayroll({ url, bridge, receiver, payments, capacity }: Payroll) {
  const employer = integrator(await newAccount({ balance: payments * 10, bucket: [capacity, REFILL_PER_MINUTE] }), url);
  const outsider = integrator(await newAccount({ balance: 10 }), url);
  await receiver.subscribe(url, outsider.key);
  await receiver.subscribe(url, employer.key);
  Object.assign(bridge, { lookupDelayMs: PROVIDER_MS, transferDelayMs: PROVIDER_MS });
  const keys = times(payments, (index) => (index % 50 === 25 ? missingKey() : goodKey()));
  const startedAt = performance.now();
  const endings = () => new Set(receiver.requests.flatMap(({ data }) => data.externalId ?? []));
  async function until(condition: () => boolean) {
    while (!condition()) {
      assert.ok(performance.now() - startedAt < GIVE_UP_MS, "the payroll ends");
      await sleep(20);
    }
  }

  async function submit(account, key: string, externalId: string) {
    const { status, body } = await account.payLater(key, { description: externalId }, externalId);
    assert.equal(status, 202, JSON.stringify(body));
  }
  const unsent = keys.entries();
  const sending = times(SENDERS, async () => {
    for (const [index, key] of unsent) await submit(employer, key, `salary-${index}`);
  });
  async function interrupt() {
    await until(() => bridge.paid.size >= payments / 3);
    const sentAt = performance.now();
    await submit(outsider, goodKey(), "outsider");
    await until(() => endings().has("outsider"));
    return { outsiderMs: performance.now() - sentAt, overtaken: payments + 1 - endings().size };
  }
  const [acceptedMs, { outsiderMs, overtaken }] = await Promise.all([
    Promise.all(sending).then(() => performance.now() - startedAt),
    interrupt(),
  ]);
  await until(() => endings().size > payments);
  const totalMs = performance.now() - startedAt;

  const missing = keys.filter((key) => key.startsWith("missing")).length;
  const outcomes = tally((await employer.payments()).map(({ status, errorCode }) => errorCode ?? status));
  assert.deepEqual(outcomes, { COMPLETED: payments - missing, pix_key_not_found: missing });
  assert.deepEqual(await employer.balance(), { available: missing * 10, reserved: 0 });
  assert.equal(bridge.lookupsOf(employer.accountId).length, payments, "each key is asked about once");
  checkBucketAtProvider(bridge, employer.accountId, capacity);
  await checkAgainstProvider(bridge);
  return { acceptedMs, totalMs, outsiderMs, overtaken };
}
