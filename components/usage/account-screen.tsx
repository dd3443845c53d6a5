"use client";

import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, StateBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy";
import { LiveIndicator } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { useFormat } from "@/lib/i18n/use-format";
import type { WindowStanding } from "@/lib/limits/usage";
import type { AccountScreen as Screen } from "@/lib/usage/screens";
import { ClosedNotice } from "./closed-notice";
import { BucketCard, CountsCard, HeadroomCard } from "./limit-cards";
import { PolicyDrawer } from "./policy-drawer";
import { isUnderFloor, RatioBars } from "./ratio-bar";
import { RefusalsCard } from "./refusals-card";
import { type Area, screenPaths } from "./screen-url";
import { TrafficChart, UncountedChart } from "./traffic-chart";
import { type Rendered, useScreen } from "./use-screen";
import { WindowPicker, WindowTotals } from "./window-totals";
import { WindowsTable } from "./windows-table";

export function AccountScreen({ area, rendered }: { area: Area; rendered: Rendered<Screen> }): ReactNode {
  const t = useTranslations("usage");
  const format = useFormat();
  const { screen, loading, failing } = useScreen(`accounts/${rendered.data.account.id}`, rendered);
  const { account, usage, window, traffic } = screen;
  const chosen = usage.windows.find((candidate) => candidate.window === window) as WindowStanding;
  const isPortal = area === "portal";
  return (
    <>
      <PageHeader
        title={account.name}
        back={{ href: screenPaths(area, window).tenant(account.tenantId), label: t("title") }}
        badges={
          <>
            {account.status === "SUSPENDED" && <Badge tone="danger">{t("suspended")}</Badge>}
            <StateBadge state={usage.state} />
            <LiveIndicator failing={failing} />
          </>
        }
        description={
          <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
            {format.document(account.document)}
            <Copyable value={account.id} />
          </span>
        }
        actions={
          <>
            <PolicyDrawer
              policy={screen.policy}
              actions={isPortal && <ButtonLink href={`/revisoes?conta=${account.id}`}>{t("askReview")}</ButtonLink>}
            />
            <ButtonLink href={isPortal ? `/consultas?accountId=${account.id}` : `/admin/contas/${account.id}`}>
              {t(isPortal ? "seeLookups" : "manage")}
            </ButtonLink>
          </>
        }
      />
      <ClosedNotice {...screen} />
      <div className="grid gap-5 md:grid-cols-3">
        <HeadroomCard {...screen} />
        <CountsCard {...screen} />
        <BucketCard {...screen} />
      </div>
      <WindowPicker title={t("inWindow", { window })} />
      <div aria-busy={loading} className={clsx("space-y-5", loading && "opacity-60 transition-opacity delay-200")}>
        <WindowTotals totals={chosen} />
        <div className="grid gap-5 md:grid-cols-3">
          <Card
            title={t("traffic.title")}
            description={t("traffic.description", { step: format.duration(traffic.stepSeconds) })}
            className="md:col-span-2"
          >
            <TrafficChart traffic={traffic} />
          </Card>
          <Card title={t("ratios.title")} description={t("ratios.description")}>
            <div className="space-y-4">
              <RatioBars usage={chosen} />
              <p className="border-t pt-3 text-muted text-xs leading-5">
                {t(isUnderFloor(chosen) ? "ratios.underFloor" : "ratios.overFloor", {
                  lookups: chosen.lookups,
                  floor: chosen.minLookups,
                })}
              </p>
            </div>
          </Card>
        </div>
        <Card flush title={t("windows.title")} description={t("windows.description")}>
          <WindowsTable windows={usage.windows} chosen={window} />
        </Card>
        {chosen.uncountedLookups > 0 && (
          <Card
            title={t("uncounted.title")}
            description={t(usage.enforcedOnPixOut ? "uncounted.earlier" : "uncounted.description")}
          >
            <UncountedChart traffic={traffic} />
          </Card>
        )}
        <RefusalsCard
          refusals={screen.refusals}
          exportHref={isPortal ? `/api/portal/refusals/export?accountId=${account.id}` : undefined}
          shallow
        />
      </div>
    </>
  );
}
