import { updateFleet } from "@/lib/fleet/update-fleet";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { listQueue } from "@/lib/signals/list-queue";
import { type AccountPlan, createSimulatedTenant, PAYROLL_BUCKET } from "@/lib/simulation/create-simulated-tenant";
import { ABUSIVE_PROFILES, HONEST_PROFILES, spreadScan } from "@/lib/simulation/profiles";
import { Random } from "@/lib/simulation/random";
import { DAY_MS, HOUR_MS, type Period } from "@/lib/simulation/schedule";
import { ADMIN, setClock } from "@/test/support/admin";

/** How many accounts of a profile there were, how many are in the queue, and how many by each signal. */
export type ProfileResult = { accounts: number; queued: number; signals: Record<string, number> };

const LOOK_EVERY_MS = 3 * HOUR_MS;

export const HONEST = Object.keys(HONEST_PROFILES);
export const ABUSIVE = [...Object.keys(ABUSIVE_PROFILES), "spreadScan"];

/** A tenant of about twenty honest accounts, each named after its profile, and one abuse among them if `abuse` is given. */
function planAccounts(random: Random, period: Period, abuse: string | undefined): AccountPlan[] {
  const accounts: AccountPlan[] = Array.from({ length: random.integer(4, 36) }, () => {
    const [name, profile] = random.pick(Object.entries(HONEST_PROFILES));
    // Customers keep coming whatever the last Retry-After said.
    const attempts = profile(random, period).map((attempt) => ({ ...attempt, insists: true }));
    if (name === "payroll") return { name, attempts, bucketSize: PAYROLL_BUCKET };
    return { name, attempts, payer: attempts.length < 200 && random.chance(0.3) ? "CPF" : "CNPJ" };
  });
  if (!abuse) return accounts;
  const abusers =
    abuse === "spreadScan"
      ? spreadScan(random, period, random.integer(4, 12))
      : [ABUSIVE_PROFILES[abuse as keyof typeof ABUSIVE_PROFILES](random, period)];
  return [...accounts, ...abusers.map((attempts) => ({ name: abuse, attempts }))];
}

/**
 * Writes a seeded fleet to an empty database, lets the product examine its last day, and reads the queue. Seven tenants in eight
 * have an abuse, of each kind in turn. An account is queued by a signal of its own, or by being named in its tenant's.
 */
export async function measureSignals(seed: number, tenants: number): Promise<Record<string, ProfileResult>> {
  const random = new Random(seed);
  const to = (await readClock()).getTime() + DAY_MS;
  const period = { from: to - 8 * DAY_MS, to };
  for (let tenant = 0; tenant < tenants; tenant += 1) {
    const accounts = planAccounts(random.fork(), period, ABUSIVE[tenant % (ABUSIVE.length + 1)]);
    await createSimulatedTenant(prisma(), { name: `Tenant ${tenant}`, accounts }, period, random);
  }
  // The product looks all the time. The meter already holds the whole day, so a spread scan is judged only at its end.
  for (let at = to - DAY_MS; at <= to; at += LOOK_EVERY_MS) {
    await setClock(at);
    await updateFleet();
  }

  const { items } = await listQueue(ADMIN, { status: "ANY", limit: 1e6, cursor: 0 });
  const raised = items.flatMap(({ targetId, signals }) =>
    signals.flatMap(({ kind, evidence }) => (evidence.accountIds ?? [targetId]).map((id) => ({ id, kind }))),
  );
  const results: Record<string, ProfileResult> = {};
  for (const { id, name } of await prisma().account.findMany({ select: { id: true, name: true } })) {
    results[name] ??= { accounts: 0, queued: 0, signals: {} };
    const kinds = raised.filter((signal) => signal.id === id);
    results[name].accounts += 1;
    results[name].queued += kinds.length > 0 ? 1 : 0;
    for (const { kind } of kinds) results[name].signals[kind] = (results[name].signals[kind] ?? 0) + 1;
  }
  return results;
}

export function sumOf(
  results: Record<string, ProfileResult>,
  profiles: string[],
): { accounts: number; queued: number } {
  const sum = (field: "accounts" | "queued"): number =>
    profiles.reduce((total, profile) => total + (results[profile]?.[field] ?? 0), 0);
  return { accounts: sum("accounts"), queued: sum("queued") };
}
