import { describe, expect, test } from "vitest";
import { advance, setBucket } from "@/test/support/admin";
import { OWNER_DOCUMENT } from "@/test/support/bridge";
import { eventsOf, MINUTE, SECOND, setInstitution, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, tally, times } from "@/test/support/integrator";
import { verifies } from "@/test/support/receiver";
import { age, ended, reaches } from "./follow";

const { bridge, receiver, open } = await startGateway({ background: true });

const WITH_DOCUMENT = { document: OWNER_DOCUMENT };

/** The signed webhook that ends an accepted cash-out. */
async function webhookOf({ status, body }) {
  expect([status, body.status]).toEqual([201, "PENDING"]);
  const find = () => receiver.requests.find(({ data }) => data.transactionId === body.transactionId);
  await expect.poll(find).toBeDefined();
  expect(verifies(receiver.secret, find())).toBe(true);
  return { type: find().type, errorCode: find().data.errorCode };
}

describe("a key that does not exist", () => {
  test("follows the documented timeline", async () => {
    const account = await open({ balance: 100, bound: true });
    const key = missingKey();
    const notFound = { type: "pix.out.failed", errorCode: "pix_key_not_found" };
    async function expectDenial(retryAfterSeconds: number) {
      const { status, headers, body } = await account.cashOut({ key }, { externalId: "reused" });
      expect([status, headers.get("retry-after")]).toEqual([422, String(retryAfterSeconds)]);
      expect(JSON.stringify(body)).toBe(
        `{"code":"PIX_KEY_NOT_FOUND","message":"Chave Pix não encontrada","details":{"retryAfterSeconds":${retryAfterSeconds},"source":"provider-guard","cached":true}}`,
      );
    }

    expect(await webhookOf(await account.cashOut({ key }))).toEqual(notFound); // 10:00
    await advance(2 * MINUTE);
    await expectDenial(780); // 10:02
    await advance(13 * MINUTE - SECOND);
    await expectDenial(1); // 10:14:59
    expect(bridge.lookups).toHaveLength(1);
    await advance(MINUTE + SECOND);
    expect(await webhookOf(await account.cashOut({ key }))).toEqual(notFound); // 10:16
    await expectDenial(1800);
    await advance(30 * MINUTE - SECOND);
    await expectDenial(1); // 10:45:59
    expect([bridge.lookups.length, (await account.payments()).length]).toEqual([2, 2]);
    expect(await account.balance()).toEqual({ available: 100, reserved: 0 });
    expect(await eventsOf(account, "pix.out")).toHaveLength(2);
    expect(await account.refusals()).toEqual([]);

    await advance(SECOND); // 10:46
    bridge.onLookup("FOUND");
    expect(await webhookOf(await account.cashOut({ key }, { externalId: "reused" }))).toEqual({
      type: "pix.out.completed",
    });
  });

  test("is refused at once on every route, even on another account's first attempt", async () => {
    const key = missingKey();
    await (await open()).lookUp(key);
    const account = await open({ balance: 100 });
    for (const send of [account.pay, account.payLater, account.bigPix]) {
      const { status, headers, body } = await send(key, { noCache: true });
      expect([status, body.errorCode, headers.get("retry-after")]).toEqual([422, "pix_key_not_found", "900"]);
      expect(body.details).toEqual({ retryAfterSeconds: 900, source: "provider-guard", cached: true });
    }
    expect([await account.payments(), await account.tokens()]).toEqual([[], 100]);
  });

  test("fails the payments accepted before it was known after one trip, and charges for that trip alone", async () => {
    const account = await open({ balance: 1000 });
    const key = missingKey();
    const release = bridge.holdLookups();
    const answers = await Promise.all(times(40, () => account.payLater(key)));
    release();
    await expect.poll(account.balance).toEqual({ available: 1000, reserved: 0 });
    expect(tally(answers.map(({ status }) => status))).toEqual({ 202: 40 });
    expect(tally((await eventsOf(account, "pix.out.failed")).map(({ errorCode }) => errorCode))).toEqual({
      pix_key_not_found: 40,
    });
    expect([bridge.lookups.length, await account.tokens()]).toEqual([1, 80]);
  });
});

describe("the provider's block", () => {
  const blockedWebhook = { type: "pix.out.failed", errorCode: "partner_rate_limited" };

  test("follows the documented timeline", async () => {
    const account = await open({ balance: 100, bound: true });
    const cashOut = () => account.cashOut({ key: goodKey(), ...WITH_DOCUMENT });
    async function expectBlock() {
      const { status, headers, body } = await cashOut();
      expect([status, headers.get("retry-after"), headers.get("content-type")]).toEqual([
        429,
        "60",
        "application/json",
      ]);
      expect(JSON.stringify(body)).toBe(
        '{"code":"TOO_MANY_PIX_KEYS_NOT_FOUND","message":"Muitas tentativas com chaves Pix inexistentes. Saque por chave bloqueado temporariamente; tente novamente em instantes.","details":{"retryAfterSeconds":60,"source":"provider-guard"}}',
      );
    }

    bridge.onLookup("BLOCKED");
    expect(await webhookOf(await cashOut())).toEqual(blockedWebhook); // 10:00
    await expectBlock();
    await advance(29 * SECOND);
    await expectBlock();
    await advance(SECOND);
    expect(await webhookOf(await cashOut())).toEqual(blockedWebhook); // 10:00:30
    await advance(29 * SECOND);
    await expectBlock(); // 10:00:59
    await advance(SECOND);
    // At 10:01 the next probe is due; whoever comes after it is still refused.
    expect(await webhookOf(await cashOut())).toEqual(blockedWebhook);
    await expectBlock();
    expect([bridge.lookups.length, (await account.payments()).length]).toEqual([3, 3]);
    expect([await account.balance(), await account.tokens()]).toEqual([{ available: 100, reserved: 0 }, 100]);
    expect(await account.refusals()).toHaveLength(7);
    expect(await eventsOf(account, "policy.violation")).toEqual([]);

    await advance(2 * MINUTE);
    bridge.onLookup("FOUND");
    expect(await webhookOf(await cashOut())).toEqual({ type: "pix.out.completed" }); // 10:03
    expect(await webhookOf(await cashOut())).toEqual({ type: "pix.out.completed" });
  });

  test("fails a payment without the document after accepting it, and lets a cached key be paid", async () => {
    const account = await open({ balance: 100 });
    const cached = goodKey();
    bridge.onLookup(["FOUND", "BLOCKED"]);
    await account.lookUp(cached);
    await account.lookUp(goodKey());
    expect(await ended(account, await account.payLater(goodKey()))).toMatchObject({
      errorCode: "partner_rate_limited",
    });
    expect(await account.pay(goodKey())).toMatchObject({
      status: 429,
      body: { details: { transactionId: expect.any(String) } },
    });
    expect((await account.pay(cached, WITH_DOCUMENT)).status).toBe(200);
    expect([bridge.lookups.length, (await account.refusals()).length]).toEqual([2, 3]);
  });

  test("lets one of many simultaneous payments through, which keeps its claim while it waits", async () => {
    const account = await open({ balance: 1000 });
    bridge.onLookup(["BLOCKED", "FOUND"]);
    await account.lookUp(goodKey());
    await advance(30 * SECOND);
    await setInstitution(10, 100, 1);
    const answers = await Promise.all(times(10, () => account.payLater(goodKey(), WITH_DOCUMENT)));
    expect(tally(answers.map(({ status }) => status))).toEqual({ 202: 1, 429: 9 });
    const probe = answers.find(({ status }) => status === 202);
    await reaches(account, probe, { waitingFor: "pacing" });
    expect((await account.lookUp(goodKey())).status).toBe(429);
    await setBucket("institution", 5000);
    expect((await ended(account, probe)).status).toBe("COMPLETED");
    expect((await account.lookUp(goodKey())).status).toBe(200);
  });
});

describe("pacing", () => {
  test("under 20% delays only an asynchronous payment with the document that needs a trip", async () => {
    const account = await open({ balance: 100 });
    const cached = goodKey();
    await account.lookUp(cached);
    await setInstitution(10, 100, 20);
    const paced = await account.payLater(goodKey(), WITH_DOCUMENT);
    await reaches(account, paced, { status: "PENDING", waitingFor: "pacing" });
    expect((await account.pay(goodKey(), WITH_DOCUMENT)).status).toBe(200);
    expect((await account.lookUp(goodKey())).status).toBe(200);
    await reaches(account, await account.payLater(goodKey()), { status: "COMPLETED" });
    await reaches(account, await account.payLater(cached, WITH_DOCUMENT), { status: "COMPLETED" });
    expect((await account.payment(paced.body.transactionId)).waitingFor).toBe("pacing");
    await advance(MINUTE);
    await reaches(account, paced, { status: "COMPLETED" });
    expect(await account.refusals()).toEqual([]);
  });

  test("at exactly 20% delays nothing", async () => {
    const account = await open({ balance: 100 });
    await setInstitution(20, 100, 1);
    const accepted = await account.payLater(goodKey(), WITH_DOCUMENT);
    expect((await account.payment(accepted.body.transactionId)).waitingFor).toBeUndefined();
    await ended(account, accepted);
  });

  test("lasts 90 s at most, and then the payment is sent", async () => {
    const account = await open({ balance: 100 });
    await setInstitution(10, 100, 1);
    const paced = await account.payLater(goodKey(), WITH_DOCUMENT);
    await age(paced, 60 * SECOND);
    await account.pay(goodKey());
    expect((await account.payment(paced.body.transactionId)).waitingFor).toBe("pacing");
    await age(paced, 30 * SECOND);
    await reaches(account, paced, { status: "COMPLETED" });
  });

  async function paceAcrossPayers(payers: number, payments: number) {
    const accounts = await Promise.all(times(payers, () => open({ balance: 100 })));
    const keys = times(payments, goodKey);
    await setInstitution(19, 100, 1);
    for (const [index, key] of keys.entries()) await accounts[index % payers].payLater(key, WITH_DOCUMENT);
    return { accounts, keys };
  }

  test("gives scarce tokens out in order of arrival, across payers and ahead of newcomers", async () => {
    const { accounts, keys } = await paceAcrossPayers(2, 4);
    const newcomer = await open({ balance: 100 });
    keys.push(goodKey());
    await setInstitution(20, 100, 1);
    await newcomer.payLater(keys.at(-1), WITH_DOCUMENT);
    for (const account of [...accounts, newcomer]) await expect.poll(account.balance).toMatchObject({ reserved: 0 });
    expect(bridge.lookups.map(({ key }) => key)).toEqual(keys);
  });

  test("lets every payer's payments go together once there are tokens for all", async () => {
    await paceAcrossPayers(12, 12);
    await setBucket("institution", 5000);
    await expect.poll(() => bridge.paid.size).toBe(12);
    const arrivals = bridge.lookups.map(({ receivedAt }) => receivedAt);
    // The queue is swept once a second: this is far less than one sweep for each payer.
    expect(arrivals.at(-1) - arrivals[0]).toBeLessThan(4 * SECOND);
  });
});
