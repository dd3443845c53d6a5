import { z } from "zod";
import { requireAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { gatherEvidence } from "@/lib/enforcement/evidence";
import { limitsSchema } from "@/lib/limits/policy-schema";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { textSchema } from "@/lib/platform/validation";
import { lockTarget } from "@/lib/tenants/target";
import { presentReview, type Review, WITH_NAMES } from "./review";

export const newReviewSchema = z.strictObject({
  message: textSchema(4000).meta({ description: "The use case, and why it does not fit the policy in force." }),
  limits: limitsSchema.optional().meta({ description: "The limits that would fit." }),
});

/** Attaches the account's numbers as they stand. An account has one open request at a time. */
export async function requestReview(
  actor: Actor,
  accountId: string,
  { message, limits = {} }: z.output<typeof newReviewSchema>,
): Promise<Review> {
  const { tenantId } = await requireAccount(actor, accountId, "write");
  const target = { type: "account", id: accountId } as const;
  const evidence = await gatherEvidence(target);
  return prisma().$transaction(async (database) => {
    await lockTarget(database, target);
    if (await database.policyReview.count({ where: { accountId, status: "PENDING" } })) {
      throw new BaldeError("conflict", "This account already has a request that awaits its answer.", {
        reason: "review_already_open",
      });
    }
    const createdAt = await readClock(database);
    const data = {
      id: newId("rev"),
      tenantId,
      accountId,
      createdAt,
      requestedBy: actor.name,
      message,
      limits,
      evidence,
    };
    return presentReview(await database.policyReview.create({ data, include: WITH_NAMES }));
  });
}
