import { randomBytes } from "node:crypto";
import type { Operator } from "@/lib/auth/actor";
import { authenticateApiKey } from "@/lib/auth/api-key";
import { hashPassword } from "@/lib/auth/password";
import { applyAction } from "@/lib/enforcement/apply-action";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { readClock } from "@/lib/platform/clock";
import { type Database, prisma } from "@/lib/platform/database";
import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { requestReview } from "@/lib/reviews/request-review";
import { createSimulatedTenant, type SimulatedTenant } from "@/lib/simulation/create-simulated-tenant";
import { Random } from "@/lib/simulation/random";
import { DAY_MS } from "@/lib/simulation/schedule";
import { insertApiKey } from "@/lib/tenants/api-keys";
import { insertUser } from "@/lib/tenants/users";
import { demoScenario, NEAR_ACCOUNT, WARNED_ACCOUNT } from "./scenario";

type Login = { email: string; password: string };

export type Demo = {
  operator: Login;
  integrator: Login;
  /** Reaches every account of the integrator's tenant. */
  apiSecret: string;
  tenantId: string;
  accountId: string;
  /** Where live traffic misbehaves, so that `accountId` stays open. */
  otherAccountIds: string[];
  pixKey: string;
};

const SEED = 7;
const AUTHOR: Operator = { kind: "operator", id: "demo", name: "demo", role: "admin" };

async function createLogin(
  database: Database,
  user: { email: string; name: string } & ({ tenantId: string } | { role: "admin" }),
): Promise<Login> {
  const password = randomBytes(8).toString("hex");
  await insertUser(database, AUTHOR, { ...user, passwordHash: await hashPassword(password) });
  return { email: user.email, password };
}

async function writeHistory(database: Database): Promise<SimulatedTenant[]> {
  const now = (await readClock(database)).getTime();
  const period = { from: now - 30 * DAY_MS, to: now };
  const random = new Random(SEED);
  const tenants: SimulatedTenant[] = [];
  for (const plan of demoScenario(random.fork(), period)) {
    tenants.push(await createSimulatedTenant(database, plan, period, random));
  }
  return tenants;
}

async function createAccess(database: Database, { id: tenantId, accountIds }: SimulatedTenant): Promise<Demo> {
  return {
    operator: await createLogin(database, { email: "operador@balde.example", name: "Operação", role: "admin" }),
    integrator: await createLogin(database, { email: "integrador@balde.example", name: "Integração", tenantId }),
    apiSecret: (await insertApiKey(database, AUTHOR, tenantId, { name: "Demonstração" })).secret,
    tenantId,
    accountId: accountIds[0] as string,
    otherAccountIds: accountIds.slice(1),
    pixKey: SANDBOX_KEYS.found,
  };
}

/** A warning and a request for review, so that the operator has something to answer. */
async function openCases({ apiSecret }: Demo): Promise<void> {
  const idOf = async (name: string): Promise<string> =>
    (await prisma().account.findFirstOrThrow({ where: { name } })).id;
  await applyAction(
    AUTHOR,
    { type: "account", id: await idOf(WARNED_ACCOUNT) },
    {
      action: "WARN",
      reason: "A conta percorre telefones consecutivos sem pagar. Interrompa a varredura.",
      deadline: new Date((await readClock()).getTime() + 2 * DAY_MS),
    },
  );
  await requestReview(await authenticateApiKey(apiSecret), await idOf(NEAR_ACCOUNT), {
    message: "O cliente confere a chave antes de ver a taxa, e muitos desistem. Pedimos mais folga antes da campanha.",
    limits: { windows: { "24h": { maxUsageRatio: 5 }, "14d": { maxUsageRatio: 4 }, "30d": { maxUsageRatio: 4 } } },
  });
}

/**
 * Fills an empty database with a small fleet and its last 30 days, all or nothing.
 * `keep` gets the logins just before the commit, so that no crash can leave a demo that nobody can enter.
 */
export async function createDemo(keep: (demo: Demo) => void = () => {}): Promise<Demo> {
  const demo = await prisma().$transaction(
    async (database) => {
      const [first] = await writeHistory(database);
      const access = await createAccess(database, first as SimulatedTenant);
      keep(access);
      return access;
    },
    { timeout: 600_000 },
  );
  // Without statistics, the first screens would be planned as if the tables were empty.
  await prisma().$executeRaw`ANALYZE lookups, meter_totals, refusals, payments, transfers, ledger_entries`;
  await openCases(demo);
  await updateFleet();
  return demo;
}
