import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { SortableTh } from "@/components/ui/filters";
import { ROW_LINK, Table, Td, Tr } from "@/components/ui/table";
import type { FleetTenant } from "@/lib/fleet/list-tenants";
import { useFormat } from "@/lib/i18n/use-format";
import { FigureCells, FigureHeadings } from "./figures";

export function TenantsTable({ tenants }: { tenants: FleetTenant[] }): ReactNode {
  const t = useTranslations("fleet");
  const format = useFormat();
  return (
    <Table
      label={t("tenants.title")}
      head={
        <>
          <SortableTh column="name">{t("columns.tenant")}</SortableTh>
          <SortableTh column="state" numeric secondary>
            {t("columns.limits")}
          </SortableTh>
          <SortableTh column="accounts" numeric secondary>
            {t("accounts.title")}
          </SortableTh>
          <FigureHeadings />
        </>
      }
    >
      {tenants.map((tenant) => (
        <Tr key={tenant.id}>
          <Td className="wrap-anywhere">
            <Link href={`/admin/tenants/${tenant.id}`} prefetch={false} className={ROW_LINK}>
              {tenant.name}
            </Link>{" "}
            {tenant.status !== "ACTIVE" && <Badge tone="danger">{t(`tenants.${tenant.status}`)}</Badge>}
            <div className="mt-1 flex flex-wrap gap-1 md:hidden">
              <Limits tenant={tenant} />
            </div>
          </Td>
          <Td numeric secondary className="space-x-1">
            <Limits tenant={tenant} />
          </Td>
          <Td numeric secondary>
            {format.number(tenant.accounts)}
          </Td>
          <FigureCells figures={tenant} />
        </Tr>
      ))}
    </Table>
  );
}

function Limits({ tenant: { exceededAccounts, nearAccounts } }: { tenant: FleetTenant }): ReactNode {
  const t = useTranslations("fleet.tenants");
  if (exceededAccounts + nearAccounts === 0) return <Badge tone="ok">{t("allWithin")}</Badge>;
  return (
    <>
      {exceededAccounts > 0 && <Badge tone="danger">{t("exceeded", { count: exceededAccounts })}</Badge>}
      {nearAccounts > 0 && <Badge tone="warn">{t("near", { count: nearAccounts })}</Badge>}
    </>
  );
}
