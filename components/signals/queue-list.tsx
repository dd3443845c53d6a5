import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { targetPath } from "@/components/tenants/paths";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { useFormat } from "@/lib/i18n/use-format";
import { sentenceValues } from "@/lib/signals/describe-signal";
import type { QueueItem, Signal } from "@/lib/signals/schemas";
import { PriorityBadge } from "./priority-badge";
import { ReviewDialog } from "./review-dialog";

interface QueueListProps {
  items: QueueItem[];
  canReview: boolean;
  /** The account or tenant whose page this is, which needs no heading or link. */
  currentId?: string;
}

export function pathOf({ targetType, targetId }: QueueItem): string {
  return targetPath({ type: targetType, id: targetId });
}

export function QueueList({ items, canReview, currentId }: QueueListProps): ReactNode {
  return (
    <ol className="divide-y">
      {items.map((item) => (
        <li key={item.targetId} aria-label={item.name} className="break-inside-avoid space-y-2.5 px-4 py-3.5">
          {item.targetId !== currentId && <Heading item={item} />}
          <ul className="space-y-2.5">
            {item.signals.map((signal) => (
              <SignalRow key={signal.id} signal={signal} tenantId={item.tenantId} canReview={canReview} />
            ))}
          </ul>
        </li>
      ))}
    </ol>
  );
}

function Heading({ item }: { item: QueueItem }): ReactNode {
  const t = useTranslations("signals");
  return (
    <div className="flex items-start justify-between gap-3">
      <div className="wrap-anywhere flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5 pt-1">
        <PriorityBadge score={item.score} />
        <Link href={pathOf(item)} prefetch={false} className="font-semibold hover:underline">
          {item.name}
        </Link>
        <span className="text-muted">{item.targetType === "tenant" ? t("wholeTenant") : item.tenantName}</span>
        {item.stopped && <Badge>{t("stopped")}</Badge>}
      </div>
      <ButtonLink size="sm" href={pathOf(item)} prefetch={false}>
        {t("open")}
        <ChevronRight />
      </ButtonLink>
    </div>
  );
}

function SignalRow({
  signal,
  tenantId,
  canReview,
}: {
  signal: Signal;
  tenantId: string;
  canReview: boolean;
}): ReactNode {
  const t = useTranslations("signals");
  const format = useFormat();
  const { id, kind, status, note, reviewedBy, reviewedAt } = signal;
  const sentence = t(`sentence.${kind}`, sentenceValues(signal.evidence, format));
  const actions = status === "OPEN" ? (["SNOOZE", "DISMISS"] as const) : (["REOPEN"] as const);
  return (
    <li aria-label={t(`kind.${kind}`)} className="flex flex-wrap items-start justify-between gap-x-4 border-l-2 pl-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-80">
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{t(`kind.${kind}`)}</span>
          {status !== "OPEN" && (
            <Badge>{t(`status.${status}`, { until: format.dateTime(signal.snoozedUntil ?? 0) })}</Badge>
          )}
          <span className="text-muted text-xs">
            {signal.ongoing
              ? t("ongoing", { since: format.dateTime(signal.firstSeenAt) })
              : t("past", { at: format.dateTime(signal.lastSeenAt) })}
          </span>
        </p>
        <p>
          {sentence}{" "}
          {kind === "SPREAD_SCAN" && (
            <Link href={`/admin/contas?tenantId=${tenantId}&window=7d&sort=usageRatio`} className="link">
              {t("seeAccounts")}
            </Link>
          )}
        </p>
        {note && reviewedBy && reviewedAt && (
          <p className="text-muted text-xs leading-5">
            {t("reviewed", { by: reviewedBy, at: format.dateTime(reviewedAt), note })}
          </p>
        )}
      </div>
      {canReview && (
        <div className="flex max-sm:-ml-2.5">
          {actions.map((action) => (
            <ReviewDialog key={action} id={id} action={action} sentence={sentence} />
          ))}
        </div>
      )}
    </li>
  );
}
