import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TimeChart } from "@/components/ui/time-chart";
import type { Traffic } from "@/lib/usage/traffic";

const SERIES = [
  { key: "found", tone: "accent" },
  { key: "notFound", tone: "warn" },
  { key: "invalid", tone: "other" },
  { key: "errors", tone: "neutral" },
  { key: "refused", tone: "danger" },
  { key: "transfers", tone: "ok", line: true },
] as const;

export function TrafficChart({ traffic }: { traffic: Traffic }): ReactNode {
  const t = useTranslations("usage.traffic");
  return (
    <TimeChart
      label={t("title")}
      points={traffic.points}
      series={SERIES.map((one) => ({ ...one, label: t(one.key) }))}
    />
  );
}

/** Payments' lookups that the policy does not count, kept off the chart of those that it does. */
export function UncountedChart({ traffic }: { traffic: Traffic }): ReactNode {
  const t = useTranslations("usage.traffic");
  const label = t("uncountedLookups");
  return (
    <TimeChart
      label={label}
      points={traffic.points}
      series={[{ key: "uncountedLookups", tone: "neutral", label }]}
      height={96}
    />
  );
}
