import { z } from "zod";
import { prisma } from "@/lib/platform/database";
import { httpClient } from "../http-client";
import { type Directory, type LookupAnswer, ProviderError, type Settlement, type TransferAnswer } from "../provider";
import { readJson } from "../read-reply";
import { apiOf, NO_CREDENTIALS, type WooviApi } from "./api";
import { bankNames, checkKey } from "./check-key";
import { sendPayment } from "./send-payment";

const PROBED_ACCOUNTS = 10;

const tokensReply = z.object({ tokens: z.number() });

/** Woovi as directory and settlement, in each account's own name. */
export function woovi({ url, ca }: { url: string; ca?: string }): Directory & Settlement {
  const send = httpClient(url, { ca });
  const banks = bankNames();

  async function requireApi(accountId: string, signal: AbortSignal): Promise<WooviApi> {
    const api = await apiOf(send, accountId, signal);
    if (!api) throw new ProviderError(NO_CREDENTIALS);
    return api;
  }

  async function probeAccount(accountId: string, signal: AbortSignal): Promise<string> {
    const reply = await (await requireApi(accountId, signal))("/pix-keys/tokens");
    if (reply.status !== 200) throw new ProviderError(`Woovi answered ${reply.status} to the AppID of ${accountId}`);
    return `${accountId} has ${readJson(tokensReply, reply).tokens} tokens`;
  }

  return {
    async lookUp(question, signal): Promise<LookupAnswer> {
      return checkKey(await requireApi(question.accountId, signal), banks, question);
    },

    async transfer(id, order, signal): Promise<TransferAnswer> {
      return sendPayment(await apiOf(send, order.accountId, signal), id, order);
    },

    async probe(signal): Promise<string> {
      const newest = await prisma().wooviCredential.findMany({ orderBy: { updatedAt: "desc" }, take: PROBED_ACCOUNTS });
      if (newest.length === 0) throw new ProviderError("no account has a Woovi AppID yet");
      return (await Promise.all(newest.map(({ accountId }) => probeAccount(accountId, signal)))).join("; ");
    },
  };
}
