import { expect, test } from "vitest";
import { startGateway } from "@/test/support/gateway";
import { goodKey, tally, times } from "@/test/support/integrator";
import { ended } from "./follow";

const TIMEOUT_MS = 2000;
const { bridge, open } = await startGateway({
  background: true,
  settings: { BALDE_PROVIDER_TIMEOUT_MS: String(TIMEOUT_MS) },
});

test("a synchronous payment still pending after the time-out is answered as pending, and followed to its end", async () => {
  const account = await open({ balance: 100, bound: true, acceptance: "SYNC" });
  bridge.onTransfer("hang");
  const startedAt = performance.now();
  const answers = await Promise.all([account.pay(goodKey()), account.cashOut({ key: goodKey() })]);
  expect(performance.now() - startedAt).toBeGreaterThanOrEqual(TIMEOUT_MS);
  expect(answers.map(({ status, body }) => `${status} ${body.status}`)).toEqual(["202 PENDING", "201 PENDING"]);
  expect(await account.balance()).toEqual({ available: 80, reserved: 20 });
  bridge.onTransfer("COMPLETED");
  for (const answer of answers) expect((await ended(account, answer)).status).toBe("COMPLETED");
  expect(new Set(bridge.transfers.map(({ id }) => id)).size).toBe(2);
});

test("a trip with no answer in time is one ERROR, shared by the lookups and payments that waited for it", async () => {
  const account = await open({ balance: 100 });
  const key = goodKey();
  bridge.onLookup(["hang", "FOUND"]);
  const answers = Promise.all([...times(2, () => account.pay(key)), ...times(2, () => account.lookUp(key))]);
  await expect.poll(() => bridge.lookups.length).toBe(1);
  const later = await account.payLater(key);
  expect(tally((await answers).map(({ status, body }) => `${status} ${body.errorCode}`))).toEqual({
    "502 provider_unavailable": 4,
  });
  expect((await ended(account, later)).status).toBe("COMPLETED");
  expect((await account.lookups()).map(({ outcome }) => outcome)).toEqual(["FOUND", "ERROR"]);
  expect([await account.balance(), await account.tokens()]).toEqual([{ available: 90, reserved: 0 }, 100]);
});
