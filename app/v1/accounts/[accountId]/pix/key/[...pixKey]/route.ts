import { z } from "zod";
import { readPathTail } from "@/lib/http/input";
import { failureReply, Reply } from "@/lib/http/reply";
import { route } from "@/lib/http/route";
import { rateLimitHeaders } from "@/lib/lookups/allowance";
import { keyOwnerSchema, lookUpKey } from "@/lib/lookups/look-up-key";
import { keyTypeSchema } from "@/lib/pix/schemas";

export const GET = route(
  {
    operationId: "lookUpKey",
    path: "/v1/accounts/{accountId}/pix/key/{pixKey}",
    access: "integrator",
    tag: "Lookups",
    summary: "Look up a Pix key",
    description:
      "Tells who owns a key, given in any usual spelling and percent-encoded once. A trip to the directory counts " +
      "against the account's policy and costs payer tokens; a cached answer costs nothing.",
    query: z.object({
      keyType: keyTypeSchema.optional(),
      noCache: z.stringbool().optional().meta({ description: "true asks the directory even if the key is cached." }),
    }),
    response: keyOwnerSchema,
    errors: [
      "invalid_pix_key",
      "pix_key_not_found",
      "pix_key_rejected",
      "dict_lookup_limit_exceeded",
      "dict_token_bucket_empty",
      "partner_rate_limited",
      "provider_unavailable",
    ],
  },
  async ({ actor, params, query, request }) => {
    const result = await lookUpKey(actor, params.accountId, { key: readPathTail(request, "/pix/key/"), ...query });
    if ("owner" in result) return new Reply(200, result.owner, rateLimitHeaders(result.allowance));
    return failureReply(result.failure).withHeaders(rateLimitHeaders(result.allowance, result.failure.details));
  },
);

// Next would otherwise run GET for it, and spend a trip on an answer that nobody reads.
export function HEAD(): Response {
  return new Response(null, { status: 405, headers: { allow: "GET", "cache-control": "no-store" } });
}
