import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { INSTITUTION, readBucket } from "@/lib/meter/buckets";
import { newAccount } from "../support/admin";
import { spawnBalde, startInstance } from "../support/instance";
import { TEST_SETTINGS } from "../support/settings";
import { startDictServer } from "./dict-server";
import { ISPB } from "./questions";
import { storeAppId } from "./woovi-credentials";
import { startWooviServer } from "./woovi-server";

const [dict, woovi] = await Promise.all([startDictServer(), startWooviServer()]);
afterAll(() => Promise.all([dict.close(), woovi.close()]));

const DICT_AND_WOOVI = { ...woovi.env, ...dict.env, BALDE_SETTLEMENT: "woovi", BALDE_ISPB: ISPB };

async function newPayer() {
  const account = await newAccount({ balance: 100 });
  await storeAppId(account.accountId, `app-${account.accountId}`);
  return account;
}

describe.each([
  ["the DICT and Woovi", DICT_AND_WOOVI, "***.000.001-**"],
  ["Woovi alone", woovi.env, "***.***.***-**"],
])("with %s", (_name, env, ownerDocument) => {
  let balde: Awaited<ReturnType<typeof startInstance>>;
  beforeAll(async () => {
    balde = await startInstance(env);
    return balde.stop;
  });

  test("a running instance looks up, checks the document and pays once despite a lost answer", async () => {
    woovi.reset();
    const { accountId, key } = await newPayer();
    async function ask(path, body?) {
      const headers = { authorization: `Bearer ${key}`, "idempotency-key": `${body?.document}` };
      const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
      return (await fetch(`${balde.url}/v1/accounts/${accountId}${path}`, init)).json();
    }

    expect(await ask("/pix/key/Ana@Example.com")).toMatchObject({ ownerName: "Conceição D'Ávila", ownerDocument });
    expect(await ask(`/pix/key/missing-${accountId}@example.com`)).toMatchObject({ errorCode: "pix_key_not_found" });
    woovi.failNext("approve", "lost");
    const payment = { key: "ana@example.com", amount: 19.99, document: "000.000.001-91" };
    const { transactionId } = await ask("/pix/out/async", payment);
    await expect
      .poll(() => ask(`/pix/out/${transactionId}`))
      .toMatchObject({ status: "COMPLETED", endToEndId: expect.stringMatching(/^E54811417/) });
    expect(await ask("/pix/out", { ...payment, document: "529.982.247-25" })).toMatchObject({
      errorCode: "recipient_document_mismatch",
    });
    expect([woovi.paid.length, await ask("/balance")]).toEqual([1, { available: 80.01, reserved: 0 }]);
    if (env === DICT_AND_WOOVI) await expect.poll(() => readBucket(INSTITUTION)).toMatchObject({ capacity: 500 });
    expect(balde.output()).not.toMatch(/ana@example|app-acc/i);
  });
});

test("balde check-provider succeeds against good providers, and fails against a bad signature", async () => {
  const { accountId } = await newPayer();
  const settings = { ...TEST_SETTINGS, DATABASE_URL: process.env.DATABASE_URL, ...DICT_AND_WOOVI };
  const check = (changes) =>
    spawnBalde(["check-provider", "--account", accountId, "--key", "ana@example.com"], { ...settings, ...changes })
      .ended;
  expect(await check({})).toMatchObject({ code: 0, output: expect.stringContaining("412 of 500 tokens") });
  expect(await check({ BALDE_DICT_SIGNING_CERTS_FILE: dict.certificates.stranger.certFile })).toMatchObject({
    code: 1,
    output: expect.stringContaining("signature"),
  });
});
