import fc from "fast-check";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { GET, PUT } from "@/app/v1/admin/accounts/[accountId]/woovi-credentials/route";
import { prisma } from "@/lib/platform/database";
import { checkProvider } from "@/lib/providers/check-provider";
import { isOwnedBy } from "@/lib/providers/provider";
import { call, newAccount, newOperator } from "../support/admin";
import { ACCOUNT_ID, newTransferId, order, providerOf, question, SHORT_TIMEOUT_MS, settingsOf } from "./questions";
import { storeAppId } from "./woovi-credentials";
import { startWooviServer } from "./woovi-server";

const woovi = await startWooviServer();
const provider = providerOf(woovi.env);
let id: string;

afterAll(() => woovi.close());
beforeEach(async () => {
  woovi.reset();
  id = newTransferId();
  await storeAppId(ACCOUNT_ID, "app-first");
});

const ask = (changes = {}) => provider.transfer(id, order(changes));
const statusOfNext = async (times: number) => {
  const statuses = [];
  while (statuses.length < times) statuses.push((await ask()).status);
  return statuses;
};
const letGracePass = () =>
  prisma().wooviApproval.updateMany({ where: { transferId: id }, data: { lastSentAt: new Date(0) } });
const NO_BALANCE = [400, { error: "You do not have enough balance to make this payment" }];

describe("a key check", () => {
  test("gives a masked CPF, the bank's name and Woovi's end-to-end id, and may not be cached", async () => {
    const answer = await provider.lookUp(question());
    expect(answer).toMatchObject({
      owner: { type: "NATURAL_PERSON", name: "Conceição D'Ávila", document: "000******91" },
      endToEndId: expect.stringMatching(/^E54811417/),
      maxAgeSeconds: 0,
    });
    expect([isOwnedBy(answer, "00000000191"), isOwnedBy(answer, "52998224725")]).toEqual([true, false]);
    await expect
      .poll(async () => (await provider.lookUp(question())).bank)
      .toEqual({ ispb: "00000208", name: "BANCO DE TESTE S.A." });
  });

  test("reads a formatted CNPJ, a short ISPB, an unknown key type and extra fields", async () => {
    const owner = { name: "Banco", taxID: "00.000.000/0001-91", psp: "3030310", score: 3 };
    woovi.failNext("check", [200, { type: "HANDLE", owner, novelty: {} }]);
    expect(await provider.lookUp(question())).toMatchObject({
      owner: { type: "LEGAL_PERSON", document: "00000000000191" },
      bank: { ispb: "03030310", name: "ISPB 03030310" },
    });
  });

  test.each([[[403, { error: "No scope" }]], ["hang"]])(
    "is found even if the list of banks gives %j",
    async (fault) => {
      woovi.failNext("psp", fault);
      expect(await providerOf(woovi.env).lookUp(question())).toMatchObject({ bank: { name: "ISPB 00000208" } });
    },
  );

  test.each([
    [404, { error: "Pix key does not exist" }, "NOT_FOUND"],
    [400, { error: "Pix key related to an account suspected of fraud" }, "REJECTED"],
    [400, { error: "Invalid Pix key" }, "REJECTED"],
    [400, { error: "Chave pix inválida" }, "REJECTED"],
    [429, { error: "You tried to consult many Pix keys that do not exist." }, "BLOCKED"],
    [400, { error: "Error verifying pix key" }, "ERROR"],
    [400, { error: "You need to link a Bank Account to this API" }, "ERROR"],
    [401, { error: "Your IP is not in the allowed list" }, "ERROR"],
    [403, { error: "Your account does not have the permission to use this endpoint" }, "ERROR"],
    [404, "<html>Not Found</html>", "ERROR"],
    [200, { pixKey: "ana@example.com" }, "ERROR"],
    [500, { error: "Internal server error" }, "ERROR"],
  ])("%i %j is %s", async (status, body, outcome) => {
    woovi.failNext("check", [status, body]);
    expect(await provider.lookUp(question())).toEqual({ outcome });
  });

  test("uses the AppID of the account that asks, and none for an account without one", async () => {
    await storeAppId("acc_other", "app-other");
    await provider.lookUp(question(undefined, { accountId: "acc_other" }));
    expect(await provider.lookUp(question(undefined, { accountId: "acc_none" }))).toEqual({ outcome: "ERROR" });
    expect(woovi.callsOf("check").map(({ appId }) => appId)).toEqual(["app-other"]);
  });

  test("sends no AppID to a server that it cannot trust", async () => {
    expect(await providerOf({ ...woovi.env, BALDE_WOOVI_CA_FILE: "" }).lookUp(question())).toEqual({
      outcome: "ERROR",
    });
    expect(woovi.calls).toEqual([]);
  });
});

describe("a payment", () => {
  test("is created in centavos, with the id of its check, then approved and followed to its end", async () => {
    const key = "123e4567-e89b-12d3-a456-426655440000";
    const { recipient, endToEndId } = await provider.lookUp(question(key));
    const sent = { key, recipient, endToEndId, description: "Aluguel" };
    expect([await ask(sent), await ask(sent)]).toEqual([
      { status: "PENDING", endToEndId },
      { status: "COMPLETED", endToEndId },
    ]);
    expect(woovi.callsOf("create").map(({ body }) => body)).toEqual([
      {
        type: "PIX_KEY",
        correlationID: id,
        value: 1999,
        destinationAlias: key,
        destinationAliasType: "RANDOM",
        comment: "Aluguel",
        pixKeyEndToEndId: endToEndId,
      },
    ]);
  });

  test("never sends an end-to-end id that is not its check's, and takes Woovi's", async () => {
    const { recipient } = await provider.lookUp(question());
    expect((await ask({ recipient })).endToEndId).toMatch(/^E54811417/);
    expect(woovi.callsOf("create")[0].body).not.toHaveProperty("pixKeyEndToEndId");
  });

  test.each([
    [
      { status: "FAILED", providerRejectedReason: "AC07 - Conta encerrada" },
      { status: "FAILED", technical: false },
    ],
    [
      { status: "FAILED", providerRejectedReason: "AB03 - Timeout" },
      { status: "FAILED", reason: "AB03 - Timeout", technical: true },
    ],
    [{ status: "DENIED" }, { status: "FAILED" }],
    [{ status: "REJECTED" }, { status: "FAILED" }],
    [{ status: "APPROVED" }, { status: "PENDING" }],
    [{ status: "UNDER_REVIEW" }, { status: "PENDING" }],
  ])("that Woovi shows as %j is %j", async (shown, answer) => {
    woovi.settleAs(shown);
    await ask();
    expect(await ask()).toMatchObject(answer);
    expect(woovi.callsOf("approve")).toHaveLength(1);
  });

  test("whose creation went unanswered is found by asking, not created again", async () => {
    woovi.failNext("create", "lost");
    expect(await statusOfNext(3)).toEqual(["UNKNOWN", "PENDING", "COMPLETED"]);
    expect([woovi.callsOf("create").length, woovi.paid]).toEqual([1, [id]]);
  });

  test("is not failed by the rejection of its repeated correlationID", async () => {
    woovi.failNext("create", "lost");
    woovi.failNext("get", undefined, [400, { error: "Try later" }]);
    expect(await statusOfNext(4)).toEqual(["UNKNOWN", "UNKNOWN", "PENDING", "COMPLETED"]);
    expect(woovi.paid).toEqual([id]);
  });

  test("whose approval never arrived is approved again, but only after a grace period", async () => {
    woovi.failNext("approve", "drop");
    expect(await statusOfNext(2)).toEqual(["UNKNOWN", "PENDING"]);
    expect(woovi.callsOf("approve")).toHaveLength(1);
    await letGracePass();
    expect(await statusOfNext(2)).toEqual(["PENDING", "COMPLETED"]);
  });

  test("whose approval is refused fails for good, with Woovi's reason", async () => {
    woovi.failNext("approve", NO_BALANCE);
    const failed = { status: "FAILED", reason: NO_BALANCE[1].error, technical: true };
    expect([await ask(), await ask()]).toEqual([failed, failed]);
    expect(woovi.paid).toEqual([]);
  });

  test("is not failed by a refusal while an earlier approval is unanswered", async () => {
    woovi.failNext("approve", "drop", NO_BALANCE);
    await ask();
    await letGracePass();
    expect(await ask()).toEqual({ status: "UNKNOWN" });
  });

  test("that Woovi will not create fails, and is never created afterwards", async () => {
    woovi.failNext("create", [400, { error: "Invalid Pix key" }]);
    expect(await statusOfNext(2)).toEqual(["FAILED", "FAILED"]);
    expect(woovi.callsOf("create")).toHaveLength(1);
  });

  test.each([401, 403, 429])("that is turned away with %i goes on as soon as it may", async (status) => {
    woovi.failNext("approve", [status, { error: "Not now" }]);
    expect(await statusOfNext(3)).toEqual(["UNKNOWN", "PENDING", "COMPLETED"]);
  });

  test("is neither paid again nor failed when the AppID is changed or removed on the way", async () => {
    await ask();
    await storeAppId(ACCOUNT_ID, "app-second");
    expect(await ask()).toEqual({ status: "UNKNOWN" });
    await prisma().wooviCredential.delete({ where: { accountId: ACCOUNT_ID } });
    expect(await ask()).toEqual({ status: "UNKNOWN" });
    await storeAppId(ACCOUNT_ID, "app-first");
    expect([(await ask()).status, woovi.paid]).toEqual(["COMPLETED", [id]]);
  });

  test("that was created but not yet approved is neither failed nor made again without its AppID", async () => {
    woovi.failNext("approve", [403, { error: "No scope" }]);
    await ask();
    await prisma().wooviCredential.delete({ where: { accountId: ACCOUNT_ID } });
    expect(await ask()).toEqual({ status: "UNKNOWN" });
    await storeAppId(ACCOUNT_ID, "app-second");
    expect([await ask(), woovi.callsOf("create").length]).toEqual([{ status: "UNKNOWN" }, 1]);
    await storeAppId(ACCOUNT_ID, "app-first");
    expect(await statusOfNext(2)).toEqual(["PENDING", "COMPLETED"]);
  });

  test("that its AppID may not create goes on with a better one", async () => {
    woovi.failNext("create", [403, { error: "No scope" }]);
    await ask();
    await storeAppId(ACCOUNT_ID, "app-second");
    expect(await statusOfNext(2)).toEqual(["PENDING", "COMPLETED"]);
  });

  test("that someone approved in Woovi's panel is never given up", async () => {
    woovi.failNext("get", [200, { payment: { status: "APPROVED", value: "1999" }, transaction: null }]);
    expect(await ask()).toEqual({ status: "PENDING" });
    await prisma().wooviCredential.delete({ where: { accountId: ACCOUNT_ID } });
    expect(await ask()).toEqual({ status: "UNKNOWN" });
  });

  test("of an account with no AppID fails without a call", async () => {
    expect(await ask({ accountId: "acc_none" })).toMatchObject({ status: "FAILED", technical: true });
    expect(woovi.calls).toEqual([]);
  });

  test("is never confused with one of another amount under the same id", async () => {
    woovi.failNext("get", [200, { payment: { status: "CREATED", value: 5 } }]);
    expect([await ask(), woovi.paid]).toEqual([{ status: "UNKNOWN" }, []]);
  });

  test("goes no further once its time is up", async () => {
    woovi.failNext("get", "hang");
    expect(await providerOf(woovi.env, SHORT_TIMEOUT_MS).transfer(id, order())).toEqual({ status: "UNKNOWN" });
    expect(woovi.callsOf("create")).toEqual([]);
  });

  test("under any faults moves money at most once, and never after it was failed", async () => {
    const fault = fc.constantFrom(
      undefined,
      "lost",
      "drop",
      [400, { error: "No" }],
      [429, {}],
      [500, {}],
      [200, "<html>"],
    );
    const faults = fc.array(fault, { maxLength: 3 });
    const property = fc.asyncProperty(fc.record({ get: faults, create: faults, approve: faults }), async (script) => {
      woovi.reset();
      id = newTransferId();
      for (const [step, next] of Object.entries(script)) woovi.failNext(step, ...next);
      const ends = new Set();
      for (let round = 0; round < 12 && ends.size === 0; round++) {
        for (const { status } of await Promise.all([ask(), ask()]))
          if (/COMPLETED|FAILED/.test(status)) ends.add(status);
        await letGracePass();
      }
      woovi.failNext("get");
      ends.add((await ask()).status);
      expect([[...ends], woovi.paid]).toEqual(ends.has("FAILED") ? [["FAILED"], []] : [["COMPLETED"], [id]]);
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
  });
});

describe("an account's AppID", () => {
  const put = (accountId, appId, token?) =>
    call(PUT, { method: "PUT", token, params: { accountId }, body: { appId, reason: "Onboarding" } });

  test("is used at once, is audited, and is nowhere in clear", async () => {
    const { accountId } = await newAccount();
    const { body } = await put(accountId, " app-very-secret\n");
    expect((await call(GET, { params: { accountId } })).body).toEqual(body);
    await provider.lookUp(question(undefined, { accountId }));
    expect(woovi.callsOf("check")).toMatchObject([{ appId: "app-very-secret" }]);

    const audit = await prisma().auditEntry.findMany({
      where: { action: "account.set_credentials", targetId: accountId },
    });
    expect(audit).toMatchObject([{ reason: "Onboarding", after: JSON.stringify(body) }]);
    expect(JSON.stringify([body, audit, await prisma().wooviCredential.findMany()])).not.toContain("very-secret");

    expect((await put(accountId, null)).body).toEqual({ fingerprint: null, updatedAt: null });
    expect(await provider.lookUp(question(undefined, { accountId }))).toEqual({ outcome: "ERROR" });
  });

  test("is set only by an admin, for an account that exists, and as a header can carry it", async () => {
    const { accountId, key } = await newAccount();
    const { token } = await newOperator("operator");
    const answers = [
      put(accountId, "app-1", token),
      put(accountId, "app-1", key),
      put("acc_none", "app-1"),
      put(accountId, "Bearer app-1"),
    ];
    expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([403, 401, 404, 400]);
  });

  test("is what the provider check uses, and names when Woovi refuses it", async () => {
    const { accountId } = await newAccount();
    const check = () => checkProvider({ accountId, key: "ana@example.com" }, settingsOf(woovi.env));
    await put(accountId, "app-checked");
    expect((await check()).map(({ result }) => result)).toEqual(["ok", "ok", "ok"]);
    await put(accountId, "revoked");
    expect((await check())[0]).toMatchObject({ result: "failed", detail: expect.stringContaining(accountId) });
  });
});
