import { z } from "zod";
import { policySchema } from "@/lib/limits/policy-schema";
import { SPANS } from "@/lib/limits/windows";
import { paymentSchema } from "@/lib/payments/present";
import type { SentEventType } from "./event-types";

const accountId = z.string().meta({ examples: ["acc_01a2b3c4d5e600009f8e7d6c5b4a3921"] });
const rule = z
  .string()
  .meta({ description: "A rule of the policy, or payerBucket.", examples: ["maxLookupsPerMinute"] });
const measured = z.number().meta({ examples: [60] });
const limit = z.number().meta({ examples: [60] });

/** What each event means and what its `data` holds. The body around it is `{type, timestamp, data}`. */
export const EVENTS = {
  "pix.out.completed": { summary: "A payment was paid in full.", data: paymentSchema },
  "pix.out.failed": { summary: "A payment failed. No money moved, and its amount was released.", data: paymentSchema },
  "pix.out.partial": { summary: "Some parts of a BigPix were paid and the others failed.", data: paymentSchema },
  "policy.violation": {
    summary: "A lookup or a payment was refused by the account's policy or by the payer's bucket.",
    data: z.object({
      phase: z.literal("dict_lookup"),
      accountId,
      errorCode: z.enum(["dict_lookup_limit_exceeded", "dict_token_bucket_empty"]),
      message: z.string().meta({ description: "The refusal's message." }),
      rule,
      window: z.enum(SPANS).nullable().meta({ description: "Null for the payer's bucket." }),
      measured,
      limit,
      retryAfterSeconds: z.int().meta({ examples: [12] }),
    }),
  },
  "policy.near_limit": {
    summary: "A rule reached 80% of its limit. At most once an hour for each account, rule and window.",
    data: z.object({ accountId, rule, window: z.enum(SPANS), measured, limit }),
  },
  "policy.changed": {
    summary: "An operator changed the policy of the tenant or of one of its accounts.",
    data: z.object({
      accountId: accountId.optional().meta({ description: "Absent when the change is for the whole tenant." }),
      policy: policySchema.meta({ description: "Every value now in force." }),
    }),
  },
  "enforcement.applied": {
    summary: "An operator acted on the tenant or on one of its accounts.",
    data: z.object({
      action: z.enum(["WARN", "TIGHTEN", "LIFT", "SUSPEND", "DISABLE", "REACTIVATE"]),
      tenantId: z.string(),
      accountId: accountId.optional(),
      reason: z.string(),
      deadline: z.iso.datetime().optional().meta({ description: "Of a warning." }),
    }),
  },
  "webhook.test": {
    summary: "Someone asked for a test of this endpoint. It is sent whatever the endpoint's filter.",
    data: z.object({ endpointId: z.string() }),
  },
} satisfies Record<SentEventType, { summary: string; data: z.ZodType }>;
