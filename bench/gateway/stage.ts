import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { recordOf } from "@/lib/limits/policy";
import { WINDOWS } from "@/lib/limits/windows";
import { closeDatabase } from "@/lib/platform/database";
import { newAccount, newKey, newTenant, setBucket, setPolicy } from "@/test/support/admin";
import { startTestCluster } from "@/test/support/cluster";
import { startInstance } from "@/test/support/instance";
import { TEST_SETTINGS } from "@/test/support/settings";
import type { Traffic } from "./load";
import type { ProviderCounts } from "./provider";

const UNLIMITED = 1e9;

/** Every rule is still evaluated; none closes. */
export const OPEN_POLICY = {
  maxLookupsPerMinute: UNLIMITED,
  maxNotFoundPer5min: UNLIMITED,
  maxLookupsPerDay: UNLIMITED,
  windows: recordOf(WINDOWS, () => ({ maxUsageRatio: UNLIMITED, maxFailureRatio: 1 })),
};

export type Tenant = { tenantId: string; key: string; accountIds: string[] };

export type Stage = {
  url: string;
  pid: number;
  providerUrl: string;
  providerCounts: () => Promise<ProviderCounts>;
  createDatabase: () => Promise<string>;
  stop: () => Promise<void>;
};

/** One production instance with its default settings and logs, a durable PostgreSQL, and a provider on loopback. */
export async function startStage(): Promise<Stage> {
  const cluster = await startTestCluster({ durable: true });
  const provider = fork(join(import.meta.dirname, "provider.ts"));
  const providerUrl = `http://127.0.0.1:${(await once(provider, "message"))[0]}`;
  const settings = {
    ...TEST_SETTINGS,
    DATABASE_URL: await cluster.createDatabase(),
    BALDE_TEST_CLOCK: "0",
    BALDE_PROVIDER_URL: providerUrl,
    BALDE_REQUESTS_PER_SECOND: String(UNLIMITED),
    BALDE_WEBHOOK_ALLOW_CIDRS: "127.0.0.0/8",
  };
  Object.assign(process.env, settings);
  await setBucket("institution", UNLIMITED, UNLIMITED);
  async function clear(): Promise<void> {
    await closeDatabase();
    provider.disconnect();
    await cluster.remove();
  }
  const instance = await startInstance({ ...settings, BALDE_LOG_LEVEL: "info" }).catch(async (error) => {
    await clear();
    throw error;
  });
  return {
    url: instance.url,
    pid: instance.child.pid as number,
    providerUrl,
    providerCounts: async () => (await fetch(`${providerUrl}/counts`)).json(),
    createDatabase: () => cluster.createDatabase({ empty: true }),
    stop: () => instance.stop().then(clear),
  };
}

/** Each account has a payer of its own. */
export async function createTenant(accounts: number, policy: object = OPEN_POLICY, balance?: number): Promise<Tenant> {
  const tenantId = await newTenant();
  await setPolicy(tenantId, policy);
  const accountIds: string[] = [];
  while (accountIds.length < accounts) {
    accountIds.push((await newAccount({ tenantId, bucket: [UNLIMITED, UNLIMITED], balance })).accountId);
  }
  return { tenantId, key: await newKey(tenantId), accountIds };
}

let serial = 0;
export const freshKey = (): string => `cliente${serial++}@example.com`;

/** GETs of one path under each of the tenant's accounts in turn. `prefix` replaces /v1, for the peers. */
export function overAccounts(url: string, tenant: Tenant, path: () => string, status = 200, prefix = "/v1"): Traffic {
  const headers = { authorization: `Bearer ${tenant.key}` };
  let turn = 0;
  const accountId = (): string => tenant.accountIds[turn++ % tenant.accountIds.length] as string;
  return { url, status, next: () => ({ path: `${prefix}/accounts/${accountId()}${path()}`, headers }) };
}

export function uncachedLookups(url: string, tenant: Tenant, status = 200, prefix = "/v1"): Traffic {
  return overAccounts(url, tenant, () => `/pix/key/${freshKey()}`, status, prefix);
}
