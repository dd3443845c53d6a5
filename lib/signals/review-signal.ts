import { recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { WINDOW_MS } from "@/lib/limits/windows";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError, invalidField } from "@/lib/platform/errors";
import { findTarget } from "@/lib/tenants/target";
import type { Review } from "./schemas";

const MAX_SNOOZE_MS = 90 * WINDOW_MS["24h"];

function snoozeEnd({ action, until }: Review, now: Date): Date | null {
  if (action !== "SNOOZE") {
    if (until) throw invalidField("until", "is only for SNOOZE");
    return null;
  }
  if (!until || until <= now || until.getTime() > now.getTime() + MAX_SNOOZE_MS) {
    throw invalidField("until", "must be a time in the next 90 days");
  }
  return until;
}

/** Takes a signal out of the queue, or puts it back. Nothing changes for the account. */
export async function reviewSignal(actor: Actor, id: string, review: Review): Promise<{ id: string }> {
  requireOperator(actor, "operator");
  await prisma().$transaction(async (database) => {
    await database.$executeRaw`SELECT FROM signals WHERE id = ${id} FOR NO KEY UPDATE`;
    const signal = await database.signal.findUnique({ where: { id } });
    if (!signal) throw new BaldeError("not_found", "There is no such signal. It may have cleared by itself.");
    const now = await readClock(database);
    const after = {
      dismissedCount: review.action === "DISMISS" ? signal.count : null,
      snoozedUntil: snoozeEnd(review, now),
    };
    await database.signal.update({
      where: { id },
      data: { ...after, note: review.note, reviewedBy: actor.name, reviewedAt: now },
    });
    const { kind, evidence, targetId, tenantId, dismissedCount, snoozedUntil } = signal;
    await recordAudit(database, actor, {
      action: `signal.${review.action.toLowerCase()}`,
      target: await findTarget(database, { type: targetId === tenantId ? "tenant" : "account", id: targetId }),
      reason: review.note,
      before: { kind, evidence, dismissedCount, snoozedUntil },
      after: { kind, evidence, ...after },
    });
  });
  return { id };
}
