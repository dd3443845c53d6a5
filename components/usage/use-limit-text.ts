import { useTranslations } from "next-intl";
import { useFormat } from "@/lib/i18n/use-format";
import type { Closure } from "@/lib/limits/closures";

type Limit = { rule: string; window: string | null };

export const isRatio = (rule: string): boolean => rule === "maxFailureRatio" || rule === "maxUsageRatio";

export interface LimitText {
  /** "Taxa de falha · 5m". A count's name already says its window. */
  name(limit: Limit): string;
  /** A measurement or a ceiling, in the rule's own unit. */
  value(rule: Closure["rule"] | "minLookups", value: number): string;
  /** "75% / 40%". */
  measured(closure: Pick<Closure, "rule" | "measured" | "limit">): string;
}

export function useLimitText(): LimitText {
  const t = useTranslations("common.rule");
  const format = useFormat();
  const value: LimitText["value"] = (rule, figure) => {
    if (rule === "maxFailureRatio") return format.percent(figure);
    return rule === "maxUsageRatio" ? format.ratio(figure) : format.number(figure);
  };
  return {
    name: ({ rule, window }) => (isRatio(rule) ? `${t(rule)} · ${window}` : t(rule)),
    value,
    measured: ({ rule, measured, limit }) => `${value(rule, measured)} / ${value(rule, limit)}`,
  };
}
