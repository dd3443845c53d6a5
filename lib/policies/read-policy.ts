import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { explainPolicy, type PolicyLayers } from "@/lib/limits/policy";
import { limitsSchema, type PartialPolicy, policySchema } from "@/lib/limits/policy-schema";
import { type Database, prisma } from "@/lib/platform/database";
import { findTarget, type Target } from "@/lib/tenants/target";

export const FLEET = { type: "fleet", id: "fleet" } as const;

/** Where a policy is set. */
export type Level = Target | typeof FLEET;

export const levelPolicySchema = z.object({
  version: z.int().meta({ description: "Send it back with a change, to be refused if someone else got there first." }),
  policy: policySchema.meta({ description: "What this level sets." }),
  layers: z
    .object({
      fleet: policySchema,
      tenant: policySchema,
      account: policySchema,
      tenantTightening: limitsSchema,
      accountTightening: limitsSchema,
    })
    .partial(),
  inForce: z.record(z.string(), z.unknown()).meta({ description: "A whole policy; each value is `{value, source}`." }),
});
export type LevelPolicy = z.infer<typeof levelPolicySchema>;

/** The level's own layers and those above it. */
export async function readLayers(database: Database, level: Level): Promise<{ layers: PolicyLayers; version: number }> {
  if (level.type === "fleet") {
    const settings = await database.settings.findUniqueOrThrow({ where: { id: 1 } });
    return { layers: { fleet: settings.fleetPolicy as PartialPolicy }, version: settings.policyVersion };
  }
  const { policy, tightening, tenantId, version } = await findTarget(database, level);
  const above = await readLayers(database, level.type === "tenant" ? FLEET : { type: "tenant", id: tenantId });
  return { layers: { ...above.layers, [level.type]: policy, [`${level.type}Tightening`]: tightening }, version };
}

export function presentLevel(level: Level, layers: PolicyLayers, version: number): LevelPolicy {
  return { version, policy: layers[level.type] ?? {}, layers, inForce: explainPolicy(layers) };
}

export async function readPolicy(actor: Actor, level: Level): Promise<LevelPolicy> {
  requireOperator(actor, "viewer");
  const { layers, version } = await readLayers(prisma(), level);
  return presentLevel(level, layers, version);
}
