import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Evidence } from "@/lib/enforcement/evidence";

/** The frozen numbers in one sentence. */
export function EvidenceSummary({ evidence }: { evidence: Evidence }): ReactNode {
  const t = useTranslations("enforcement.evidence");
  const month = evidence.totals.find(({ window }) => window === "30d");
  return month && <p className="text-muted text-xs">{t("summary", month)}</p>;
}
