"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { runBacktest } from "@/components/backtest/actions";
import { BacktestReport } from "@/components/backtest/backtest-report";
import { ActionAnswer } from "@/components/enforcement/action-answer";
import { type Draft, isTightening } from "./draft";

export function DraftBacktest({ draft }: { draft: Draft }): ReactNode {
  const t = useTranslations("policies.confirm");
  const { target, proposed } = draft;
  const proposal = {
    level: target?.type ?? "fleet",
    targetId: target?.id,
    [isTightening(draft) ? "limits" : "policy"]: proposed,
  };
  return (
    <ActionAnswer name="backtest" action={runBacktest} input={proposal} waiting={t("replaying")}>
      {(result) => <BacktestReport result={result} />}
    </ActionAnswer>
  );
}
