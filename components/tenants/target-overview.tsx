import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountNumbers, EvidenceStats } from "@/components/enforcement/evidence-view";
import { HistoryCard } from "@/components/enforcement/history-card";
import { LadderCard } from "@/components/enforcement/ladder-card";
import { TargetSignals } from "@/components/signals/target-signals";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CursorPagination } from "@/components/ui/pagination";
import { hasRole } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { gatherEvidence } from "@/lib/enforcement/evidence";
import { listActions, standingActions } from "@/lib/enforcement/list-actions";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listReviews } from "@/lib/reviews/list-reviews";
import { scopeOf, type Target } from "@/lib/tenants/target";
import { DetailsCard } from "./details-card";
import { readDetail } from "./read-detail";
import { TargetHeader } from "./target-header";
import { WorstAccountsCard } from "./worst-accounts-card";

type Props = { actor: Actor; target: Target; searchParams: SearchParams };

export async function TargetOverview({ actor, target, searchParams }: Props): Promise<ReactNode> {
  const detail = await readDetail(actor, target);
  const { cursor } = await readPageQuery(pageQuerySchema, searchParams);
  const [t, evidence, standing, history, reviews] = await Promise.all([
    getTranslations("console"),
    gatherEvidence(target),
    standingActions(actor, target),
    listActions(actor, target, { limit: 10, cursor }),
    listReviews(actor, { ...scopeOf(target), status: "PENDING", limit: 3 }),
  ]);
  const [measured] = evidence.accounts;
  return (
    <>
      <TargetHeader detail={detail} />
      {reviews.items.map(({ id, accountName }) => (
        <Callout
          key={id}
          actions={
            <ButtonLink size="sm" href={`/admin/revisoes/${id}`}>
              {t("openReview")}
            </ButtonLink>
          }
        >
          {t("pendingReview", { accountName })}
        </Callout>
      ))}
      <EvidenceStats evidence={evidence} />
      <TargetSignals actor={actor} targetId={target.id} />
      <div className="grid items-start gap-5 xl:grid-cols-[4fr_3fr]">
        <LadderCard
          target={target}
          name={detail.name}
          standing={standing}
          now={Date.parse(evidence.measuredAt)}
          canAct={hasRole(actor, "operator")}
        />
        <DetailsCard actor={actor} target={target} detail={detail} bucket={measured?.bucket} />
      </div>
      {target.type === "account" && measured ? (
        <AccountNumbers account={measured} />
      ) : (
        <WorstAccountsCard tenantId={target.id} evidence={evidence} canCreate={hasRole(actor, "admin")} />
      )}
      <HistoryCard actions={history.items} footer={<CursorPagination nextCursor={history.nextCursor} />} />
    </>
  );
}
