import { updateFleet } from "@/lib/fleet/update-fleet";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { type AccountPlan, createSimulatedTenant } from "@/lib/simulation/create-simulated-tenant";
import { Random } from "@/lib/simulation/random";
import { batch, DAY_MS, MINUTE_MS, perform } from "@/lib/simulation/schedule";

export const random = new Random(1);
export const now = async () => (await readClock()).getTime();

/** `count` attempts, `gapMs` apart, that end a minute ago. */
export async function lately(behaviour, count, gapMs = 20 * MINUTE_MS, insists = false) {
  return perform(behaviour, batch((await now()) - MINUTE_MS - count * gapMs, count, gapMs), insists);
}

export async function tenantWith(accounts: Partial<AccountPlan>[], name = "Tenant") {
  const to = await now();
  const plans = accounts.map((account) => ({ name: "Account", attempts: [], ...account }));
  return createSimulatedTenant(prisma(), { name, accounts: plans }, { from: to - 60 * DAY_MS, to }, random);
}

/** Updates the fleet as if every account had had its rest. */
export async function update() {
  await prisma().accountSnapshot.updateMany({ data: { restUntil: new Date(0) } });
  await updateFleet();
}
