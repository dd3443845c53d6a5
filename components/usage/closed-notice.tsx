import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { useFormat } from "@/lib/i18n/use-format";
import type { AccountScreen } from "@/lib/usage/screens";
import { useLimitText } from "./use-limit-text";

const RULES_IN_SIGHT = 3;

/** Whose limit is closed, which rule, and when it opens. Nothing while lookups are being served. */
export function ClosedNotice({ account, usage }: Pick<AccountScreen, "account" | "usage">): ReactNode {
  const t = useTranslations("usage");
  const format = useFormat();
  const text = useLimitText();
  const { closed, provider, retryAfterSeconds } = usage;
  const [cited] = closed;

  function opening(seconds: number): { time: string; wait: string } {
    const at = Date.parse(usage.at) + seconds * 1000;
    const isToday = format.date(at) === format.date(usage.at);
    return { time: isToday ? format.time(at) : format.dateTime(at), wait: format.duration(seconds) };
  }

  const rules = closed.map((closure) => (
    <li
      key={`${closure.rule} ${closure.window}`}
      className="flex flex-wrap justify-between gap-x-4 border-current/10 border-t py-1.5"
    >
      <span>
        <strong className="font-medium">{text.name(closure)}</strong>
        {": "}
        {t(closure.rule === "payerBucket" ? "closed.tokens" : "closed.measured", {
          measured: text.value(closure.rule, closure.measured),
          limit: text.value(closure.rule, closure.limit),
        })}
      </span>
      <span className="text-muted">{t("closed.ruleOpens", opening(closure.retryAfterSeconds))}</span>
    </li>
  ));

  return (
    <>
      {account.status === "SUSPENDED" && (
        <Callout tone="danger" title={t("closed.suspended")}>
          {t("closed.suspendedHint")}
        </Callout>
      )}
      {cited && (
        <Callout tone="danger" title={t(cited.rule === "payerBucket" ? "closed.PAYER_BUCKET" : "closed.POLICY")}>
          <p>
            <strong className="font-semibold">{t("closed.opens", opening(retryAfterSeconds ?? 0))}</strong>{" "}
            {t(`advice.${cited.rule}`)}
          </p>
          <ul className="mt-2">{rules.slice(0, RULES_IN_SIGHT)}</ul>
          {rules.length > RULES_IN_SIGHT && (
            <details>
              <summary className="py-1 text-muted">
                {t("closed.more", { count: rules.length - RULES_IN_SIGHT })}
              </summary>
              <ul>{rules.slice(RULES_IN_SIGHT)}</ul>
            </details>
          )}
        </Callout>
      )}
      {provider && (
        <Callout tone="warn" title={t(`closed.${provider.cause}`)}>
          <strong className="font-semibold">
            {t(
              provider.cause === "PROVIDER_BLOCK" ? "closed.tryAgain" : "closed.providerOpens",
              opening(provider.retryAfterSeconds),
            )}
          </strong>{" "}
          {t(`advice.${provider.cause}`)}
        </Callout>
      )}
    </>
  );
}
