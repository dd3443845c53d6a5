import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

export function PoliciesHeader(): ReactNode {
  const t = useTranslations("policies");
  const tabs = [
    { href: "/admin/politicas", label: t("fleet") },
    { href: "/admin/politicas/excecoes", label: t("exceptions.title") },
  ];
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <Tabs label={t("title")} tabs={tabs} />
    </>
  );
}
