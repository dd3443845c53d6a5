import type { NumberKind } from "@/lib/i18n/typed-number";
import { COUNT_LIMITS, type CountLimit, WINDOW_LIMITS, type WindowLimit } from "@/lib/limits/policy";
import type { PartialLimits } from "@/lib/limits/policy-schema";
import { WINDOWS, type WindowName } from "@/lib/limits/windows";

/** The place of one number in a policy. */
export type Slot = { path: string } & ({ rule: CountLimit; window: null } | { rule: WindowLimit; window: WindowName });

export const SLOTS: Slot[] = [
  ...COUNT_LIMITS.map((rule) => ({ path: rule, rule, window: null })),
  ...WINDOWS.flatMap((window) => WINDOW_LIMITS.map((rule) => ({ path: `windows.${window}.${rule}`, rule, window }))),
];

type Holder<Value> = Partial<Record<CountLimit, Value>> & {
  windows?: Partial<Record<WindowName, Partial<Record<WindowLimit, Value>>>>;
};

export function valueAt<Value>(policy: Holder<Value>, slot: Slot): Value | undefined {
  return slot.window ? policy.windows?.[slot.window]?.[slot.rule] : policy[slot.rule];
}

/** The numbers that a partial policy sets. */
export function valuesOf(limits: PartialLimits): (Slot & { value: number })[] {
  return SLOTS.flatMap((slot) => {
    const value = valueAt(limits, slot);
    return value === undefined ? [] : [{ ...slot, value }];
  });
}

/** A partial policy with whatever `valueFor` gives for each slot, and no empty window. */
export function limitsFrom<Value>(valueFor: (slot: Slot) => Value | undefined): Holder<Value> {
  const limits: Holder<Value> = {};
  for (const slot of SLOTS) {
    const value = valueFor(slot);
    if (value === undefined) continue;
    if (!slot.window) limits[slot.rule] = value;
    else
      limits.windows = { ...limits.windows, [slot.window]: { ...limits.windows?.[slot.window], [slot.rule]: value } };
  }
  return limits;
}

export function kindOf(rule: Slot["rule"]): NumberKind {
  return rule === "maxFailureRatio" ? "share" : rule === "maxUsageRatio" ? "ratio" : "count";
}
