import { z } from "zod";
import { type Evidence, evidenceSchema } from "@/lib/enforcement/evidence";
import { limitsSchema, type PartialLimits, type PartialPolicy, policySchema } from "@/lib/limits/policy-schema";
import type { Prisma } from "@/prisma/generated/client";
import { ReviewStatus } from "@/prisma/generated/enums";

export const reviewSchema = z.object({
  id: z.string(),
  status: z.enum(ReviewStatus),
  tenantId: z.string(),
  tenantName: z.string(),
  accountId: z.string(),
  accountName: z.string(),
  createdAt: z.iso.datetime(),
  requestedBy: z.string(),
  message: z.string(),
  limits: limitsSchema.meta({ description: "The limits asked for, if any." }),
  evidence: evidenceSchema,
  reply: z.string().nullable(),
  granted: policySchema.nullable().meta({ description: "The account's own policy, as approved." }),
  answeredAt: z.iso.datetime().nullable(),
});
export type Review = z.infer<typeof reviewSchema>;

export const WITH_NAMES = { account: { select: { name: true, tenant: { select: { name: true } } } } } as const;

export function presentReview({
  account,
  ...row
}: Prisma.PolicyReviewGetPayload<{ include: typeof WITH_NAMES }>): Review {
  return {
    ...row,
    tenantName: account.tenant.name,
    accountName: account.name,
    createdAt: row.createdAt.toISOString(),
    limits: row.limits as PartialLimits,
    evidence: row.evidence as Evidence,
    granted: row.granted as PartialPolicy | null,
    answeredAt: row.answeredAt?.toISOString() ?? null,
  };
}
