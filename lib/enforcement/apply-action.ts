import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { limitsSchema } from "@/lib/limits/policy-schema";
import { wakePayments } from "@/lib/payments/wake";
import { readClock } from "@/lib/platform/clock";
import { prisma, sqlIn } from "@/lib/platform/database";
import { BaldeError, invalidField } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { timeSchema } from "@/lib/platform/validation";
import { announcePolicy } from "@/lib/policies/announce-policy";
import { readLayers } from "@/lib/policies/read-policy";
import { requireVersion, versionSchema } from "@/lib/policies/set-policy";
import { valuesOf } from "@/lib/policies/values";
import { lockTarget, scopeOf, type Target, updateTarget } from "@/lib/tenants/target";
import { publishEvents } from "@/lib/webhooks/publish";
import { EnforcementKind } from "@/prisma/generated/enums";
import { gatherEvidence } from "./evidence";
import { ENDS, RESTRICTIONS, statusAfter } from "./ladder";
import { type Enforcement, presentActions } from "./list-actions";

export const newActionSchema = z.strictObject({
  action: z.enum(EnforcementKind),
  reason: reasonSchema.meta({ description: "Shown to the integrator. For REACTIVATE, what was corrected." }),
  deadline: timeSchema.optional().meta({ description: "For WARN, which needs it." }),
  limits: limitsSchema.optional().meta({ description: "For TIGHTEN, which needs at least one." }),
  version: versionSchema,
});
export type NewAction = z.output<typeof newActionSchema>;

function checkAction(target: Target, { action, deadline, limits }: NewAction, now: Date): void {
  if (action === "DISABLE" && target.type === "account") {
    throw invalidField("action", "only a tenant can be disabled; an account is suspended");
  }
  if (action === "WARN" && !deadline) throw invalidField("deadline", "is required for WARN");
  if (action !== "WARN" && deadline) throw invalidField("deadline", "is only for WARN; nothing else ends by itself");
  if (action !== "TIGHTEN" && limits) throw invalidField("limits", "is only for TIGHTEN");
  if (action === "TIGHTEN" && valuesOf(limits ?? {}).length === 0) {
    throw new BaldeError("invalid_request", "limits: TIGHTEN needs at least one; LIFT removes a tightening", {
      field: "limits",
      reason: "tightening_without_limits",
    });
  }
  // Under the test clock, either time may be the one that the operator has in mind.
  if (deadline && deadline.getTime() <= Math.min(now.getTime(), Date.now())) {
    throw new BaldeError("invalid_request", "deadline: must be in the future", {
      field: "deadline",
      reason: "deadline_in_the_past",
    });
  }
}

/** The change, its webhook and its audit row commit together. */
export async function applyAction(actor: Actor, wanted: Target, input: NewAction): Promise<Enforcement> {
  requireOperator(actor, "operator");
  checkAction(wanted, input, await readClock());
  const { action, reason, deadline, limits } = input;
  const evidence = RESTRICTIONS.includes(action) ? await gatherEvidence(wanted) : undefined;

  const row = await prisma().$transaction(async (database) => {
    const target = await lockTarget(database, wanted);
    const { tenantId, accountId } = target;
    const at = await readClock(database);
    const before = { status: target.status, tightening: target.tightening };
    const after = { ...before, status: statusAfter(action, target.status) };

    if (action === "TIGHTEN" || action === "LIFT") {
      requireVersion(target.version, input.version);
      after.tightening = limits ?? {};
      await updateTarget(database, target, { tightening: after.tightening, policyVersion: target.version + 1 });
      await announcePolicy(database, target, (await readLayers(database, target)).layers);
    } else {
      await updateTarget(database, target, { status: after.status });
    }
    if (action !== "WARN") await wakePayments(database, scopeOf(target));

    await database.enforcementAction.updateMany({
      where: { tenantId, accountId, action: { in: ENDS[action] }, endedAt: null },
      data: { endedAt: at },
    });
    const applied = { action, tenantId, accountId: accountId ?? undefined, reason, deadline };
    const created = await database.enforcementAction.create({
      data: { ...applied, id: newId("enf"), at, operator: actor.name, limits, evidence },
    });
    await publishEvents(sqlIn(database), [{ tenantId, type: "enforcement.applied", at: at.getTime(), data: applied }]);
    await recordAudit(database, actor, { action, target, reason, before, after: { ...after, deadline } });
    return created;
  });
  return (await presentActions([row]))[0] as Enforcement;
}
