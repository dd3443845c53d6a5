import { z } from "zod";
import { unseal } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import type { HttpClient, HttpReply } from "../http-client";
import { providerText, readJson } from "../read-reply";

export const APP_ID_PURPOSE = "woovi-app-id";
export const NO_CREDENTIALS = "the account has no Woovi AppID";

/** Calls `/api/v1` in one account's name: a POST with a body, a GET without. */
export type WooviApi = ((path: string, body?: object) => Promise<HttpReply>) & { fingerprint: string };

export async function apiOf(send: HttpClient, accountId: string, signal: AbortSignal): Promise<WooviApi | null> {
  const credential = await prisma().wooviCredential.findUnique({ where: { accountId } });
  if (!credential) return null;
  // The AppID goes bare, with no "Bearer".
  const authorization = unseal<string>(APP_ID_PURPOSE, credential.sealedAppId);
  const headers = { authorization, "content-type": "application/json" };
  const call = (path: string, body?: object): Promise<HttpReply> =>
    send({ method: body ? "POST" : "GET", path: `/api/v1${path}`, headers, body: JSON.stringify(body), signal });
  return Object.assign(call, { fingerprint: credential.fingerprint });
}

const errorReply = z.object({ error: providerText });

/** Throws unless this is one of Woovi's own errors, so that a proxy's page is never taken for an answer. */
export function errorOf(reply: HttpReply): string {
  return readJson(errorReply, reply).error;
}
