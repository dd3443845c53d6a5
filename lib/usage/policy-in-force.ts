import { z } from "zod";
import { reachAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { COUNT_LIMITS, type ExplainedPolicy, explainPolicy, recordOf, WINDOW_LIMITS } from "@/lib/limits/policy";
import { WINDOWS } from "@/lib/limits/windows";
import { prisma } from "@/lib/platform/database";
import { readLayers } from "@/lib/policies/read-policy";

const source = z.enum(["baseline", "fleet", "tenant", "account", "tenantTightening", "accountTightening"]);
const limit = z.object({ value: z.number(), source });

export const policyInForceSchema = z.object({
  ...recordOf(COUNT_LIMITS, () => limit),
  enforceOnPixOut: z.object({ value: z.union([z.boolean(), z.string()]), source }),
  windows: z.record(z.enum(WINDOWS), z.object(recordOf(WINDOW_LIMITS, () => limit))),
});

export async function readPolicyInForce(actor: Actor, accountId: string): Promise<ExplainedPolicy> {
  await reachAccount(actor, accountId);
  const { layers } = await readLayers(prisma(), { type: "account", id: accountId });
  return explainPolicy(layers);
}
