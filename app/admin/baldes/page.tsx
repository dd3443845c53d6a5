import { PaintBucket } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { BucketDialog } from "@/components/policies/bucket-dialog";
import { InstitutionLevel } from "@/components/policies/institution-level";
import { PayersTable } from "@/components/policies/payers-table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { INSTITUTION } from "@/lib/meter/buckets";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listResizedBuckets, readBucketLevel } from "@/lib/policies/bucket-sizes";

export default async function BucketsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const [t, institution, payers] = await Promise.all([
    getTranslations("policies.buckets"),
    readBucketLevel(actor, INSTITUTION),
    listResizedBuckets(actor, await readPageQuery(pageQuerySchema, searchParams)),
  ]);
  const canResize = hasRole(actor, "operator");
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <Card
        title={t("institution.title")}
        description={t("institution.description")}
        actions={
          canResize && (
            <BucketDialog trigger={<Button size="sm">{t("resize")}</Button>} owner={INSTITUTION} size={institution} />
          )
        }
      >
        <InstitutionLevel bucket={institution} />
      </Card>
      <Card
        flush
        title={t("payer.title")}
        description={t("payer.description")}
        actions={canResize && <BucketDialog trigger={<Button size="sm">{t("payer.choose")}</Button>} />}
      >
        {payers.items.length === 0 ? (
          <EmptyState icon={<PaintBucket />} title={t("payer.none")} description={t("payer.noneHint")} />
        ) : (
          <PayersTable payers={payers.items} canResize={canResize} />
        )}
        <CursorPagination nextCursor={payers.nextCursor} />
      </Card>
    </>
  );
}
