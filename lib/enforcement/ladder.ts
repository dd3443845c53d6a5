import type { EnforcementKind, TenantStatus } from "@/prisma/generated/enums";

/** The rungs in force that each action ends on the same target. */
export const ENDS: Record<EnforcementKind, EnforcementKind[]> = {
  WARN: ["WARN"],
  TIGHTEN: ["TIGHTEN"],
  LIFT: ["TIGHTEN"],
  SUSPEND: ["SUSPEND"],
  DISABLE: ["SUSPEND", "DISABLE"],
  REACTIVATE: ["SUSPEND", "DISABLE"],
};

/** The actions that stay in force. The other two only end something. */
export const RESTRICTIONS: EnforcementKind[] = ["WARN", "TIGHTEN", "SUSPEND", "DISABLE"];

export function statusAfter(action: EnforcementKind, status: TenantStatus): TenantStatus {
  if (action === "REACTIVATE") return "ACTIVE";
  if (action === "DISABLE") return "DISABLED";
  // Suspending must never hand a disabled tenant its reads back.
  return action === "SUSPEND" && status === "ACTIVE" ? "SUSPENDED" : status;
}
