import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { AutoRefresh } from "@/components/ui/live";
import type { Freshness } from "@/lib/fleet/read-freshness";
import { useFormat } from "@/lib/i18n/use-format";

const LATE_SECONDS = 60;

/** Says how old the page's figures are, and keeps the page up to date. */
export function FreshnessNote({ freshness }: { freshness: Freshness }): ReactNode {
  const t = useTranslations("fleet.freshness");
  const format = useFormat();
  const { at, updatedAt, oldestReadAt, unreadAccounts } = freshness;
  const ageOf = (time: string): number => (Date.parse(at) - Date.parse(time)) / 1000;
  return (
    <div className="text-muted text-xs leading-5 max-sm:w-full sm:text-right">
      <AutoRefresh seconds={5} />
      {!updatedAt ? (
        <Badge>{t("never")}</Badge>
      ) : ageOf(updatedAt) > LATE_SECONDS ? (
        <Badge tone="warn">{t("late", { age: format.duration(ageOf(updatedAt)) })}</Badge>
      ) : (
        <p>{t("updated", { at: format.time(updatedAt) })}</p>
      )}
      {unreadAccounts > 0 ? (
        <p>{t("unread", { unreadAccounts })}</p>
      ) : (
        oldestReadAt && <p>{t("oldest", { age: format.duration(ageOf(oldestReadAt)) })}</p>
      )}
    </div>
  );
}
