import { PaintBucket } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { BucketDialog } from "@/components/policies/bucket-dialog";
import { targetPath } from "@/components/tenants/paths";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPagination } from "@/components/ui/pagination";
import { Stat, StatGroup } from "@/components/ui/stat";
import { EmptyState } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { useFormat } from "@/lib/i18n/use-format";
import { INSTITUTION } from "@/lib/meter/buckets";
import { pageQuerySchema } from "@/lib/platform/paging";
import { INSTITUTION_PRESETS } from "@/lib/policies/bucket-presets";
import { type BucketLevel, listResizedBuckets, type PayerBucket, readBucketLevel } from "@/lib/policies/bucket-sizes";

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

function InstitutionLevel({ bucket }: { bucket: BucketLevel }): ReactNode {
  const t = useTranslations("policies.buckets");
  const format = useFormat();
  const [category] = Object.entries(INSTITUTION_PRESETS).find(
    ([, size]) => size.capacity === bucket.capacity && size.refillPerMinute === bucket.refillPerMinute,
  ) ?? ["—"];
  return (
    <StatGroup>
      {(["tokens", "capacity", "refillPerMinute"] as const).map((name) => (
        <Stat key={name} label={t(name)} value={format.number(bucket[name])} />
      ))}
      <Stat label={t("centralBankCategory")} value={category} />
    </StatGroup>
  );
}

function PayersTable({ payers, canResize }: { payers: PayerBucket[]; canResize: boolean }): ReactNode {
  const t = useTranslations("policies.buckets");
  const format = useFormat();
  return (
    <Table
      label={t("payer.title")}
      head={
        <>
          <Th>{t("document")}</Th>
          <Th secondary numeric>
            {t("tokens")}
          </Th>
          <Th numeric>{t("capacity")}</Th>
          <Th secondary numeric>
            {t("refillPerMinute")}
          </Th>
          {canResize && <ActionsTh />}
        </>
      }
    >
      {payers.map((payer) => (
        <Tr key={payer.document}>
          <Td>
            <p className="whitespace-nowrap font-medium">{format.document(payer.document)}</p>
            <p className="wrap-anywhere flex flex-wrap gap-x-3 text-muted text-xs">
              {payer.accounts.map(({ id, name }) => (
                <Link key={id} href={targetPath({ type: "account", id })} className="link">
                  {name}
                </Link>
              ))}
              {payer.accountCount > payer.accounts.length && `+${payer.accountCount - payer.accounts.length}`}
            </p>
          </Td>
          <Td secondary numeric>
            {format.number(payer.tokens)}
          </Td>
          <Td numeric>{format.number(payer.capacity)}</Td>
          <Td secondary numeric>
            {format.number(payer.refillPerMinute)}
          </Td>
          {canResize && (
            <Td numeric>
              <BucketDialog trigger={<Button size="sm">{t("resize")}</Button>} owner={payer.document} size={payer} />
            </Td>
          )}
        </Tr>
      ))}
    </Table>
  );
}
