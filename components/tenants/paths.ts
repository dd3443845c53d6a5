import type { Target } from "@/lib/tenants/target";

export function targetPath({ type, id }: Target): string {
  return `/admin/${type === "tenant" ? "tenants" : "contas"}/${id}`;
}
