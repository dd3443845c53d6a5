import { MessageSquareText } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NoticesHeader } from "@/components/notices/notices-header";
import { RequestReviewDialog } from "@/components/reviews/request-dialog";
import { ReviewEntry } from "@/components/reviews/review-entry";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listReviews } from "@/lib/reviews/list-reviews";
import { accountOptions } from "@/lib/usage/account-names";

export default async function OwnReviewsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const { cursor } = await readPageQuery(pageQuerySchema, searchParams);
  const [t, { items, nextCursor }, accounts] = await Promise.all([
    getTranslations("reviews"),
    listReviews(actor, { cursor, limit: 20 }),
    accountOptions(actor.tenantId),
  ]);
  return (
    <>
      <NoticesHeader page="reviews" actions={accounts.length > 0 && <RequestReviewDialog accounts={accounts} />} />
      <Card flush>
        {items.length === 0 && (
          <EmptyState icon={<MessageSquareText />} title={t("none")} description={t("noneHint")} />
        )}
        <ul className="divide-y">
          {items.map((review) => (
            <ReviewEntry key={review.id} review={review} />
          ))}
        </ul>
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
