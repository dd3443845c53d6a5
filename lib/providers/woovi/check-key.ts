import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { LookupAnswer, LookupQuestion } from "../provider";
import {
  bankOf,
  expectOk,
  optionalEndToEndId,
  ownerDocument,
  ownerTypeOf,
  providerText,
  readJson,
} from "../read-reply";
import { errorOf, type WooviApi } from "./api";

// Woovi's own examples drop an ISPB's leading zeros.
const ispb = z
  .string()
  .regex(/^[\dA-Z]{1,8}$/)
  .transform((code) => code.padStart(8, "0"));

const checkReply = z.object({
  pixKeyEndToEndId: optionalEndToEndId,
  owner: z.object({ name: providerText, taxID: ownerDocument, psp: ispb }),
});

const banksReply = z.object({ psps: z.array(z.object({ ispb, name: providerText }).nullable().catch(null)) });

/** Status 400 also means a directory that is down or an unlinked account, and only the text tells them apart. */
const ABOUT_THE_KEY = /fraud|inv[aá]lid.*(key|chave)|(key|chave).*(inv[aá]lid|not valid)/i;

const BANKS_TTL_MS = 24 * 3600_000;
const BANKS_RETRY_MS = 5 * 60_000;
const BANKS_WAIT_MS = 500;

export type BankNames = LRUCache<"all", Map<string, string>, WooviApi>;

/** A name is a courtesy: without the list, or while it is slow, the key is still found. */
export function bankNames(): BankNames {
  return new LRUCache({
    max: 1,
    ttl: BANKS_TTL_MS,
    allowStale: true,
    allowStaleOnFetchAbort: true,
    ignoreFetchAbort: true,
    async fetchMethod(_all, known, { context: api, options }) {
      try {
        const { psps } = readJson(banksReply, expectOk(await api("/psp")));
        return new Map(psps.flatMap((bank) => (bank ? [[bank.ispb, bank.name] as const] : [])));
      } catch {
        options.ttl = BANKS_RETRY_MS;
        return known ?? new Map();
      }
    },
  });
}

export async function checkKey(
  api: WooviApi,
  banks: BankNames,
  { key, keyType }: LookupQuestion,
): Promise<LookupAnswer> {
  const reply = await api("/pix-keys/check", { pixKey: key });
  // Woovi's 429 is its bucket emptied by missing keys: it stops the account, payments included, until it refills.
  if (reply.status === 429) return { outcome: "BLOCKED" };
  if (reply.status === 404 && errorOf(reply)) return { outcome: "NOT_FOUND" };
  if (reply.status === 400 && ABOUT_THE_KEY.test(errorOf(reply))) return { outcome: "REJECTED" };

  const { pixKeyEndToEndId, owner } = readJson(checkReply, expectOk(reply));
  // Woovi hides six digits of a CPF, but a CPF key is its owner's document.
  const document = keyType === "CPF" ? key : owner.taxID;
  const names = await banks.fetch("all", { context: api, signal: AbortSignal.timeout(BANKS_WAIT_MS) });
  return {
    outcome: "FOUND",
    owner: { type: ownerTypeOf(document), name: owner.name, document },
    bank: bankOf(owner.psp, names?.get(owner.psp)),
    recipient: { pixKeyEndToEndId: pixKeyEndToEndId ?? null },
    endToEndId: pixKeyEndToEndId,
    // Woovi does not pass on how long the DICT lets an entry be kept.
    maxAgeSeconds: 0,
  };
}
