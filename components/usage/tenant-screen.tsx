"use client";

import { clsx } from "clsx";
import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { SearchFilter, SegmentedFilter } from "@/components/ui/filters";
import { LiveIndicator } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { useFormat } from "@/lib/i18n/use-format";
import { STATES } from "@/lib/limits/rules";
import type { TenantScreen as Screen } from "@/lib/usage/screens";
import { AccountsTable } from "./accounts-table";
import { RefusalsCard } from "./refusals-card";
import type { Area } from "./screen-url";
import { type Rendered, useScreen } from "./use-screen";
import { WindowPicker, WindowTotals } from "./window-totals";

interface TenantScreenProps {
  area: Area;
  tenantId: string;
  rendered: Rendered<Screen>;
  back?: { href: string; label: string };
}

export function TenantScreen({ area, tenantId, rendered, back }: TenantScreenProps): ReactNode {
  const t = useTranslations("usage");
  const format = useFormat();
  const { screen, loading, failing } = useScreen(`tenants/${tenantId}`, rendered);
  const { usage } = screen;
  const accountCount = STATES.reduce((sum, state) => sum + usage.states[state], 0);
  const stateOptions = [
    { value: "", label: t("accounts.all") },
    ...STATES.toReversed().map((state) => ({
      value: state,
      label: `${t(`shortState.${state}`)} ${format.number(usage.states[state])}`,
    })),
  ];
  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        back={back}
        badges={<LiveIndicator failing={failing} />}
      />
      <WindowPicker title={t("tenantTotals", { window: usage.window })} />
      <div aria-busy={loading} className={clsx("space-y-5", loading && "opacity-60 transition-opacity delay-200")}>
        <WindowTotals totals={usage.totals} />
        <Card
          flush
          title={t("accounts.title")}
          description={t("accounts.description")}
          actions={
            <>
              <SegmentedFilter
                param="state"
                label={t("state")}
                options={stateOptions}
                defaultValue=""
                shallow
                className="max-sm:w-full"
              />
              <SearchFilter param="q" label={t("accounts.search")} shallow className="w-52" />
            </>
          }
        >
          {usage.matching > 0 && <AccountsTable accounts={usage.accounts} area={area} />}
          {accountCount === 0 && <EmptyState title={t("accounts.none")} description={t("accounts.noneHint")} />}
          {accountCount > 0 && usage.matching === 0 && (
            <EmptyState icon={<SearchX />} title={t("accounts.noMatch")} description={t("accounts.noMatchHint")} />
          )}
          <Pagination page={usage.page} pageSize={usage.limit} total={usage.matching} shallow />
        </Card>
        <RefusalsCard
          refusals={screen.refusals}
          accountNames={screen.accountNames}
          exportHref={area === "portal" ? "/api/portal/refusals/export" : undefined}
          shallow
        />
      </div>
    </>
  );
}
