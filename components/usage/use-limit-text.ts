import { useTranslations } from "next-intl";
import { useFormat } from "@/lib/i18n/use-format";
import type { Closure } from "@/lib/limits/closures";

type Limit = Pick<Closure, "rule" | "window">;

export interface LimitText {
  /** "Taxa de falha · 5m". A count's name already says its window. */
  name(limit: Limit): string;
  /** A measurement or a ceiling, in the rule's own unit. */
  value(rule: Closure["rule"] | "minLookups", value: number): string;
}

export function useLimitText(): LimitText {
  const t = useTranslations("common.rule");
  const format = useFormat();
  return {
    name: ({ rule, window }) =>
      rule === "maxFailureRatio" || rule === "maxUsageRatio" ? `${t(rule)} · ${window}` : t(rule),
    value(rule, value) {
      if (rule === "maxFailureRatio") return format.percent(value);
      return rule === "maxUsageRatio" ? format.ratio(value) : format.number(value);
    },
  };
}
