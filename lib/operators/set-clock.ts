import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { wakePayments } from "@/lib/payments/wake";
import { config } from "@/lib/platform/config";
import { prisma } from "@/lib/platform/database";
import { BaldeError, invalidField } from "@/lib/platform/errors";
import { timeSchema } from "@/lib/platform/validation";

export const clockSchema = z.strictObject({ now: timeSchema, reason: reasonSchema.optional() });
export const frozenClockSchema = z.object({ now: z.iso.datetime() });

/** Freezes every instance's time. The first freeze may be in the past, but not before anything that was measured. */
export async function setClock(actor: Actor, { now, reason }: z.output<typeof clockSchema>): Promise<{ now: string }> {
  requireOperator(actor, "admin");
  if (!config().BALDE_TEST_CLOCK) throw new BaldeError("not_found", "The test clock needs BALDE_TEST_CLOCK=1.");
  await prisma().$transaction(async (database) => {
    const [{ frozenAt }] = await database.$queryRaw<[{ frozenAt: Date | null }]>`
      SELECT frozen_at AS "frozenAt" FROM settings FOR NO KEY UPDATE`;
    const earliest = frozenAt ?? (await database.meterTotals.aggregate({ _max: { at: true } }))._max.at;
    if (earliest && now < earliest) {
      throw invalidField("now", `must not be before ${earliest.toISOString()}: the clock never goes back`);
    }
    await database.settings.updateMany({ data: { frozenAt: now } });
    await wakePayments(database, {});
    await recordAudit(database, actor, {
      action: "clock.set",
      target: { type: "fleet", id: "clock" },
      reason,
      before: { now: frozenAt },
      after: { now },
    });
  });
  return { now: now.toISOString() };
}
