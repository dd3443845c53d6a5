import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { TenantStatus } from "@/prisma/generated/enums";

/** A tenant's status; or, given its `tenantStatus` too, an account's. */
export function StatusBadge({
  status,
  tenantStatus,
}: {
  status: TenantStatus;
  tenantStatus?: TenantStatus;
}): ReactNode {
  const t = useTranslations("console.status");
  const stops = [
    tenantStatus && status !== "ACTIVE" && "account.SUSPENDED",
    (tenantStatus ?? status) !== "ACTIVE" && `tenant.${tenantStatus ?? status}`,
  ].filter((stop) => typeof stop === "string");
  if (stops.length === 0) return <Badge tone="ok">{t(tenantStatus ? "account.ACTIVE" : "tenant.ACTIVE")}</Badge>;
  return stops.map((stop) => (
    <Badge key={stop} tone="danger">
      {t(stop)}
    </Badge>
  ));
}
