import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { policySchema } from "@/lib/limits/policy-schema";
import { wakePayments } from "@/lib/payments/wake";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { lockTarget, scopeOf, updateTarget } from "@/lib/tenants/target";
import { announceFleetPolicy, announcePolicy } from "./announce-policy";
import { type Level, type LevelPolicy, presentLevel, readLayers } from "./read-policy";

export const versionSchema = z
  .int()
  .min(0)
  .optional()
  .meta({ description: "The version that was read. If it has changed since, the answer is 409 `conflict`." });

export const policyChangeSchema = z.strictObject({
  policy: policySchema,
  reason: reasonSchema,
  version: versionSchema,
});
export type PolicyChange = z.output<typeof policyChangeSchema>;

export function requireVersion(current: number, expected: number | undefined): void {
  if (expected === undefined || expected === current) return;
  throw new BaldeError("conflict", `The policy is now at version ${current}: someone changed it after you read it.`, {
    reason: "policy_changed_meanwhile",
    version: current,
  });
}

/** For a caller that has checked the actor and holds a transaction, as approving a review does. */
export async function replacePolicy(
  database: Database,
  actor: Actor,
  level: Level,
  { policy, reason, version: expected }: PolicyChange,
): Promise<LevelPolicy> {
  const target = level.type === "fleet" ? null : await lockTarget(database, level);
  if (!target) await database.$executeRaw`SELECT FROM settings FOR NO KEY UPDATE`;
  const before = await readLayers(database, level);
  requireVersion(before.version, expected);
  const layers = { ...before.layers, [level.type]: policy };
  const policyVersion = before.version + 1;
  if (target) {
    await updateTarget(database, target, { policy, policyVersion });
    await announcePolicy(database, target, layers);
  } else {
    await database.settings.updateMany({ data: { fleetPolicy: policy, policyVersion } });
    await announceFleetPolicy(database, policy);
  }
  await wakePayments(database, target ? scopeOf(target) : {});
  await recordAudit(database, actor, {
    action: "policy.set",
    target: target ?? level,
    reason,
    before: before.layers[level.type],
    after: policy,
  });
  return presentLevel(level, layers, policyVersion);
}

/** Replaces all that this level sets. */
export async function setPolicy(actor: Actor, level: Level, change: PolicyChange): Promise<LevelPolicy> {
  requireOperator(actor, "operator");
  return prisma().$transaction((database) => replacePolicy(database, actor, level, change));
}
