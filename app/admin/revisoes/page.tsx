import { MessageSquareText } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ReviewEntry } from "@/components/reviews/review-entry";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FilterBar, SegmentedFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listReviews, reviewQuerySchema } from "@/lib/reviews/list-reviews";
import { ReviewStatus } from "@/prisma/generated/enums";

export default async function ReviewsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const { status = "PENDING", cursor } = await readPageQuery(reviewQuerySchema, searchParams);
  const { items, nextCursor } = await listReviews(actor, { status, cursor, limit: 20 });
  const t = await getTranslations("reviews");
  const options = Object.values(ReviewStatus).map((value) => ({ value, label: t(`filter.${value}`) }));
  return (
    <>
      <PageHeader title={t("title")} description={t("adminDescription")} />
      <FilterBar>
        <SegmentedFilter param="status" label={t("filter.label")} options={options} defaultValue="PENDING" />
      </FilterBar>
      <Card flush>
        {items.length === 0 && (
          <EmptyState icon={<MessageSquareText />} title={t("none")} description={t("adminNoneHint")} />
        )}
        <ul className="divide-y">
          {items.map((review) => (
            <ReviewEntry
              key={review.id}
              review={review}
              withTenant
              actions={
                <ButtonLink size="sm" href={`/admin/revisoes/${review.id}`}>
                  {t("open")}
                </ButtonLink>
              }
            />
          ))}
        </ul>
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
