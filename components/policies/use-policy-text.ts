import { useLocale, useTranslations } from "next-intl";
import { toTypedNumber } from "@/lib/i18n/typed-number";
import { useFormat } from "@/lib/i18n/use-format";
import type { Policy, PolicySource } from "@/lib/limits/policy";
import { kindOf, type Slot } from "@/lib/policies/values";

export interface PolicyText {
  name(slot: Slot): string;
  /** Unrounded: an operator must see exactly what is set. */
  value(slot: Slot, value: number): string;
  enforce(value: Policy["enforceOnPixOut"]): string;
  source(source: PolicySource): string;
}

export function usePolicyText(): PolicyText {
  const t = useTranslations();
  const locale = useLocale();
  const format = useFormat();
  return {
    name: ({ rule, window }) => t(`common.rule.${rule}`) + (window ? ` · ${window}` : ""),
    value: ({ rule }, value) => toTypedNumber(value, kindOf(rule), locale),
    enforce: (value) =>
      typeof value === "string"
        ? t("usage.policy.from", { time: format.dateTime(value) })
        : t(value ? "common.yes" : "common.no"),
    source: (source) => t(`usage.policy.source.${source}`),
  };
}
