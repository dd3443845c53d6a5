import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

const TONES = { high: "danger", medium: "warn", low: "neutral" } as const;

export function PriorityBadge({ score }: { score: number }): ReactNode {
  const t = useTranslations("signals");
  const priority = score >= 70 ? "high" : score >= 50 ? "medium" : "low";
  return (
    <span title={t("priorityHint")}>
      <Badge tone={TONES[priority]}>{t(`priority.${priority}`, { score })}</Badge>
    </span>
  );
}
