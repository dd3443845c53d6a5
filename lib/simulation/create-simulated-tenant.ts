import { type BucketSize, newPayerBucket, PAYER_TARIFF, resized } from "@/lib/limits/bucket";
import { resolvePolicy } from "@/lib/limits/policy";
import type { PartialPolicy } from "@/lib/limits/policy-schema";
import { insertLookups, insertRefusals } from "@/lib/lookups/records";
import { payerIdOf } from "@/lib/meter/buckets";
import { writeTotals } from "@/lib/meter/history";
import { sealDocument } from "@/lib/meter/payer-document";
import { type Database, sqlIn } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { randomKey } from "./keys";
import type { Random } from "./random";
import type { Period, TimedAttempt } from "./schedule";
import { SimulatedAccount } from "./simulate-account";
import { writeEndedPayments } from "./simulated-payments";

/** The central bank's own size for a company, which a payroll needs. */
export const PAYROLL_BUCKET: BucketSize = { capacity: 1000, refillPerMinute: 20 };

export type AccountPlan = {
  name: string;
  attempts: TimedAttempt[];
  payer?: "CPF" | "CNPJ";
  bucketSize?: BucketSize;
  acceptance?: "SYNC" | "ASYNC";
  policy?: PartialPolicy;
};

export type TenantPlan = { name: string; accounts: AccountPlan[] };

/** The accounts' ids are in the plan's order. */
export type SimulatedTenant = { id: string; accountIds: string[] };

async function createAccount(
  database: Database,
  tenantId: string,
  { name, attempts, payer = "CNPJ", bucketSize, acceptance, policy }: AccountPlan,
  period: Period,
  random: Random,
): Promise<string> {
  const id = newId("acc");
  const document = randomKey(random, payer).key;
  const payerId = payerIdOf(document);
  const usualBucket = newPayerBucket(payer);
  const simulated = new SimulatedAccount(
    { id, tenantId, policy: resolvePolicy({ account: policy }) },
    resized(usualBucket, bucketSize ?? usualBucket, PAYER_TARIFF, period.from),
    random,
  );
  await simulated.run(attempts, period.to);

  const { refillFrom, ...level } = simulated.bucket;
  const createdAt = new Date(period.from);
  await database.bucket.createMany({
    data: { id: payerId, ...level, refillFrom: refillFrom ? new Date(refillFrom) : null },
  });
  await database.account.createMany({
    data: { id, tenantId, name, payerId, sealedDocument: sealDocument(document), acceptance, policy, createdAt },
  });
  const sql = sqlIn(database);
  await insertLookups(sql, simulated.lookups);
  await insertRefusals(sql, simulated.refusals);
  await writeTotals(
    sql,
    simulated.history.rows().map(({ at, totals }) => ({ accountId: id, at, ...totals })),
  );
  await writeEndedPayments(sql, { id, payerId, openedAt: period.from }, simulated.payments);
  return id;
}

/** Writes a tenant with the records that its planned traffic would have left. */
export async function createSimulatedTenant(
  database: Database,
  plan: TenantPlan,
  period: Period,
  random: Random,
): Promise<SimulatedTenant> {
  const id = newId("ten");
  await database.tenant.createMany({ data: { id, name: plan.name, createdAt: new Date(period.from) } });
  const accountIds: string[] = [];
  for (const account of plan.accounts)
    accountIds.push(await createAccount(database, id, account, period, random.fork()));
  return { id, accountIds };
}
