import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CeilingBar } from "@/components/ui/ceiling-bar";
import { useFormat } from "@/lib/i18n/use-format";
import { COUNT_LIMITS } from "@/lib/limits/policy";
import type { AccountScreen } from "@/lib/usage/screens";
import { useLimitText } from "./use-limit-text";

const NAMED_ACCOUNTS = 3;

export function HeadroomCard({
  headroom,
  usage,
  account,
}: Pick<AccountScreen, "headroom" | "usage" | "account">): ReactNode {
  const t = useTranslations("usage.headroom");
  const format = useFormat();
  const text = useLimitText();
  const isHeld = account.status === "SUSPENDED" || usage.provider !== null;
  return (
    <Card title={t("title")} description={t(isHeld ? "onceReleased" : "description")}>
      <dl className="divide-y">
        {(["ifFound", "ifMissing"] as const).map((guess) => (
          <div key={guess} className="py-3 first:pt-0 last:pb-0">
            <dt className="text-muted text-xs leading-5">{t(guess)}</dt>
            <dd className="font-semibold text-2xl tracking-tight">{format.number(headroom[guess].lookups)}</dd>
            <dd className="text-xs">
              <span className="text-muted">{t(headroom[guess].lookups === 0 ? "closed" : "bindsFirst")}</span>{" "}
              {text.name(headroom[guess])}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function CountsCard({ usage }: Pick<AccountScreen, "usage">): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <Card title={t("usage.counts.title")} description={t("usage.counts.description")}>
      <div className="space-y-3">
        {COUNT_LIMITS.map((rule) => {
          const { used, limit, state } = usage.counts[rule];
          const label = t(`common.rule.${rule}`);
          return (
            <div key={rule}>
              <p className="text-muted text-xs leading-5">{label}</p>
              <CeilingBar
                label={label}
                value={used}
                ceiling={limit}
                valueText={format.number(used)}
                ceilingText={format.number(limit)}
                state={state}
              />
            </div>
          );
        })}
      </div>
    </Card>
  );
}

export function BucketCard({ bucket }: Pick<AccountScreen, "bucket">): ReactNode {
  const t = useTranslations("usage.bucket");
  const format = useFormat();
  const { tokens, capacity, refillPerMinute, secondsUntilFull, spent } = bucket;
  const unnamed = spent.otherAccounts.slice(NAMED_ACCOUNTS);
  const spenders = [
    { id: "found", label: t("foundKeys"), tokens: spent.foundKeys },
    { id: "unresolved", label: t("unresolvedKeys"), tokens: spent.unresolvedKeys },
    { id: "payments", label: t(spent.payments < 0 ? "returned" : "payments"), tokens: spent.payments },
    ...spent.otherAccounts
      .slice(0, NAMED_ACCOUNTS)
      .map((other) => ({ id: other.accountId, label: other.name, tokens: other.tokens })),
    {
      id: "unnamed",
      label: t("moreAccounts", { count: unnamed.length }),
      tokens: unnamed.reduce((sum, other) => sum + other.tokens, 0),
    },
    { id: "elsewhere", label: t("elsewhere"), tokens: spent.elsewhere },
  ].filter((spender) => spender.tokens !== 0);
  return (
    <Card title={t("title")} description={t("description", { refill: refillPerMinute })}>
      <p className="text-muted text-xs leading-5">
        {secondsUntilFull > 0
          ? t("fullIn", { wait: format.duration(Math.ceil(secondsUntilFull / 60) * 60) })
          : t("full")}
      </p>
      <CeilingBar
        label={t("tokens")}
        value={tokens}
        ceiling={capacity}
        valueText={format.number(tokens)}
        ceilingText={format.number(capacity)}
        state={tokens < 1 ? "EXCEEDED" : "OK"}
      />
      <h3 className="mt-4 mb-1 font-medium text-xs">{t(spenders.length > 0 ? "spent" : "nothingSpent")}</h3>
      <dl className="text-xs leading-5">
        {spenders.map((spender) => (
          <div key={spender.id} className="flex justify-between gap-3">
            <dt className="truncate text-muted">{spender.label}</dt>
            <dd className="font-medium">{format.number(spender.tokens)}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
