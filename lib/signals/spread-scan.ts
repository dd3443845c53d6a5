import type { State } from "@/lib/limits/rules";
import { WINDOW_MS } from "@/lib/limits/windows";
import type { Database } from "@/lib/platform/database";
import { type Finding, provenShare, sighting } from "./finding";

const MIN_ACCOUNTS = 3;
const MIN_KEYS = 60;
const MIN_WASTED_SHARE = 0.6;
const MIN_KEYS_IN_SHARED_RANGE = 12;
const MAX_LISTED_ACCOUNTS = 50;

/** One account's last seven days. */
export type Share = {
  accountId: string;
  state: State;
  keys: number;
  wastedKeys: number;
  ranges: Record<string, number>;
};

/** Accounts that go through the same range of keys as others of their tenant. */
function sharingRanges(shares: Share[]): Set<Share> {
  const walkers = new Map<string, { keys: number; accounts: Share[] }>();
  for (const share of shares) {
    for (const [range, keys] of Object.entries(share.ranges)) {
      const walk = walkers.get(range) ?? { keys: 0, accounts: [] };
      walk.keys += keys;
      walk.accounts.push(share);
      walkers.set(range, walk);
    }
  }
  const shared = [...walkers.values()].filter(
    ({ keys, accounts }) => accounts.length > 1 && keys >= MIN_KEYS_IN_SHARED_RANGE,
  );
  return new Set(shared.flatMap(({ accounts }) => accounts));
}

/** Several accounts of one tenant that pay almost none of their keys, or walk the same ranges. */
function findSpreadScan(tenantId: string, shares: Share[]): Finding {
  const walkers = sharingRanges(shares);
  const suspects = shares
    .filter((share) => walkers.has(share) || provenShare(share.wastedKeys, share.keys) >= MIN_WASTED_SHARE)
    .sort((a, b) => b.wastedKeys - a.wastedKeys);
  const count = suspects.reduce((sum, { wastedKeys }) => sum + wastedKeys, 0);
  // One large scanner beside two small oddities is not a spread.
  const spread = count - (suspects[0]?.wastedKeys ?? 0);
  const evidence = {
    count,
    total: suspects.reduce((sum, { keys }) => sum + keys, 0),
    seconds: WINDOW_MS["7d"] / 1000,
    accounts: suspects.length,
    accountsUnderLimit: suspects.filter(({ state }) => state !== "EXCEEDED").length,
    accountIds: suspects.slice(0, MAX_LISTED_ACCOUNTS).map(({ accountId }) => accountId),
  };
  const standsOut = evidence.accountsUnderLimit >= MIN_ACCOUNTS && spread >= MIN_KEYS;
  return {
    kind: "SPREAD_SCAN",
    targetId: tenantId,
    tenantId,
    seen: standsOut ? sighting("SPREAD_SCAN", evidence, MIN_KEYS) : undefined,
    residue: count,
  };
}

/** Judges these tenants by their accounts' snapshots. */
export async function findSpreadScans(database: Database, tenantIds: string[]): Promise<Finding[]> {
  const tenants = await database.$queryRaw<{ id: string; shares: Share[] | null }[]>`
    SELECT id, (
      SELECT json_agg(json_build_object(
        'accountId', account_id, 'state', state, 'keys', keys, 'wastedKeys', wasted_keys, 'ranges', ranges))
      FROM account_snapshots WHERE tenant_id = tenant.id AND (wasted_keys * 2 > keys OR ranges <> '{}')) AS shares
    FROM unnest(${tenantIds}::text[]) AS tenant (id)`;
  return tenants.map(({ id, shares }) => findSpreadScan(id, shares ?? []));
}
