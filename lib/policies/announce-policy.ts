import { type PolicyLayers, resolvePolicy } from "@/lib/limits/policy";
import type { PartialLimits, PartialPolicy } from "@/lib/limits/policy-schema";
import { readClock } from "@/lib/platform/clock";
import { type Database, sqlIn } from "@/lib/platform/database";
import type { FoundTarget } from "@/lib/tenants/target";
import { publishEvents } from "@/lib/webhooks/publish";

type Audience = { tenantId: string; accountId?: string | null; layers: PolicyLayers };

async function publish(database: Database, audiences: Audience[]): Promise<void> {
  const at = (await readClock(database)).getTime();
  await publishEvents(
    sqlIn(database),
    audiences.map(({ tenantId, accountId, layers }) => ({
      tenantId,
      type: "policy.changed",
      at,
      data: { accountId: accountId ?? undefined, policy: resolvePolicy(layers) },
    })),
  );
}

export function announcePolicy(database: Database, target: FoundTarget, layers: PolicyLayers): Promise<void> {
  return publish(database, [{ tenantId: target.tenantId, accountId: target.accountId, layers }]);
}

/** Each tenant hears of the fleet's change as the policy that its own accounts now inherit. */
export async function announceFleetPolicy(database: Database, fleet: PartialPolicy): Promise<void> {
  const tenants = await database.tenant.findMany({ select: { id: true, policy: true, tightening: true } });
  await publish(
    database,
    tenants.map(({ id, policy, tightening }) => ({
      tenantId: id,
      layers: { fleet, tenant: policy as PartialPolicy, tenantTightening: tightening as PartialLimits },
    })),
  );
}
