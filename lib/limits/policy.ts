import type { PartialLimits, PartialPolicy } from "./policy-schema";
import { WINDOWS, type WindowName } from "./windows";

export const COUNT_LIMITS = ["maxLookupsPerMinute", "maxNotFoundPer5min", "maxLookupsPerDay"] as const;
export const WINDOW_LIMITS = ["minLookups", "maxUsageRatio", "maxFailureRatio"] as const;
export type CountLimit = (typeof COUNT_LIMITS)[number];
export type WindowLimit = (typeof WINDOW_LIMITS)[number];

type Shape<Limit, Enforce> = Record<CountLimit, Limit> & {
  enforceOnPixOut: Enforce;
  windows: Record<WindowName, Record<WindowLimit, Limit>>;
};

/** Every value in force for one account. `enforceOnPixOut` may be the ISO time from which it is on. */
export type Policy = Shape<number, boolean | string>;

export type PolicyLayers = {
  fleet?: PartialPolicy;
  tenant?: PartialPolicy;
  account?: PartialPolicy;
  tenantTightening?: PartialLimits;
  accountTightening?: PartialLimits;
};

export type PolicySource = "baseline" | keyof PolicyLayers;
export type Sourced<Value> = { value: Value; source: PolicySource };
export type ExplainedPolicy = Shape<Sourced<number>, Sourced<boolean | string>>;

export const BASELINE: Policy = {
  maxLookupsPerMinute: 60,
  maxNotFoundPer5min: 20,
  maxLookupsPerDay: 500,
  enforceOnPixOut: false,
  windows: {
    "5m": { minLookups: 20, maxUsageRatio: 10, maxFailureRatio: 0.4 },
    "15m": { minLookups: 30, maxUsageRatio: 8, maxFailureRatio: 0.4 },
    "30m": { minLookups: 40, maxUsageRatio: 7, maxFailureRatio: 0.35 },
    "1h": { minLookups: 50, maxUsageRatio: 6, maxFailureRatio: 0.35 },
    "3h": { minLookups: 60, maxUsageRatio: 6, maxFailureRatio: 0.3 },
    "6h": { minLookups: 80, maxUsageRatio: 5, maxFailureRatio: 0.3 },
    "12h": { minLookups: 100, maxUsageRatio: 5, maxFailureRatio: 0.25 },
    "24h": { minLookups: 100, maxUsageRatio: 4, maxFailureRatio: 0.2 },
    "3d": { minLookups: 200, maxUsageRatio: 4, maxFailureRatio: 0.2 },
    "7d": { minLookups: 300, maxUsageRatio: 3.5, maxFailureRatio: 0.15 },
    "14d": { minLookups: 400, maxUsageRatio: 3, maxFailureRatio: 0.15 },
    "30d": { minLookups: 500, maxUsageRatio: 3, maxFailureRatio: 0.15 },
  },
};

type Read<Value> = (layer: PartialPolicy) => Value | undefined;

function inherited<Value>(layers: PolicyLayers, read: Read<Value>): Sourced<Value> {
  for (const source of ["account", "tenant", "fleet"] as const) {
    const value = read(layers[source] ?? {});
    if (value !== undefined) return { value, source };
  }
  return { value: read(BASELINE) as Value, source: "baseline" };
}

function capped(layers: PolicyLayers, read: Read<number>): Sourced<number> {
  let lowest = inherited(layers, read);
  for (const source of ["tenantTightening", "accountTightening"] as const) {
    const value = read(layers[source] ?? {});
    if (value !== undefined && value < lowest.value) lowest = { value, source };
  }
  return lowest;
}

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  valueFor: (key: Key, index: number) => Value,
): Record<Key, Value> {
  const record = {} as Record<Key, Value>;
  for (const [index, key] of keys.entries()) record[key] = valueFor(key, index);
  return record;
}

function build<Limit, Enforce>(limit: (read: Read<number>) => Limit, enforceOnPixOut: Enforce): Shape<Limit, Enforce> {
  return {
    ...recordOf(COUNT_LIMITS, (name) => limit((layer) => layer[name])),
    enforceOnPixOut,
    windows: recordOf(WINDOWS, (window) =>
      recordOf(WINDOW_LIMITS, (name) => limit((layer) => layer.windows?.[window]?.[name])),
    ),
  };
}

const readEnforce: Read<boolean | string> = (layer) => layer.enforceOnPixOut;

/** Each value in force, with the layer that it comes from. */
export function explainPolicy(layers: PolicyLayers): ExplainedPolicy {
  return build((read) => capped(layers, read), inherited(layers, readEnforce));
}

export function resolvePolicy(layers: PolicyLayers): Policy {
  return build((read) => capped(layers, read).value, inherited(layers, readEnforce).value);
}

export function isEnforcedOnPixOut({ enforceOnPixOut }: Policy, now: number): boolean {
  return typeof enforceOnPixOut === "string" ? Date.parse(enforceOnPixOut) <= now : enforceOnPixOut;
}
