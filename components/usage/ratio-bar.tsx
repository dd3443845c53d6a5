import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CeilingBar } from "@/components/ui/ceiling-bar";
import type { WindowStanding } from "@/lib/limits/usage";
import { useLimitText } from "./use-limit-text";

export const RATIOS = ["maxUsageRatio", "maxFailureRatio"] as const;

export const isUnderFloor = ({ lookups, minLookups }: WindowStanding): boolean => lookups < minLookups;

interface RatioBarProps {
  rule: (typeof RATIOS)[number];
  usage: WindowStanding;
  stacked?: boolean;
}

export function RatioBar({ rule, usage, stacked }: RatioBarProps): ReactNode {
  const text = useLimitText();
  const [value, state] =
    rule === "maxUsageRatio" ? [usage.usageRatio, usage.usageState] : [usage.failureRatio, usage.failureState];
  return (
    <CeilingBar
      label={text.name({ rule, window: usage.window })}
      value={value}
      ceiling={usage[rule]}
      valueText={text.value(rule, value)}
      ceilingText={text.value(rule, usage[rule])}
      state={state}
      inactive={isUnderFloor(usage)}
      stacked={stacked}
    />
  );
}

/** Both ratios of one window, each under its name. */
export function RatioBars({ usage }: { usage: WindowStanding }): ReactNode {
  const t = useTranslations("common.rule");
  return RATIOS.map((rule) => (
    <div key={rule} className="min-w-0">
      <p className="text-muted text-xs leading-5">{t(rule)}</p>
      <RatioBar rule={rule} usage={usage} />
    </div>
  ));
}
