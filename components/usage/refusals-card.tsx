import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { DownloadLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { RefusalsTable } from "./refusals-table";

export function RefusalsCard({
  exportHref,
  ...table
}: ComponentProps<typeof RefusalsTable> & { exportHref?: string }): ReactNode {
  const t = useTranslations();
  return (
    <Card
      flush
      title={t("usage.refusals.title")}
      description={t("usage.refusals.description")}
      actions={
        exportHref &&
        table.refusals.items.length > 0 && (
          <DownloadLink size="sm" href={exportHref}>
            {t("common.exportCsv")}
          </DownloadLink>
        )
      }
    >
      <RefusalsTable {...table} />
    </Card>
  );
}
