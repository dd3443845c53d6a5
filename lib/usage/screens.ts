import type { Actor } from "@/lib/auth/actor";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import type { ExplainedPolicy } from "@/lib/limits/policy";
import type { WindowName } from "@/lib/limits/windows";
import { listRefusals, type RefusalItem } from "@/lib/lookups/list-refusals";
import { measureAccount } from "@/lib/lookups/measure-account";
import { type Usage, usageOf } from "@/lib/lookups/read-usage";
import { openDocument } from "@/lib/meter/payer-document";
import { type Page, pageQuerySchema } from "@/lib/platform/paging";
import type { AccountStatus } from "@/prisma/generated/enums";
import { accountNames } from "./account-names";
import { type BucketSpending, bucketSpendingOf } from "./bucket-spending";
import { type Headroom, headroomOf } from "./headroom";
import { readPolicyInForce } from "./policy-in-force";
import { readTenantUsage, type TenantUsage, tenantUsageQuerySchema } from "./tenant-usage";
import { type Traffic, trafficOf } from "./traffic";
import { windowQuerySchema } from "./window";

// What the two bucket screens show. Each page renders it first, and then polls for it.

const ACCOUNTS_SHOWN = 20;
const REFUSALS_SHOWN = 10;

const { cursor } = pageQuerySchema.shape;

const tenantQuerySchema = tenantUsageQuerySchema.omit({ limit: true }).extend({ cursor });
const accountQuerySchema = windowQuerySchema.extend({ cursor });

export type TenantScreen = { usage: TenantUsage; refusals: Page<RefusalItem>; accountNames: Record<string, string> };

export async function readTenantScreen(
  actor: Actor,
  tenantId: string,
  searchParams: SearchParams,
): Promise<TenantScreen> {
  const query = await readPageQuery(tenantQuerySchema, searchParams);
  const [usage, refusals] = await Promise.all([
    readTenantUsage(actor, tenantId, { ...query, limit: ACCOUNTS_SHOWN }),
    listRefusals(actor, { tenantId }, { cursor: query.cursor, limit: REFUSALS_SHOWN }),
  ]);
  return { usage, refusals, accountNames: await accountNames(refusals.items) };
}

export type AccountScreen = {
  account: { id: string; tenantId: string; name: string; document: string; status: AccountStatus };
  window: WindowName;
  usage: Usage;
  headroom: Headroom;
  bucket: BucketSpending;
  traffic: Traffic;
  policy: ExplainedPolicy;
  refusals: Page<RefusalItem>;
};

export async function readAccountScreen(
  actor: Actor,
  accountId: string,
  searchParams: SearchParams,
): Promise<AccountScreen> {
  const { window, cursor } = await readPageQuery(accountQuerySchema, searchParams);
  const reading = await measureAccount(actor, accountId);
  const { account } = reading;
  const [usage, bucket, traffic, policy, refusals, names] = await Promise.all([
    usageOf(reading),
    bucketSpendingOf(actor, reading),
    trafficOf(reading, window),
    readPolicyInForce(actor, accountId),
    listRefusals(actor, { accountId }, { cursor, limit: REFUSALS_SHOWN }),
    accountNames([{ accountId }]),
  ]);
  const { id, tenantId, status, sealedDocument } = account;
  return {
    account: { id, tenantId, status, name: names[id] as string, document: openDocument(sealedDocument) },
    window,
    usage,
    headroom: headroomOf(account),
    bucket,
    traffic,
    policy,
    refusals,
  };
}
