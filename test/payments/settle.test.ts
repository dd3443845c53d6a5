import { describe, expect, test } from "vitest";
import { dispatchPayments } from "@/lib/payments/dispatcher";
import { findPayment } from "@/lib/payments/read";
import { pool } from "@/lib/platform/database";
import { advance, setPolicy } from "@/test/support/admin";
import { found, OWNER_DOCUMENT } from "@/test/support/bridge";
import { dumpDatabase, eventsOf, HOUR, institutionTokens, MINUTE, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, only, times } from "@/test/support/integrator";
import { age, ended, reaches } from "./follow";

const { bridge, open } = await startGateway({ background: true });

const STRANGER = { document: "11.222.333/0001-81" };
const TECHNICAL = { status: "FAILED", technical: true };

test("a payment resolves its key, sends one transfer, debits once and tells once", async () => {
  const account = await open({ balance: 100 });
  const key = goodKey();
  const fields = { amount: 19.99, description: "Aluguel de março", document: "529.982.247-25" };
  const { status, body } = await account.pay(key.toUpperCase(), fields, "order");
  const { endToEndId } = bridge.lookups[0];
  expect([status, body]).toMatchObject([
    200,
    { status: "COMPLETED", amount: 19.99, completedAmount: 19.99, endToEndId },
  ]);
  const { accountId, document: payerDocument } = account;
  const { recipient } = found({ key });
  expect(bridge.transfers).toMatchObject([
    { endToEndId, amountCents: 1999, accountId, payerDocument, key, recipient, description: fields.description },
  ]);
  expect(await account.payment(body.transactionId)).toEqual(body);
  expect(await account.balance()).toEqual({ available: 80.01, reserved: 0 });
  expect(await eventsOf(account, "pix.out")).toEqual([
    { type: "pix.out.completed", ...body, accountId, externalId: "order" },
  ]);
  expect(await account.lookups()).toMatchObject([{ origin: "PIX_OUT", outcome: "FOUND", counted: false }]);
  expect(await account.window()).toMatchObject({ lookups: 0, uncountedLookups: 1, transfers: 1 });
  expect((await account.lookUp(key)).body.cached).toBe(true);

  const stored = await dumpDatabase();
  for (const secret of [key, OWNER_DOCUMENT, "Maria da Silva", "0007654321", payerDocument]) {
    expect(stored).not.toContain(secret);
  }
  for (const statement of ["UPDATE ledger_entries SET amount_cents = 1", "DELETE FROM ledger_entries"]) {
    await expect(pool().query(statement)).rejects.toThrow();
  }
});

describe("tokens", () => {
  /** What each way of knowing the key leaves behind, before the payment under test. */
  const BEFORE = {
    "its own trip": async () => {},
    "a lookup's answer": (account, key) => account.lookUp(key),
    "an answer already paid": (account, key) => account.pay(key),
  };

  test.each([
    // Then: the code, and what the lookup and the payment cost the payer and the institution in all.
    ["its own trip", "COMPLETED", {}, undefined, 0, 0],
    ["a lookup's answer", "COMPLETED", {}, undefined, 0, 0],
    ["an answer already paid", "COMPLETED", {}, undefined, 0, 0],
    ["its own trip", "FAILED", {}, "transfer_failed", 20, 1],
    ["a lookup's answer", "FAILED", {}, "transfer_failed", 20, 1],
    ["an answer already paid", "FAILED", {}, "transfer_failed", 20, 0],
    ["its own trip", TECHNICAL, {}, "transfer_failed", 0, 1],
    ["a lookup's answer", TECHNICAL, {}, "transfer_failed", 1, 1],
    ["an answer already paid", TECHNICAL, {}, "transfer_failed", 0, 0],
    ["its own trip", "COMPLETED", STRANGER, "recipient_document_mismatch", 20, 1],
    ["a lookup's answer", "COMPLETED", STRANGER, "recipient_document_mismatch", 20, 1],
    ["an answer already paid", "COMPLETED", STRANGER, "recipient_document_mismatch", 20, 0],
  ])("by %s, transfer %j, %j: %s costs %i and %i", async (way, reply, fields, code, payerCost, institutionCost) => {
    const account = await open({ balance: 100 });
    const key = goodKey();
    // Below full, so that a token returned twice would show.
    await account.lookUp(missingKey());
    await BEFORE[way](account, key);
    const { available } = await account.balance();
    const sent = bridge.transfers.length;
    bridge.onTransfer(reply as never);
    const { status, body } = await account.pay(key, fields);
    expect([status, body.errorCode]).toEqual([code ? 422 : 200, code]);
    expect([await account.tokens(), await institutionTokens()]).toEqual([80 - payerCost, 4997 - institutionCost]);
    expect(await account.balance()).toEqual({ available: available - (code ? 0 : 10), reserved: 0 });
    expect(bridge.transfers.length - sent).toBe(fields === STRANGER ? 0 : 1);
    expect(bridge.lookupsOf(key)).toHaveLength(1);
    expect((await account.lookUp(key)).body.cached).toBe(!code);
  });

  test.each([
    ["NOT_FOUND", 422, "pix_key_not_found", 20, 0],
    ["REJECTED", 422, "pix_key_rejected", 20, 0],
    ["500", 502, "provider_unavailable", 0, 0],
    ["BLOCKED", 429, "partner_rate_limited", 0, 1],
    ["RATE_LIMITED", 429, "partner_rate_limited", 0, 1],
  ])(
    "a synchronous payment whose trip meets %s fails at once with %i",
    async (reply, status, errorCode, cost, refusals) => {
      const account = await open({ balance: 100 });
      bridge.onLookup(reply as never);
      const answer = await account.pay(goodKey());
      expect(answer).toMatchObject({ status, body: { errorCode } });
      const { transactionId } = answer.body.details;
      expect(await account.payment(transactionId)).toMatchObject({ status: "FAILED", errorCode, completedAmount: 0 });
      expect(await eventsOf(account, "pix.out")).toMatchObject([{ type: "pix.out.failed", transactionId, errorCode }]);
      expect(await account.balance()).toEqual({ available: 100, reserved: 0 });
      expect([await account.tokens(), (await account.refusals()).length]).toEqual([100 - cost, refusals]);
      expect([bridge.lookups.length, bridge.transfers.length]).toEqual([1, 0]);
    },
  );

  test("a lookup's token pays its first payment past an empty bucket; a second payment needs an open one", async () => {
    const account = await open({ balance: 100, bucket: 2 });
    const key = goodKey();
    await account.lookUp(key);
    await account.lookUp(missingKey());
    expect((await account.pay(key)).status).toBe(200);
    expect(await account.tokens()).toBe(-18);
    for (const send of [account.pay, account.payLater]) {
      const { status, body, headers } = await send(key);
      expect([status, body.errorCode, headers.get("retry-after")]).toEqual([429, "dict_token_bucket_empty", "600"]);
    }
    expect(await account.payments()).toHaveLength(1);
  });

  test("an answer that may not be cached still serves its own first payment for 10 minutes", async () => {
    const account = await open({ balance: 100 });
    const [early, late] = times(2, goodKey);
    bridge.onLookup((question) => found(question, { maxAgeSeconds: 0 }));
    await account.lookUp(early);
    await account.lookUp(late);
    await advance(10 * MINUTE - 1);
    await account.pay(early);
    expect(bridge.lookupsOf(early)).toHaveLength(1);
    await account.pay(early);
    await advance(1);
    await account.pay(late);
    expect([bridge.lookupsOf(early).length, bridge.lookupsOf(late).length]).toEqual([2, 2]);
  });
});

describe("the policy", () => {
  test("binds and counts payments' trips only from the time that enforceOnPixOut gives", async () => {
    const account = await open({ balance: 100 });
    const enforceOnPixOut = new Date((await advance(0)) + HOUR).toISOString();
    await setPolicy(account.accountId, { maxLookupsPerDay: 1, enforceOnPixOut });
    const paid = goodKey();
    for (const key of [paid, goodKey()]) expect((await account.pay(key)).status).toBe(200);
    await advance(HOUR);
    expect((await account.pay(goodKey())).status).toBe(200);
    expect((await account.pay(goodKey())).body.details).toMatchObject({ rule: "maxLookupsPerDay", measured: 1 });
    expect((await account.pay(paid)).status).toBe(200);
    expect((await account.pay(paid, { noCache: true })).status).toBe(429);
    expect((await account.lookups()).map(({ counted }) => counted)).toEqual([true, false, false]);
    expect(await account.window("3h")).toMatchObject({ lookups: 1, uncountedLookups: 2, transfers: 4, refused: 2 });
  });

  test("the usage message is the documented one", async () => {
    const account = await open({ balance: 100, policy: only(), bucket: 10_000 });
    const keys = times(120, goodKey);
    await Promise.all(keys.map((key) => account.lookUp(key)));
    await Promise.all(keys.slice(0, 10).map((key) => account.pay(key)));
    await setPolicy(account.accountId, {});
    await advance(30 * MINUTE);
    expect((await account.lookUp(goodKey())).body).toEqual({
      errorCode: "dict_lookup_limit_exceeded",
      message:
        "DICT lookup usage too high for this account in the last 1h: 120 lookups for 10 successful transfers (12.0 per transfer); max 6.0",
      details: { rule: "maxUsageRatio", window: "1h", measured: 12, limit: 6, retryAfterSeconds: 23.5 * 3600 },
    });
  });
});

describe("end-to-end ids", () => {
  test.each([
    [11 * HOUR - 1, true],
    [11 * HOUR, false],
  ])("%i ms after a trip, its first payment carries its id: %s; the second never does", async (ms, carries) => {
    const account = await open({ balance: 100 });
    const key = goodKey();
    await account.lookUp(key);
    const minute = new Date(await advance(ms)).toISOString().slice(0, 16).replace(/\D/g, "");
    const ids = [(await account.pay(key)).body.endToEndId, (await account.pay(key)).body.endToEndId];
    expect(ids[0] === bridge.lookups[0].endToEndId).toBe(carries);
    expect(ids[1]).toMatch(new RegExp(`^E99999999${minute}[A-Za-z0-9]{11}$`));
    expect(bridge.transfers.map(({ endToEndId }) => endToEndId)).toEqual([...new Set(ids)]);
  });

  test("the provider's own id replaces ours", async () => {
    const account = await open({ balance: 100 });
    const [ofLookup, ofTransfer] = ["E0000020820400305130000000000001", "E0000020820400305130000000000002"];
    bridge.onLookup((question) => found(question, { endToEndId: ofLookup }));
    bridge.onTransfer({ status: "COMPLETED", endToEndId: ofTransfer });
    expect((await account.pay(goodKey())).body.endToEndId).toBe(ofTransfer);
    expect(bridge.transfers[0].endToEndId).toBe(ofLookup);
  });
});

test("an unknown result is never a failure: the same transfer is asked about until the provider says", async () => {
  const account = await open({ balance: 100, bucket: 1000 });
  const unknowns = ["500", "drop", "garbage", "PENDING", { httpStatus: 404, body: '{"status":"FAILED"}' }];
  const firstReplies = [...unknowns, { lost: "COMPLETED" }, { lost: "FAILED" }];
  const keys = firstReplies.map(() => goodKey());
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  bridge.onTransfer(({ key, attempt }) =>
    attempt === 1 ? (firstReplies[keys.indexOf(key)] as never) : released.then(() => "COMPLETED" as const),
  );
  const answers = await Promise.all(keys.map((key) => account.payLater(key)));
  for (const answer of answers) await reaches(account, answer, { status: "PENDING", waitingFor: "transfer" });
  expect(await account.balance()).toEqual({ available: 30, reserved: 70 });
  expect(await eventsOf(account, "pix.out")).toEqual([]);
  release();
  const payments = await Promise.all(answers.map((answer) => ended(account, answer)));
  expect(payments.map(({ status }) => status)).toEqual([...times(6, () => "COMPLETED"), "FAILED"]);
  expect(await account.balance()).toEqual({ available: 40, reserved: 0 });
  for (const key of keys) {
    const [first, again] = bridge.transfersOf(key);
    expect(again).toEqual({ ...first, attempt: 2, receivedAt: expect.any(Number) });
    expect(again.receivedAt - first.receivedAt).toBeLessThan(5000);
  }
});

describe("BigPix", () => {
  test.each([
    [15_000, [15_000]],
    [15_000.01, [15_000, 0.01]],
    [15_000_000, times(1000, () => 15_000)],
  ])("%d reais go in the fewest parts, after one trip, as one payment", async (amount, parts) => {
    const account = await open({ balance: amount });
    const accepted = await account.bigPix(goodKey(), { amount });
    expect(accepted.status).toBe(202);
    await expect.poll(account.balance).toEqual({ available: 0, reserved: 0 });
    const payment = await ended(account, accepted);
    expect(payment).toMatchObject({ status: "COMPLETED", completedAmount: amount });
    expect(payment.transfers.map((transfer) => transfer.amount)).toEqual(parts);
    const paid = [...bridge.paid.values()];
    expect(paid.reduce((sum, { amountCents }) => sum + amountCents, 0)).toBe(Math.round(amount * 100));
    expect(new Set(paid.map(({ endToEndId }) => endToEndId)).size).toBe(parts.length);
    expect([bridge.lookups.length, (await account.window()).transfers, await account.tokens()]).toEqual([1, 1, 100]);
  });

  test("an unknown part is asked about again while its neighbour still hangs, and before any later part", async () => {
    const account = await open({ balance: 450_000 });
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    bridge.onTransfer(({ id, attempt }) => {
      if (id === bridge.transfers[0].id && attempt === 1) return "500";
      return id === bridge.transfers[1]?.id ? released.then(() => "COMPLETED" as const) : "COMPLETED";
    });
    const accepted = await account.bigPix(goodKey(), { amount: 450_000 });
    await expect.poll(() => bridge.transfers.length).toBeGreaterThan(25);
    const [first, again] = [bridge.transfers[0], bridge.transfers[25]];
    expect(again).toEqual({ ...first, attempt: 2, receivedAt: expect.any(Number) });
    expect(again.receivedAt - first.receivedAt).toBeLessThan(5000);
    release();
    expect(await ended(account, accepted)).toMatchObject({ status: "COMPLETED", completedAmount: 450_000 });
    expect(bridge.paid.size).toBe(30);
  });

  test("when a round's lease lapses, as after a crash, its own parts are asked about before any later one", async () => {
    const account = await open({ balance: 450_000 });
    const release = bridge.holdTransfers();
    const accepted = await account.bigPix(goodKey(), { amount: 450_000 });
    await expect.poll(() => bridge.transfers.length).toBe(25);
    const { payerId } = await findPayment(account.accountId, accepted.body.transactionId);
    const lapse = async () => {
      if (bridge.transfers.length === 25) await age(accepted, MINUTE).then(() => dispatchPayments(payerId));
      return bridge.transfers.length;
    };
    await expect.poll(lapse).toBeGreaterThanOrEqual(50);
    expect(new Set(bridge.transfers.map(({ id }) => id)).size).toBe(25);
    release();
    expect(await ended(account, accepted)).toMatchObject({ status: "COMPLETED", completedAmount: 450_000 });
    expect(bridge.paid.size).toBe(30);
  });

  test("more than 1,000 parts are refused", async () => {
    const account = await open({ balance: 2e7 });
    const { status, body } = await account.bigPix(goodKey(), { amount: 15_000_000.01 });
    expect([status, body.message]).toEqual([400, expect.stringContaining("amount")]);
  });

  test.each([
    [["COMPLETED", "FAILED", "PENDING", "COMPLETED"], "PARTIAL", 30_000, 1, 100],
    [["FAILED"], "FAILED", 0, 0, 80],
  ])(
    "parts answered %j end it %s, and only what moved is debited",
    async (replies, status, moved, transfers, tokens) => {
      const account = await open({ balance: 50_000 });
      bridge.onTransfer(replies as never);
      const payment = await ended(account, await account.bigPix(goodKey(), { amount: 45_000 }));
      expect(payment).toMatchObject({ status, amount: 45_000, completedAmount: moved });
      expect(await account.balance()).toEqual({ available: 50_000 - moved, reserved: 0 });
      expect(await eventsOf(account, "pix.out")).toEqual([{ type: `pix.out.${status.toLowerCase()}`, ...payment }]);
      expect([(await account.window()).transfers, await account.tokens()]).toEqual([transfers, tokens]);
    },
  );
});
