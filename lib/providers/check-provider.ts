import { randomUUID } from "node:crypto";
import { openDocument } from "@/lib/meter/payer-document";
import { newEndToEndId } from "@/lib/pix/end-to-end-id";
import { type PixKey, parseKey } from "@/lib/pix/key";
import { config } from "@/lib/platform/config";
import { prisma } from "@/lib/platform/database";
import { type Adapters, createAdapters, describeFailure, withinTimeout } from "./adapters";
import { providerSettings } from "./index";
import { type LookupAnswer, ProviderError } from "./provider";
import { MISSING_KEY_PREFIXES } from "./sandbox/catalogue";
import type { ProviderSettings } from "./settings";

export type Check = { name: string; result: "ok" | "warning" | "skipped" | "failed"; detail: string };
type Verdict = Omit<Check, "name">;
type Payer = { accountId: string; payerDocument: string };

/** Good enough for the sandbox and for a bridge. The DICT and Woovi charge a real payer. */
const INVENTED_PAYER: Payer = { accountId: "acc_check_provider", payerDocument: "11222333000181" };

async function payerOf(accountId: string | undefined, { directory }: ProviderSettings): Promise<Payer | null> {
  if (!accountId) return directory.name === "sandbox" || directory.name === "bridge" ? INVENTED_PAYER : null;
  const account = await prisma().account.findUnique({ where: { id: accountId } });
  if (!account) throw new Error("--account: there is no such account");
  return { accountId, payerDocument: openDocument(account.sealedDocument) };
}

async function run(name: string, check: (signal: AbortSignal) => Promise<Verdict>): Promise<Check> {
  const startedAt = performance.now();
  try {
    const { result, detail } = await withinTimeout(config().BALDE_PROVIDER_TIMEOUT_MS, check);
    return { name, result, detail: `${detail} (${Math.round(performance.now() - startedAt)} ms)` };
  } catch (error) {
    return { name, result: "failed", detail: describeFailure(error) };
  }
}

function judgeMissing({ outcome }: LookupAnswer): Verdict {
  if (outcome === "NOT_FOUND") return { result: "ok", detail: "NOT_FOUND" };
  return { result: "warning", detail: `a random key gave ${outcome}, which is well formed but should be NOT_FOUND` };
}

function judgeKnown(answer: LookupAnswer): Verdict {
  if (answer.outcome !== "FOUND") throw new ProviderError(`the key gave ${answer.outcome}`);
  return { result: "ok", detail: `FOUND, a ${answer.owner.type} at ${answer.bank.name}` };
}

/**
 * The read-only part of the provider contract: it moves no money. Its lookups go straight to the directory, so they
 * cost tokens there and are in no account's log.
 */
export async function checkProvider(
  options: { accountId?: string; key?: string } = {},
  settings: ProviderSettings = providerSettings(),
): Promise<Check[]> {
  const knownKey = options.key === undefined ? undefined : parseKey(options.key);
  if (knownKey?.type === null) throw new Error(`--key: ${knownKey.problem}`);
  const payer = await payerOf(options.accountId, settings);
  const { BALDE_ISPB } = config();
  const adapters = createAdapters(settings, BALDE_ISPB);

  async function checkConnection(role: keyof Adapters): Promise<Check[]> {
    const { probe } = adapters[role];
    if (!probe || (role === "settlement" && settings.settlement.name === settings.directory.name)) return [];
    return [
      await run(`${settings[role].name}: connection`, async (signal) => ({
        result: "ok",
        detail: await probe(signal),
      })),
    ];
  }

  async function checkKey(
    what: string,
    key: PixKey | undefined,
    judge: (answer: LookupAnswer) => Verdict,
  ): Promise<Check> {
    const name = `${settings.directory.name}: ${what}`;
    if (!payer) return { name, result: "skipped", detail: "give --account, whose tokens it will spend" };
    if (!key) return { name, result: "skipped", detail: "give --key, with a key that exists" };
    const question = { key: key.key, keyType: key.type, ...payer, endToEndId: newEndToEndId(BALDE_ISPB, Date.now()) };
    return run(name, async (signal) => judge(await adapters.directory.lookUp(question, signal)));
  }

  const randomKey = MISSING_KEY_PREFIXES.EVP + randomUUID().slice(MISSING_KEY_PREFIXES.EVP.length);
  return [
    ...(await checkConnection("directory")),
    ...(await checkConnection("settlement")),
    await checkKey("a key that exists", knownKey, judgeKnown),
    await checkKey("a key that doesn't", { type: "EVP", key: randomKey }, judgeMissing),
  ];
}
