import { z } from "zod";
import { textSchema, timeSchema } from "@/lib/platform/validation";
import { SignalKind } from "@/prisma/generated/enums";

export const SIGNAL_KINDS = Object.values(SignalKind);
export const SIGNAL_STATUSES = ["OPEN", "SNOOZED", "DISMISSED"] as const;

export const evidenceSchema = z.object({
  count: z.int().meta({ description: "The keys, retries or warnings that the signal is about." }),
  total: z.int().meta({ description: "What `count` is a part of." }),
  seconds: z.int().meta({ description: "The period measured; for a warning, the time since its deadline." }),
  ranges: z.int().optional().meta({ description: "Ranges of a thousand consecutive keys." }),
  mismatches: z.int().optional().meta({ description: "Of `count`, payments that named the wrong owner." }),
  accounts: z.int().optional().meta({ description: "Accounts that share a spread scan." }),
  accountsUnderLimit: z.int().optional(),
  accountIds: z.array(z.string()).optional().meta({ description: "Up to 50 of them, the busiest first." }),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const signalSchema = z.object({
  id: z.string(),
  kind: z.enum(SIGNAL_KINDS),
  summary: z.string().meta({ description: "What was seen, in a sentence." }),
  score: z.int(),
  evidence: evidenceSchema,
  ongoing: z.boolean().meta({ description: "False when the latest reading no longer saw it." }),
  firstSeenAt: z.iso.datetime(),
  lastSeenAt: z.iso.datetime(),
  status: z.enum(SIGNAL_STATUSES),
  snoozedUntil: z.iso.datetime().nullable(),
  note: z.string().nullable(),
  reviewedBy: z.string().nullable(),
  reviewedAt: z.iso.datetime().nullable(),
});
export type Signal = z.infer<typeof signalSchema>;

/** An account or a tenant, with its signals. */
export const queueItemSchema = z.object({
  targetId: z.string(),
  targetType: z.enum(["account", "tenant"]),
  name: z.string(),
  tenantId: z.string(),
  tenantName: z.string(),
  stopped: z.boolean().meta({ description: "It can look up no more keys: suspended, or of a disabled tenant." }),
  score: z.int().meta({ description: "From 1 to 100." }),
  signals: z.array(signalSchema),
});
export type QueueItem = z.infer<typeof queueItemSchema>;

export const reviewSchema = z
  .strictObject({
    action: z.enum(["DISMISS", "SNOOZE", "REOPEN"]),
    note: textSchema(1000),
    until: timeSchema.optional().meta({ description: "Required for SNOOZE: at most 90 days from now." }),
  })
  .meta({ examples: [{ action: "DISMISS", note: "A migration of customers, agreed beforehand." }] });
export type Review = z.output<typeof reviewSchema>;
