import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { LevelEditor } from "@/components/policies/level-editor";
import { declineReviewAction } from "@/components/reviews/actions";
import { ReviewEntry } from "@/components/reviews/review-entry";
import { TargetSignals } from "@/components/signals/target-signals";
import { targetPath } from "@/components/tenants/paths";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { TextareaField } from "@/components/ui/fields";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/auth/access";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readReview } from "@/lib/reviews/list-reviews";

export default async function ReviewPage({ params }: { params: Promise<{ reviewId: string }> }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const review = await orNotFound(readReview(actor, (await params).reviewId));
  const t = await getTranslations("reviews");
  const target = { type: "account", id: review.accountId } as const;
  const isPending = review.status === "PENDING";
  const decline = (
    <ConfirmDialog
      trigger={<Button>{t("decline.verb")}</Button>}
      title={t("decline.title")}
      description={t("decline.description")}
      confirmLabel={t("decline.verb")}
      successMessage={t("decline.done")}
      action={declineReviewAction}
      values={{ reviewId: review.id }}
    >
      <TextareaField name="reply" label={t("decline.reply")} />
    </ConfirmDialog>
  );
  return (
    <>
      <PageHeader
        title={t("of", { name: review.accountName })}
        description={isPending && t("howToApprove")}
        back={{ href: "/admin/revisoes", label: t("title") }}
        actions={
          <>
            <ButtonLink href={targetPath(target)}>{t("seeAccount")}</ButtonLink>
            {isPending && hasRole(actor, "operator") && decline}
          </>
        }
      />
      <Card flush>
        <ul>
          <ReviewEntry review={review} withTenant />
        </ul>
      </Card>
      <TargetSignals actor={actor} targetId={review.accountId} />
      {isPending && <LevelEditor actor={actor} target={target} review={review} />}
    </>
  );
}
