import type { X509Certificate } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { type HttpReply, httpClient, MAX_REPLY_BYTES } from "../http-client";
import { type Directory, type FoundAnswer, type LookupAnswer, ProviderError } from "../provider";
import { bankOf, expectOk, ownerDocument, ownerTypeOf, providerText, readShape } from "../read-reply";
import { readSignedXml } from "./signed-xml";

export interface DictSettings {
  /** Ends in `/api/v2`. */
  url: string;
  ispb: string;
  /** PEM texts: the institution's certificate and key, and the authorities that vouch for the server. */
  tls: { cert: string; key: string; passphrase?: string; ca?: string };
  signingCertificates: X509Certificate[];
  /** The DICT gives only a bank's ISPB. */
  bankNames: Record<string, string>;
}

export interface BucketReading {
  tokens: number;
  capacity: number;
  refillPerMinute: number;
}

export interface Dict extends Directory {
  readInstitutionBucket(signal: AbortSignal): Promise<BucketReading>;
}

const INSTITUTION_POLICY = "ENTRIES_READ_PARTICIPANT_ANTISCAN";

// No enum is checked against a list, as the DICT may add values at any time.
const entryReply = z.object({
  GetEntryResponse: z.object({
    Entry: z.object({
      Key: z.string(),
      Account: z.object({
        Participant: z.string().regex(/^[\dA-Z]{8}$/),
        Branch: z.string().optional(),
        AccountNumber: z.string().min(1),
        AccountType: z.string().min(1),
      }),
      Owner: z.object({ TaxIdNumber: ownerDocument, Name: providerText, TradeName: providerText.optional() }),
    }),
  }),
});

const problemReply = z.object({
  problem: z.object({
    type: z.string().transform((uri) => /\/error\/(\w{1,80})$/.exec(uri)?.[1] ?? "of an unknown type"),
    violations: z
      .object({ violation: z.object({ property: z.string() }) })
      .optional()
      .catch(undefined),
  }),
});

const integer = z
  .string()
  .regex(/^-?\d{1,20}$/)
  .transform(Number);
const positiveInteger = integer.pipe(z.number().min(1).max(1e9));

const policyReply = z.object({
  GetPolicyResponse: z.object({
    Policy: z.object({
      Name: z.literal(INSTITUTION_POLICY),
      AvailableTokens: integer,
      Capacity: positiveInteger,
      RefillTokens: positiveInteger,
      RefillPeriodSec: positiveInteger,
    }),
  }),
});

function maxAgeSeconds({ headers }: HttpReply): number {
  const directives = String(headers["cache-control"]);
  return /\bno-(store|cache)\b/i.test(directives) ? 0 : Number(/\bmax-age="?(\d{1,9})\b/i.exec(directives)?.[1] ?? 0);
}

function foundAnswer(
  { Account, Owner }: z.output<typeof entryReply>["GetEntryResponse"]["Entry"],
  bankNames: DictSettings["bankNames"],
): FoundAnswer {
  const owner = { type: ownerTypeOf(Owner.TaxIdNumber), name: Owner.Name, document: Owner.TaxIdNumber };
  return {
    outcome: "FOUND",
    owner: { ...owner, tradeName: Owner.TradeName || undefined },
    bank: bankOf(Account.Participant, bankNames[Account.Participant]),
    recipient: {
      ispb: Account.Participant,
      branch: Account.Branch || null,
      accountNumber: Account.AccountNumber,
      accountType: Account.AccountType,
      owner,
    },
  };
}

/** Only a problem about the key itself may count against the account. */
function problemAnswer(status: number, { type, violations }: z.output<typeof problemReply>["problem"]): LookupAnswer {
  if (status === 404 && type === "NotFound") return { outcome: "NOT_FOUND" };
  const isAboutKey =
    type.startsWith("Entry") ||
    type === "TaxIdNumberBlocked" ||
    /(^|\.)key$/i.test(violations?.violation.property ?? "");
  if (status === 400 && isAboutKey) return { outcome: "REJECTED" };
  throw new ProviderError(`the DICT answered ${status} with the problem ${type}`);
}

/** The central bank's key directory. */
export function dict({ url, ispb, tls, signingCertificates, bankNames }: DictSettings): Dict {
  const send = httpClient(url, tls);
  const commonHeaders = {
    accept: "application/xml, application/problem+xml",
    "accept-encoding": "gzip",
    "PI-RequestingParticipant": ispb,
  };

  function readSigned<Schema extends z.ZodType>(schema: Schema, { headers, body }: HttpReply): z.output<Schema> {
    const bytes =
      headers["content-encoding"] === "gzip" ? gunzipSync(body, { maxOutputLength: MAX_REPLY_BYTES }) : body;
    return readShape(schema, readSignedXml(new TextDecoder().decode(bytes), signingCertificates));
  }

  async function readInstitutionBucket(signal: AbortSignal): Promise<BucketReading> {
    const reply = await send({
      method: "GET",
      path: `/policies/${INSTITUTION_POLICY}`,
      headers: commonHeaders,
      signal,
    });
    const { Policy } = readSigned(policyReply, expectOk(reply)).GetPolicyResponse;
    return {
      tokens: Math.min(Policy.AvailableTokens, Policy.Capacity),
      capacity: Policy.Capacity,
      refillPerMinute: Math.max(1, Math.floor((Policy.RefillTokens * 60) / Policy.RefillPeriodSec)),
    };
  }

  return {
    readInstitutionBucket,

    async lookUp({ key, payerDocument, endToEndId }, signal): Promise<LookupAnswer> {
      const headers = { ...commonHeaders, "PI-PayerId": payerDocument, "PI-EndToEndId": endToEndId };
      const reply = await send({ method: "GET", path: `/entries/${encodeURIComponent(key)}`, headers, signal });

      // Slowing down is safe whoever asks for it, so the status is enough and the body is not read.
      if (reply.status === 429) {
        return { outcome: "RATE_LIMITED", retryAfterSeconds: Number(reply.headers["retry-after"]) || undefined };
      }
      if (reply.status === 400 || reply.status === 404) {
        return problemAnswer(reply.status, readSigned(problemReply, reply).problem);
      }
      const { Entry } = readSigned(entryReply, expectOk(reply)).GetEntryResponse;
      if (Entry.Key.toLowerCase() !== key.toLowerCase()) throw new ProviderError("the reply is about another key");
      return { ...foundAnswer(Entry, bankNames), maxAgeSeconds: maxAgeSeconds(reply) };
    },

    async probe(signal): Promise<string> {
      const { tokens, capacity, refillPerMinute } = await readInstitutionBucket(signal);
      return `mutual TLS and the signature hold; ${tokens} of ${capacity} tokens, ${refillPerMinute} more a minute`;
    },
  };
}
