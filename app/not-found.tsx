import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PublicShell } from "@/components/shell/public-shell";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  const t = useTranslations("shell.notFound");
  return (
    <PublicShell title={t("title")} description={t("description")}>
      <ButtonLink href="/">{t("home")}</ButtonLink>
    </PublicShell>
  );
}
