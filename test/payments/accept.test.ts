import { describe, expect, test } from "vitest";
import { POST as cashOutRoute } from "@/app/api/pix/cash-out/route";
import { POST as payRoute } from "@/app/v1/accounts/[accountId]/pix/out/route";
import { act, advance, credit, setBucket, setPolicy } from "@/test/support/admin";
import { DAY, eventsOf, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, only, tally, times } from "@/test/support/integrator";
import { ended } from "./follow";

const { bridge, open } = await startGateway({ background: true });

async function expectNothingCreated(account, available: number) {
  expect(await account.payments()).toEqual([]);
  expect(await account.balance()).toEqual({ available, reserved: 0 });
  expect(await eventsOf(account, "pix.out")).toEqual([]);
}

describe("bad input", () => {
  const BAD_FIELDS = [
    ...[0, -5, 0.001, "19,99", "abc", 1e9 + 1, null, true, [1], undefined].map((amount) => ["amount", amount]),
    ...["", "ana@", "11987654321", "a\0@example.com", 5, null, undefined].map((key) => ["key", key]),
    ...["123", "529.982.247-26", 52998224725].map((document) => ["document", document]),
    ...["a\0b", "\ud800", "x".repeat(2000), 7].map((description) => ["description", description]),
    ["keyType", "IBAN"],
  ];

  test("on any route is a 400 that names the field, and is neither paid nor recorded", async () => {
    const account = await open({ balance: 100, bound: true });
    const onlyOnV1 = [
      ...[0, 86_401, 1.5].map((seconds) => ["expiresInSeconds", seconds]),
      ["noCache", "yes"],
      ["amout", 1],
    ];
    for (const [field, value] of [...BAD_FIELDS, ...onlyOnV1]) {
      for (const send of [account.pay, account.payLater, account.bigPix]) {
        const { status, body } = await send(goodKey(), { [field]: value });
        expect([status, body.message], `${field}=${value}`).toEqual([400, expect.stringContaining(field)]);
      }
    }
    for (const [field, value] of BAD_FIELDS) {
      const name = field === "amount" ? "value" : field;
      const [details, fields] =
        name === "value" || name === "description" ? [{}, { [name]: value }] : [{ [name]: value }];
      const { status, body } = await account.cashOut({ key: goodKey(), ...details }, fields);
      expect([status, body.message], `${name}=${value}`).toEqual([400, expect.stringContaining(name)]);
      expect(body.code).toMatch(/^INVALID_(REQUEST|PIX_KEY)$/);
    }
    await expectNothingCreated(account, 100);
    expect([await account.lookups(), await account.tokens(), bridge.lookups]).toEqual([[], 100, []]);
  });

  test("a body that is not a JSON object or is over 64 KiB, or no idempotency key, is refused", async () => {
    const account = await open({ balance: 100, bound: true });
    const headers = { "idempotency-key": "one" };
    const oversized = { key: goodKey(), amount: 1, description: "x".repeat(65_536) };
    for (const [body, status, code] of [
      ["{", 400, "invalid_request"],
      ["[]", 400, "invalid_request"],
      ["null", 400, "invalid_request"],
      [oversized, 413, "payload_too_large"],
    ]) {
      expect(await account.send(payRoute, { body, headers })).toMatchObject({ status, body: { errorCode: code } });
      expect(await account.send(cashOutRoute, { body })).toMatchObject({ status, body: { code: code.toUpperCase() } });
    }
    const keyless = await account.send(payRoute, { body: { key: goodKey(), amount: 1 } });
    expect([keyless.status, keyless.body.message]).toEqual([400, expect.stringContaining("Idempotency-Key")]);
    expect((await account.cashOut({ key: goodKey() }, { externalId: "" })).body.message).toContain("externalId");
    await expectNothingCreated(account, 100);
  });
});

describe("the checks at the request", () => {
  test("come in order: status, body, idempotency, denial record, balance, policy, payer bucket, block", async () => {
    const policy = only({ enforceOnPixOut: true, maxLookupsPerDay: 2 });
    const account = await open({ balance: 10, policy, bucket: [20, 1] });
    const denied = missingKey();
    await account.pay(goodKey(), {}, "used");
    const sibling = await open({ tenantId: account.tenantId, document: account.document });
    bridge.onLookup(["BLOCKED", "NOT_FOUND"]);
    await account.lookUp(goodKey());
    await sibling.lookUp(denied);
    await setPolicy(account.accountId, only({ enforceOnPixOut: true, maxLookupsPerDay: 1 }));
    const codeOf = async (key, idempotencyKey = "new") =>
      (await account.payLater(key, { document: "52998224725" }, idempotencyKey)).body.errorCode;

    await act(account.accountId, "SUSPEND");
    expect(await codeOf("ana@", "used")).toBe("forbidden");
    await act(account.accountId, "REACTIVATE");
    expect(await codeOf("ana@", "used")).toBe("invalid_pix_key");
    expect(await codeOf(denied, "used")).toBe("idempotency_conflict");
    expect(await codeOf(denied)).toBe("pix_key_not_found");
    expect(await codeOf(goodKey())).toBe("insufficient_funds");
    await credit(account.accountId, 10);
    expect(await codeOf(goodKey())).toBe("dict_lookup_limit_exceeded");
    await setPolicy(account.accountId, only({ maxLookupsPerDay: 1 }));
    expect(await codeOf(goodKey())).toBe("dict_token_bucket_empty");
    await setBucket(account.document, 1000);
    expect(await codeOf(goodKey())).toBe("partner_rate_limited");

    expect(await account.payments()).toHaveLength(1);
    expect(await account.balance()).toEqual({ available: 10, reserved: 0 });
    const refusals = await account.refusals();
    expect(refusals.filter(({ origin }) => origin === "PIX_OUT")).toHaveLength(3);
    expect((await account.window()).refused).toBe(2);
    expect(await eventsOf(account, "policy.violation")).toHaveLength(2);
  });

  test("simultaneous payments never overdraw the balance", async () => {
    const account = await open({ balance: 100, bucket: 1000 });
    const release = bridge.holdTransfers();
    const answers = await Promise.all(times(30, () => account.payLater(goodKey(), { amount: "19.99" })));
    expect(tally(answers.map(({ body }) => body.errorCode ?? body.status))).toEqual({
      PENDING: 5,
      insufficient_funds: 25,
    });
    expect(await account.balance()).toEqual({ available: 0.05, reserved: 99.95 });
    release();
    await expect.poll(account.balance).toEqual({ available: 0.05, reserved: 0 });
  });
});

describe("idempotency", () => {
  test("the same request, in any spelling and however much later, gets the same payment", async () => {
    const account = await open({ balance: 19.9 });
    const first = await account.pay("529.982.247-25", { amount: 19.9 }, "order-1");
    expect([first.status, first.headers.get("idempotent-replayed")]).toEqual([200, null]);
    await advance(400 * DAY);
    const again = await account.pay("52998224725", { amount: "19.90", keyType: "CPF" }, "order-1");
    expect([again.status, again.body, again.headers.get("idempotent-replayed")]).toEqual([200, first.body, "true"]);
    expect(await account.payments({ externalId: "order-1" })).toEqual([first.body]);
    expect(await account.payments({ externalId: "order-2" })).toEqual([]);
    expect(bridge.transfers).toHaveLength(1);
  });

  test("a different request is a conflict, and another account's key is its own", async () => {
    const account = await open({ balance: 100 });
    const sibling = await open({ tenantId: account.tenantId, balance: 100 });
    const key = goodKey();
    const { body } = await account.pay(key, {}, "order");
    for (const change of [
      { amount: 10.01 },
      { key: goodKey() },
      { description: "Rent" },
      { document: "52998224725" },
    ]) {
      expect(await account.pay(key, change, "order")).toMatchObject({
        status: 409,
        body: { errorCode: "idempotency_conflict" },
      });
    }
    expect((await sibling.pay(key, {}, "order")).body.transactionId).not.toBe(body.transactionId);
    await expect(sibling.payment(body.transactionId)).rejects.toThrow("404");
    expect(bridge.paid.size).toBe(2);
  });

  test.each(["pay", "payLater"])("twenty simultaneous copies by %s are one payment", async (route) => {
    const account = await open({ balance: 1000 });
    const key = goodKey();
    const answers = await Promise.all(times(20, () => account[route](key, {}, "order")));
    expect(new Set(answers.map(({ body }) => body.transactionId)).size).toBe(1);
    expect(tally(answers.map(({ headers }) => headers.get("idempotent-replayed")))).toEqual({ null: 1, true: 19 });
    await ended(account, answers[0]);
    expect([bridge.lookups.length, bridge.transfers.length]).toEqual([1, 1]);
    expect(await account.balance()).toEqual({ available: 990, reserved: 0 });
  });

  test("a replay tells the payment as it now stands, in its route's own way", async () => {
    const account = await open({ balance: 100, bound: true });
    const [sync, later, cash] = times(3, missingKey);
    const failed = await account.pay(sync, {}, "sync");
    expect(await account.pay(sync, {}, "sync")).toMatchObject({ status: 422, body: failed.body });
    await ended(account, await account.payLater(later, {}, "later"));
    expect(await account.payLater(later, {}, "later")).toMatchObject({
      status: 202,
      body: { status: "FAILED", errorCode: "pix_key_not_found" },
    });
    const accepted = await account.cashOut({ key: cash }, { externalId: "cash" });
    await ended(account, accepted);
    const replayed = await account.cashOut({ key: cash }, { externalId: "cash" });
    expect(replayed).toMatchObject({ status: 201, body: { ...accepted.body, status: "ERROR" } });
    expect(replayed.headers.get("idempotent-replayed")).toBe("true");
    expect((await account.cashOut({ key: cash }, { externalId: "cash", value: 1 })).body.code).toBe(
      "IDEMPOTENCY_CONFLICT",
    );
    expect([bridge.lookups.length, await account.tokens()]).toEqual([3, 40]);
  });
});

describe("the cash-out route", () => {
  test("answers an ASYNC account at once, and a SYNC account with the result", async () => {
    const later = await open({ balance: 100, bound: true });
    const now = await open({ balance: 100, bound: true, acceptance: "SYNC" });
    const release = bridge.holdLookups();
    const accepted = await later.cashOut({ key: goodKey(), keyType: "EMAIL", name: "Maria" }, { externalId: "one" });
    expect([accepted.status, accepted.body]).toEqual([
      201,
      {
        transactionId: expect.any(String),
        externalId: "one",
        status: "PENDING",
        generateTime: (await later.usage()).at,
      },
    ]);
    release();
    expect(await now.cashOut({ key: goodKey() })).toMatchObject({ status: 201, body: { status: "CONFIRMED" } });
    expect(await now.cashOut({ key: missingKey() })).toMatchObject({
      status: 422,
      body: { code: "PIX_KEY_NOT_FOUND", message: "Chave Pix não encontrada" },
    });
    expect(await now.cashOut({ key: goodKey() }, { value: 1000 })).toMatchObject({
      status: 422,
      body: { code: "INSUFFICIENT_FUNDS", message: "Saldo insuficiente" },
    });
    await ended(later, accepted);
  });

  test("takes the account from the key or the body, and only one within reach", async () => {
    const unbound = await open({ balance: 100, acceptance: "SYNC" });
    const bound = await open({ tenantId: unbound.tenantId, balance: 100, bound: true });
    const details = { key: goodKey() };
    const { accountId } = unbound;
    expect(await unbound.cashOut(details)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining("accountId") },
    });
    expect((await unbound.cashOut(details, { accountId })).status).toBe(201);
    expect(await bound.cashOut(details, { accountId })).toMatchObject({ status: 404, body: { code: "NOT_FOUND" } });
    expect(await bound.send(cashOutRoute, { token: null, body: {} })).toMatchObject({
      status: 401,
      body: { code: "UNAUTHORIZED" },
    });
    await act(unbound.tenantId, "SUSPEND");
    expect(await unbound.cashOut(details, { accountId })).toMatchObject({
      status: 403,
      body: { code: "TENANT_SUSPENDED" },
    });
    await act(accountId, "SUSPEND");
    expect(await unbound.cashOut(details, { accountId })).toMatchObject({ status: 403, body: { code: "FORBIDDEN" } });
  });
});
