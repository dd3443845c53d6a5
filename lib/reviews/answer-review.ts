import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { policySchema } from "@/lib/limits/policy-schema";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { replacePolicy, versionSchema } from "@/lib/policies/set-policy";
import { lockTarget } from "@/lib/tenants/target";
import { readReview } from "./list-reviews";
import type { Review } from "./review";

export const replySchema = z.strictObject({
  reply: reasonSchema.meta({ description: "Shown to the integrator, and kept in the audit log." }),
});

export const approvalSchema = replySchema.extend({
  policy: policySchema.meta({ description: "Replaces the account's own policy." }),
  version: versionSchema,
});

type Answer = z.output<typeof replySchema> & Partial<z.output<typeof approvalSchema>>;

/** Approves when given a policy, which it puts in force in the same transaction; declines otherwise. */
export async function answerReview(actor: Actor, id: string, { reply, policy, version }: Answer): Promise<Review> {
  requireOperator(actor, "operator");
  const { accountId } = await readReview(actor, id);
  const status = policy ? "APPROVED" : "DECLINED";
  await prisma().$transaction(async (database) => {
    const target = await lockTarget(database, { type: "account", id: accountId });
    const { count } = await database.policyReview.updateMany({
      where: { id, status: "PENDING" },
      data: { status, reply, granted: policy, answeredAt: await readClock(database) },
    });
    if (count === 0) {
      throw new BaldeError("conflict", "This request was already answered.", { reason: "review_already_answered" });
    }
    if (policy) await replacePolicy(database, actor, target, { policy, reason: reply, version });
    await recordAudit(database, actor, {
      action: policy ? "review.approve" : "review.decline",
      target,
      reason: reply,
      before: { review: id, status: "PENDING" },
      after: { review: id, status },
    });
  });
  return readReview(actor, id);
}
