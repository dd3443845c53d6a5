import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PartialPolicy } from "@/lib/limits/policy-schema";
import { valuesOf } from "@/lib/policies/values";
import { usePolicyText } from "./use-policy-text";

/** The values that a partial policy sets. */
export function LimitsList({ limits }: { limits: PartialPolicy }): ReactNode {
  const t = useTranslations("common.rule");
  const text = usePolicyText();
  const values = valuesOf(limits).map((slot) => [text.name(slot), text.value(slot, slot.value)]);
  if (limits.enforceOnPixOut !== undefined) values.push([t("enforceOnPixOut"), text.enforce(limits.enforceOnPixOut)]);
  return (
    <ul className="flex flex-wrap gap-1.5 empty:hidden">
      {values.map(([name, value]) => (
        <li key={name} className="rounded border bg-surface px-1.5 py-0.5 text-muted text-xs">
          {name}: <span className="font-medium text-ink">{value}</span>
        </li>
      ))}
    </ul>
  );
}
