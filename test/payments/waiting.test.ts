import { describe, expect, test } from "vitest";
import { act, advance, setBucket, setPolicy } from "@/test/support/admin";
import { OWNER_DOCUMENT } from "@/test/support/bridge";
import { eventsOf, HOUR, MINUTE, SECOND, setInstitution, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, only, tally, times } from "@/test/support/integrator";
import { age, ended, reaches } from "./follow";

const { bridge, open } = await startGateway({ background: true, settings: { BALDE_PROVIDER_TIMEOUT_MS: "60000" } });

const OWN_LIMITS = {
  payerBucket: { bucket: [10, 20] as [number, number] },
  policy: { policy: only({ enforceOnPixOut: true, maxLookupsPerMinute: 1 }) },
};

/** Payments that were accepted while the limit was open, behind one whose missing key then closes it. */
async function queueBehind(limit: keyof typeof OWN_LIMITS, fieldsOfEach: object[] = [{}]) {
  const account = await open({ balance: 1000, ...OWN_LIMITS[limit] });
  const release = bridge.holdLookups();
  await account.payLater(missingKey());
  const keys = fieldsOfEach.map(() => goodKey());
  const answers = [];
  for (const [index, fields] of fieldsOfEach.entries()) answers.push(await account.payLater(keys[index], fields));
  release();
  await reaches(account, answers.at(-1), { status: "PENDING", waitingFor: limit });
  return { account, answers, keys };
}

describe.each([
  ["payerBucket", "dict_token_bucket_empty"],
  ["policy", "dict_lookup_limit_exceeded"],
] as const)("behind a closed %s", (limit, errorCode) => {
  test("a payment waits, unrefused, and goes when it opens", async () => {
    const { account, answers } = await queueBehind(limit);
    expect(await account.balance()).toEqual({ available: 990, reserved: 10 });
    await advance(MINUTE);
    expect(await ended(account, answers[0])).toMatchObject({ status: "COMPLETED" });
    expect(await account.refusals()).toEqual([]);
  });

  test("it fails after expiresInSeconds, an hour by default, as one refusal", async () => {
    const { account, answers } = await queueBehind(limit, [{}, { expiresInSeconds: 600 }]);
    const [patient, hasty] = answers;
    await age(patient, HOUR - 2 * MINUTE);
    await age(hasty, 10 * MINUTE);
    expect(await ended(account, hasty)).toMatchObject({ status: "FAILED", errorCode });
    expect((await account.payment(patient.body.transactionId)).status).toBe("PENDING");
    await age(patient, 2 * MINUTE);
    expect(await ended(account, patient)).toMatchObject({ status: "FAILED", errorCode });
    expect(await account.balance()).toEqual({ available: 1000, reserved: 0 });
    expect(await account.refusals()).toMatchObject([{ errorCode }, { errorCode }]);
    expect([(await account.window()).refused, (await eventsOf(account, "policy.violation")).length]).toEqual([2, 2]);
    expect(bridge.lookups).toHaveLength(1);
  });
});

test("a long queue leaves in order of arrival, and a short expiry deep in it is still kept", async () => {
  const { account, answers, keys } = await queueBehind(
    "payerBucket",
    times(40, () => ({})),
  );
  await age(answers[35], HOUR);
  await reaches(account, answers[35], { status: "FAILED" });
  await advance(MINUTE);
  await expect.poll(account.balance).toEqual({ available: 610, reserved: 0 });
  expect(bridge.lookups.slice(1).map(({ key }) => key)).toEqual(keys.toSpliced(35, 1));
});

test("one account's closed policy holds back no other account of the same payer", async () => {
  const { account, answers } = await queueBehind(
    "policy",
    times(30, () => ({})),
  );
  const sibling = await open({ tenantId: account.tenantId, document: account.document, balance: 10 });
  await reaches(sibling, await sibling.payLater(goodKey()), { status: "COMPLETED" });
  await setPolicy(account.accountId, only());
  await reaches(account, answers.at(-1), { status: "COMPLETED" });
  await expect.poll(account.balance).toMatchObject({ reserved: 0 });
});

test("a queue leaves room for its payer's own lookups", async () => {
  const account = await open({ balance: 1000 });
  const key = goodKey();
  let release: () => void;
  const released = new Promise<"FOUND">((resolve) => (release = () => resolve("FOUND")));
  bridge.onLookup((question) => (question.key === key ? "FOUND" : released));
  await Promise.all(times(20, () => account.payLater(goodKey())));
  expect((await account.lookUp(key)).status).toBe(200);
  expect(tally((await account.lookups()).map(({ outcome }) => outcome))).toEqual({ FOUND: 1, PENDING: 4 });
  release();
  await expect.poll(account.balance).toEqual({ available: 800, reserved: 0 });
});

describe.each([
  ["institutionBucket", "partner_rate_limited", 1, () => setInstitution(0, 10, 1)],
  ["providerRateLimit", "partner_rate_limited", 1, () => bridge.onLookup("RATE_LIMITED")],
  ["providerRetry", "provider_unavailable", 0, () => bridge.onLookup("500")],
])("waiting for %s", (waitingFor, errorCode, refusals, cause) => {
  async function waiting() {
    const account = await open({ balance: 100 });
    await cause();
    const accepted = await account.payLater(goodKey());
    await reaches(account, accepted, { status: "PENDING", waitingFor });
    return { account, accepted };
  }

  test("a payment is tried again, and paid once", async () => {
    const { account, accepted } = await waiting();
    await age(accepted, 45 * SECOND);
    bridge.onLookup("FOUND");
    await advance(MINUTE);
    await reaches(account, accepted, { status: "COMPLETED" });
    expect([bridge.transfers.length, await account.refusals(), await account.tokens()]).toEqual([1, [], 100]);
    expect(await account.lookups()).toHaveLength(bridge.lookups.length);
    expect(new Set(bridge.lookups.map(({ endToEndId }) => endToEndId)).size).toBe(bridge.lookups.length);
  });

  test("it fails with that cause's code after 90 s in all, for no tokens", async () => {
    const { account, accepted } = await waiting();
    await age(accepted, 45 * SECOND);
    await advance(10 * SECOND);
    await reaches(account, accepted, { status: "PENDING", waitingFor });
    await age(accepted, 45 * SECOND);
    expect(await ended(account, accepted)).toMatchObject({ status: "FAILED", errorCode });
    expect([(await account.refusals()).length, (await account.window()).refused]).toEqual([refusals, 0]);
    expect([await account.balance(), await account.tokens()]).toEqual([{ available: 100, reserved: 0 }, 100]);
  });
});

test.each([
  ["providerRateLimit", () => bridge.onLookup("RATE_LIMITED"), () => advance(5 * SECOND)],
  ["institutionBucket", () => setInstitution(0), () => setInstitution(5000)],
  ["pacing", () => setInstitution(10), () => setInstitution(5000)],
])("once %s is over, waiting its turn uses up none of a payment's 90 s", async (waitingFor, begin, end) => {
  const account = await open({ balance: 300, bucket: 10 });
  await begin();
  const answers = await Promise.all(times(30, () => account.payLater(goodKey(), { document: OWNER_DOCUMENT })));
  const causes = async () => tally((await account.payments()).map((payment) => payment.waitingFor));
  await expect.poll(causes).toEqual({ [waitingFor]: 30 });

  bridge.onLookup(["RATE_LIMITED", "FOUND"]);
  const release = bridge.holdLookups();
  await end();
  await expect.poll(causes).toEqual({ undefined: 30 });
  await age(answers.at(-1), 10 * MINUTE);
  release();
  await expect.poll(causes).toEqual({ providerRateLimit: 30 });
  await advance(5 * SECOND);
  await expect.poll(account.balance).toEqual({ available: 0, reserved: 0 });
});

test("a suspended account's payment fails without waiting behind the other accounts of its payer", async () => {
  const busy = await open({ balance: 300, bucket: 10 });
  const suspended = await open({ document: busy.document, balance: 10 });
  const release = bridge.holdLookups();
  await Promise.all(times(30, () => busy.payLater(goodKey())));
  await suspended.payLater(goodKey());
  await act(suspended.accountId, "SUSPEND");
  await expect.poll(() => eventsOf(suspended, "pix.out")).toMatchObject([{ errorCode: "forbidden" }]);
  expect(bridge.lookups).toHaveLength(1);
  release();
  await expect.poll(busy.balance).toEqual({ available: 0, reserved: 0 });
});

test("a synchronous payment fails at once on an empty institution bucket", async () => {
  const account = await open({ balance: 100 });
  await setInstitution(0, 10, 1);
  const { status, headers, body } = await account.pay(goodKey());
  expect([status, body.errorCode, headers.get("retry-after")]).toEqual([429, "partner_rate_limited", "60"]);
  expect([await account.balance(), bridge.lookups]).toEqual([{ available: 100, reserved: 0 }, []]);
});

test("a payment that meets a denial record while it waits fails as not found, without a trip", async () => {
  const { account, answers, keys } = await queueBehind("payerBucket");
  bridge.onLookup("NOT_FOUND");
  await (await open()).lookUp(keys[0]);
  await advance(MINUTE);
  expect(await ended(account, answers[0])).toMatchObject({ errorCode: "pix_key_not_found" });
  expect([bridge.lookupsOf(account.accountId).length, await account.tokens()]).toEqual([1, 10]);
});

test.each([
  ["accountId", "SUSPEND", "forbidden"],
  ["tenantId", "SUSPEND", "tenant_suspended"],
  ["tenantId", "DISABLE", "tenant_disabled"],
])("%s %s fails unsent payments with %s, and follows a sent one to its end", async (target, action, errorCode) => {
  const account = await open({ balance: 100, bucket: 10 });
  const releaseTransfers = bridge.holdTransfers();
  const sent = await account.payLater(goodKey());
  await expect.poll(() => bridge.transfers.length).toBe(1);
  const releaseLookups = bridge.holdLookups();
  const [resolving, queued] = [await account.payLater(goodKey()), await account.payLater(goodKey())];
  await expect.poll(() => bridge.lookups.length).toBe(2);

  await act(account[target], action);
  expect(await account.payLater(goodKey())).toMatchObject({ status: 403, body: { errorCode } });
  const outcomes = async () =>
    (await eventsOf(account, "pix.out")).map((event) => [event.transactionId, event.errorCode]);
  await expect.poll(outcomes).toHaveLength(1);
  releaseLookups();
  await expect.poll(outcomes).toHaveLength(2);
  releaseTransfers();
  await expect.poll(outcomes).toEqual([
    [queued.body.transactionId, errorCode],
    [resolving.body.transactionId, errorCode],
    [sent.body.transactionId, undefined],
  ]);
  await act(account[target], "REACTIVATE");
  expect([await account.balance(), await account.tokens()]).toEqual([{ available: 90, reserved: 0 }, 10]);
  expect(bridge.transfers).toHaveLength(1);
});

describe("cancelling", () => {
  test("releases a waiting payment once, and it is never sent", async () => {
    const { account, answers } = await queueBehind("payerBucket", [{}, {}]);
    const { transactionId } = answers[0].body;
    for (const answer of await Promise.all(times(3, () => account.cancel(transactionId)))) {
      expect(answer).toMatchObject({ status: 200, body: { status: "FAILED", errorCode: "payment_cancelled" } });
    }
    expect(await account.tokens()).toBe(-10);
    await setBucket(account.document, 1000);
    await ended(account, answers[1]);
    expect([await account.balance(), bridge.transfers.length]).toEqual([{ available: 990, reserved: 0 }, 1]);
    expect(await eventsOf(account, "pix.out")).toHaveLength(3);
  });

  test("cannot stop a payment that was sent, or reach another account's", async () => {
    const [account, other] = [await open({ balance: 100 }), await open()];
    const release = bridge.holdTransfers();
    const sent = await account.payLater(goodKey());
    await expect.poll(() => bridge.transfers.length).toBe(1);
    expect((await account.cancel(sent.body.transactionId)).status).toBe(409);
    expect((await other.cancel(sent.body.transactionId)).status).toBe(404);
    release();
    await reaches(account, sent, { status: "COMPLETED" });
  });
});
