import { FileText, Gauge } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import type { AccountDetail, TenantDetail } from "@/lib/tenants/read-target";
import { targetPath } from "./paths";
import { StatusBadge } from "./status-badge";

/** The top of each of a tenant's or an account's pages. */
export function TargetHeader({ detail }: { detail: TenantDetail | AccountDetail }): ReactNode {
  const t = useTranslations("console");
  const account = "tenantId" in detail ? detail : null;
  const path = targetPath({ type: account ? "account" : "tenant", id: detail.id });
  const back = account
    ? { href: targetPath({ type: "tenant", id: account.tenantId }), label: account.tenantName }
    : { href: "/admin/tenants", label: t("tenants") };
  const tabs = [
    { href: path, label: t("tabs.overview") },
    { href: `${path}/politica`, label: t("tabs.policy") },
    { href: `${path}/aperto`, label: t("tabs.tightening") },
    ...(account ? [] : [{ href: `${path}/acesso`, label: t("tabs.access") }]),
  ];
  return (
    <>
      <PageHeader
        title={detail.name}
        back={back}
        badges={<StatusBadge {...detail} />}
        actions={
          <>
            <ButtonLink href={`${path}/balde`}>
              <Gauge />
              {t("integratorScreen")}
            </ButtonLink>
            <ButtonLink href={`${path}/dossie`} prefetch={false}>
              <FileText />
              {t("caseFile")}
            </ButtonLink>
          </>
        }
      />
      <Tabs label={t("tabs.label")} tabs={tabs} />
    </>
  );
}
