import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Enforcement } from "@/lib/enforcement/list-actions";
import { ActionEntry } from "./action-entry";

export function HistoryCard({ actions, footer }: { actions: Enforcement[]; footer: ReactNode }): ReactNode {
  const t = useTranslations("enforcement.history");
  return (
    <Card flush title={t("title")}>
      {actions.length === 0 ? (
        <EmptyState icon={<ShieldCheck />} title={t("none")} />
      ) : (
        <ul className="divide-y">
          {actions.map((entry) => (
            <ActionEntry key={entry.id} entry={{ ...entry, kind: entry.action }} />
          ))}
        </ul>
      )}
      {footer}
    </Card>
  );
}
