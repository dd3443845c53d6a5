import Link from "next/link";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { WindowFilter } from "@/components/fleet/figures";
import { FreshnessNote } from "@/components/fleet/freshness-note";
import { BucketCard, ProviderCard, ReadAttackCard } from "@/components/fleet/health-cards";
import { QueueCard, StuckCards } from "@/components/fleet/short-lists";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, StatGroup } from "@/components/ui/stat";
import { TimeChart } from "@/components/ui/time-chart";
import { currentActor } from "@/lib/auth/current";
import { FLEET_WINDOWS, fleetQuerySchema, readFleet } from "@/lib/fleet/read-fleet";
import { answeredTrips } from "@/lib/fleet/read-traffic";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { formatFor } from "@/lib/i18n/format";
import { listQueue } from "@/lib/signals/list-queue";

export default async function FleetPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const query = await readPageQuery(fleetQuerySchema, searchParams);
  const [t, locale, fleet, queue] = await Promise.all([
    getTranslations("fleet"),
    getLocale(),
    readFleet(actor, query),
    listQueue(actor, { status: "OPEN", limit: 5, cursor: 0 }),
  ]);
  const { number } = formatFor(locale);
  const { totals, counts } = fleet;
  const points = fleet.series.map(({ at, found, payments, refusals, ...point }) => ({
    ...{ at, found, payments, refusals },
    unresolved: point.notFound + point.rejected,
    errors: point.failed + point.throttled,
  }));
  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("size", counts)}
        actions={
          <>
            <FreshnessNote freshness={fleet} />
            <WindowFilter windows={FLEET_WINDOWS} />
          </>
        }
      />
      <StatGroup>
        <Stat label={t("stats.trips")} value={number(answeredTrips(totals))} hint={t("stats.tripsHint")} />
        <Stat label={t("stats.payments")} value={number(totals.payments)} hint={t("stats.window", query)} />
        <Stat label={t("stats.refusals")} value={number(totals.refusals)} hint={t("stats.window", query)} />
        <Stat
          label={t("stats.exceeded")}
          value={
            <Link href="/admin/contas?only=EXCEEDED" className="hover:underline">
              {number(counts.exceededAccounts)}
            </Link>
          }
          hint={
            <Link href="/admin/contas?only=NEAR" className="hover:underline">
              {t("stats.near", counts)}
            </Link>
          }
        />
      </StatGroup>
      <div className="grid gap-5 xl:grid-cols-3">
        <BucketCard bucket={fleet.bucket} />
        <ReadAttackCard readAttack={fleet.readAttack} />
        <ProviderCard provider={fleet.provider} />
      </div>
      <div className="grid items-start gap-5 lg:grid-cols-[3fr_2fr]">
        <QueueCard queue={queue} />
        <StuckCards fleet={fleet} />
      </div>
      <Card title={t("traffic.title")}>
        <TimeChart
          label={t("traffic.title")}
          points={points}
          series={[
            { key: "found", label: t("traffic.found"), tone: "accent" },
            { key: "unresolved", label: t("traffic.unresolved"), tone: "warn" },
            { key: "errors", label: t("traffic.errors"), tone: "neutral" },
            { key: "refusals", label: t("stats.refusals"), tone: "danger" },
            { key: "payments", label: t("stats.payments"), tone: "ok", line: true },
          ]}
        />
      </Card>
    </>
  );
}
