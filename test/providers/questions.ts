import { randomUUID } from "node:crypto";
import { newEndToEndId } from "@/lib/pix/end-to-end-id";
import { parseKey } from "@/lib/pix/key";
import { asProvider } from "@/lib/providers";
import { createAdapters } from "@/lib/providers/adapters";
import { readProviderSettings } from "@/lib/providers/settings";

export const ISPB = "01234567";
export const ACCOUNT_ID = "acc_payer";
const common = () => ({
  accountId: ACCOUNT_ID,
  payerDocument: "11222333000181",
  endToEndId: newEndToEndId(ISPB, Date.now()),
});

/** For the tests that wait for a time-out. */
export const SHORT_TIMEOUT_MS = 300;

export const settingsOf = (env) => readProviderSettings({ BALDE_ISPB: ISPB, ...env });
export const adaptersOf = (env) => createAdapters(settingsOf(env), ISPB);
export const providerOf = (env, timeoutMs = 60_000) => asProvider(adaptersOf(env), timeoutMs);

export const question = (key = "ana@example.com", changes = {}) => ({
  key,
  keyType: parseKey(key).type,
  ...common(),
  ...changes,
});
export const order = (changes = {}) => ({
  key: "ana@example.com",
  amountCents: 1999,
  recipient: null,
  ...common(),
  ...changes,
});
export const newTransferId = () => `trf_${randomUUID()}`;
