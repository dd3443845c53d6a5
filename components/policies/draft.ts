import type { PolicyLayers } from "@/lib/limits/policy";
import type { PartialPolicy } from "@/lib/limits/policy-schema";
import type { Target } from "@/lib/tenants/target";

/** What an editor changes: one layer of one level. The fleet has no target. */
export interface Subject {
  target: Target | null;
  layer: keyof PolicyLayers;
  layers: PolicyLayers;
  version: number;
}

/** A change that has been typed and checked, and awaits its confirmation. */
export interface Draft extends Subject {
  proposed: PartialPolicy;
}

export function isTightening({ layer }: Subject): boolean {
  return layer.endsWith("Tightening");
}
