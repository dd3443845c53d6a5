"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Drawer } from "@/components/ui/dialog";
import type { Evidence } from "@/lib/enforcement/evidence";
import { useFormat } from "@/lib/i18n/use-format";
import { EvidenceView } from "./evidence-view";

/** A client component, so that a list sends each row's numbers and not each row's rendered tables. */
export function EvidenceDrawer({ evidence }: { evidence: Evidence }): ReactNode {
  const t = useTranslations("enforcement.evidence");
  const format = useFormat();
  return (
    <Drawer
      wide
      trigger={<Button size="sm">{t("open")}</Button>}
      title={t("title")}
      description={t("frozenAt", { time: format.dateTime(evidence.measuredAt) })}
    >
      <EvidenceView evidence={evidence} tall />
    </Drawer>
  );
}
