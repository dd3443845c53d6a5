import { z } from "zod";
import { httpClient } from "./http-client";
import type { Directory, Json, LookupAnswer, Settlement, TransferAnswer } from "./provider";
import { expectOk, optionalEndToEndId, ownerDocument, providerText, readJson } from "./read-reply";

/** Many serializers write an absent field as null. */
function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const lookupAnswer = z.discriminatedUnion("outcome", [
  z.object({
    outcome: z.literal("FOUND"),
    owner: z.object({
      type: z.enum(["NATURAL_PERSON", "LEGAL_PERSON"]),
      name: providerText,
      tradeName: optional(providerText),
      document: ownerDocument,
    }),
    bank: z.object({ ispb: providerText, name: providerText }),
    recipient: z.custom<Json>().default(null),
    maxAgeSeconds: optional(z.number().nonnegative()),
    endToEndId: optionalEndToEndId,
  }),
  z.object({ outcome: z.enum(["NOT_FOUND", "REJECTED", "BLOCKED"]) }),
  z.object({ outcome: z.literal("RATE_LIMITED"), retryAfterSeconds: z.number().optional().catch(undefined) }),
]);

const transferAnswer = z.discriminatedUnion("status", [
  z.object({ status: z.enum(["COMPLETED", "PENDING"]), endToEndId: optionalEndToEndId }),
  z.object({
    status: z.literal("FAILED"),
    reason: optional(providerText),
    technical: optional(z.boolean()),
    endToEndId: optionalEndToEndId,
  }),
]);

/** Any provider, behind a small service that speaks the two questions as JSON. */
export function bridge({ url, token }: { url: string; token?: string }): Directory & Settlement {
  const send = httpClient(url);
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };

  return {
    async lookUp(question, signal): Promise<LookupAnswer> {
      const reply = await send({ method: "POST", path: "/lookups", headers, body: JSON.stringify(question), signal });
      return readJson(lookupAnswer, expectOk(reply));
    },

    async transfer(id, order, signal): Promise<TransferAnswer> {
      const path = `/transfers/${encodeURIComponent(id)}`;
      const reply = await send({ method: "PUT", path, headers, body: JSON.stringify(order), signal });
      return readJson(transferAnswer, expectOk(reply));
    },
  };
}
