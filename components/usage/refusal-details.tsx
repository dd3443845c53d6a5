import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { CodeBlock, Copyable } from "@/components/ui/copy";
import { Facts } from "@/components/ui/facts";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { RefusalItem } from "@/lib/lookups/list-refusals";
import { useLimitText } from "./use-limit-text";

/** The rule, the numbers as they stood, and what to do. */
export function RefusalDetails({ refusal, accountName }: { refusal: RefusalItem; accountName?: string }): ReactNode {
  const t = useTranslations("usage");
  const common = useTranslations("common");
  const format = useFormat();
  const text = useLimitText();
  const { rule, window, measured, limit, numbers, cause } = refusal;
  const isBucket = rule === "payerBucket";
  return (
    <div className="space-y-5">
      <Callout title={t("refusals.whatToDo")}>{t(`advice.${rule ?? cause}`)}</Callout>
      <section className="space-y-3">
        <h3 className="font-semibold">{t("refusals.asItStood")}</h3>
        <Facts
          items={[
            rule && { label: t("refusals.rule"), value: text.name({ rule, window }) },
            rule &&
              measured !== null && {
                label: t(isBucket ? "bucket.tokens" : "refusals.measured"),
                value: text.value(rule, measured),
              },
            rule &&
              limit !== null && {
                label: t(isBucket ? "bucket.capacity" : "refusals.ceiling"),
                value: text.value(rule, limit),
              },
            ...(["lookups", "unresolved", "transfers"] as const).map(
              (figure) => numbers && { label: t(`figure.${figure}`), value: format.number(numbers[figure]) },
            ),
            numbers?.minLookups != null && {
              label: common("rule.minLookups"),
              value: format.number(numbers.minLookups),
            },
            { label: "Retry-After", value: format.duration(refusal.retryAfterSeconds) },
          ]}
        />
      </section>
      <section className="space-y-3">
        <h3 className="font-semibold">{t("refusals.request")}</h3>
        <Facts
          items={[
            { label: t("when"), value: <Time at={refusal.at} /> },
            { label: t("account"), value: accountName ?? <Copyable value={refusal.accountId} /> },
            { label: t("origin"), value: common(`origin.${refusal.origin}`) },
            { label: t("key"), value: <code className="text-xs">{refusal.maskedKey}</code> },
            refusal.transactionId !== null && {
              label: t("payment"),
              value: <Copyable value={refusal.transactionId} />,
            },
            { label: "Id", value: <Copyable value={refusal.id} /> },
          ]}
        />
        <CodeBlock code={`429 ${refusal.errorCode}\n${refusal.message}`} />
      </section>
    </div>
  );
}
