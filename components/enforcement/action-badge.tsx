import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Notice } from "@/lib/enforcement/notices";

export const ACTION_TONES: Record<Notice["kind"], Tone> = {
  WARN: "warn",
  TIGHTEN: "warn",
  LIFT: "ok",
  SUSPEND: "danger",
  DISABLE: "danger",
  REACTIVATE: "ok",
  SCHEDULED: "accent",
};

export function ActionBadge({ action }: { action: Notice["kind"] }): ReactNode {
  const t = useTranslations("enforcement.name");
  return <Badge tone={ACTION_TONES[action]}>{t(action)}</Badge>;
}
