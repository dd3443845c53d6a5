import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";

export function PageNotFound(): ReactNode {
  const t = useTranslations("shell.notFound");
  return (
    <>
      <PageHeader title={t("title")} />
      <EmptyState icon={<SearchX />} title={t("description")} action={<ButtonLink href="/">{t("home")}</ButtonLink>} />
    </>
  );
}
