import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";

export function NoticesHeader({ page, actions }: { page: "notices" | "reviews"; actions?: ReactNode }): ReactNode {
  const t = useTranslations();
  const tabs = [
    { href: "/avisos", label: t("notices.title") },
    { href: "/revisoes", label: t("reviews.title") },
  ];
  return (
    <>
      <PageHeader title={t(`${page}.title`)} description={t(`${page}.description`)} actions={actions} />
      <Tabs label={t("notices.tabs")} tabs={tabs} />
    </>
  );
}
