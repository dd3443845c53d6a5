import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { EvidenceDrawer } from "@/components/enforcement/evidence-drawer";
import { EvidenceSummary } from "@/components/enforcement/evidence-summary";
import { LimitsList } from "@/components/policies/limits-list";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { Review } from "@/lib/reviews/review";

const TONES = { PENDING: "accent", APPROVED: "ok", DECLINED: "neutral" } as const;

/** One request and its answer. `actions` stand beside the button that opens its numbers. */
export function ReviewEntry({
  review,
  withTenant,
  actions,
}: {
  review: Review;
  withTenant?: boolean;
  actions?: ReactNode;
}): ReactNode {
  const t = useTranslations("reviews");
  return (
    <li className="flex break-inside-avoid flex-wrap items-start justify-between gap-x-4 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-72 space-y-1.5">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          <Badge tone={TONES[review.status]}>{t(`status.${review.status}`)}</Badge>
          {review.accountName}
          {withTenant && <span className="font-normal text-muted">{review.tenantName}</span>}
        </p>
        <p className="whitespace-pre-line">{review.message}</p>
        <LimitsList limits={review.limits} />
        <EvidenceSummary evidence={review.evidence} />
        <p className="text-muted text-xs">
          <Time at={review.createdAt} /> · {review.requestedBy}
        </p>
        {review.answeredAt && (
          <div className="mt-3 space-y-1.5 border-line-strong border-l-2 pl-3">
            <p className="text-muted text-xs">
              {t("reply")} · <Time at={review.answeredAt} />
            </p>
            <p className="whitespace-pre-line">{review.reply}</p>
            {review.granted && <LimitsList limits={review.granted} />}
          </div>
        )}
      </div>
      <div className="flex gap-2 print:hidden">
        <EvidenceDrawer evidence={review.evidence} />
        {actions}
      </div>
    </li>
  );
}
