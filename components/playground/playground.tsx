"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LiveIndicator } from "@/components/ui/live";
import { ClosedNotice } from "@/components/usage/closed-notice";
import { BucketCard, CountsCard } from "@/components/usage/limit-cards";
import { RatioBars } from "@/components/usage/ratio-bar";
import { type Rendered, useScreen } from "@/components/usage/use-screen";
import type { WindowStanding } from "@/lib/limits/usage";
import type { AccountScreen } from "@/lib/usage/screens";
import { Requests } from "./requests";

export function Playground({ rendered }: { rendered: Rendered<AccountScreen> }): ReactNode {
  const t = useTranslations();
  const queries = useQueryClient();
  const { id } = rendered.data.account;
  const { screen, failing } = useScreen(`accounts/${id}`, rendered);
  const shortest = screen.usage.windows[0] as WindowStanding;
  return (
    <div className="grid items-start gap-5 lg:grid-cols-2">
      <Requests accountId={id} onAnswer={() => queries.invalidateQueries()} />
      <div className="min-w-0 space-y-5">
        <div className="flex flex-wrap items-center gap-3">
          <StateBadge state={screen.usage.state} />
          <LiveIndicator failing={failing} />
          <ButtonLink size="sm" className="ml-auto" href={`/balde/${id}?window=${shortest.window}`}>
            {t("playground.openAccount")}
          </ButtonLink>
        </div>
        <div className="grid gap-5 sm:grid-cols-2">
          <CountsCard {...screen} />
          <BucketCard {...screen} />
        </div>
        <Card
          title={t("usage.inWindow", { window: shortest.window })}
          description={t("playground.floor", { lookups: shortest.lookups, floor: shortest.minLookups })}
        >
          <div className="grid grid-cols-2 gap-5">
            <RatioBars usage={shortest} />
          </div>
        </Card>
        <ClosedNotice {...screen} />
      </div>
    </div>
  );
}
