import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Copyable } from "@/components/ui/copy";
import { Facts } from "@/components/ui/facts";
import { PageHeader } from "@/components/ui/page-header";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { PaymentDetails } from "@/lib/payments/read";
import { cancelPaymentAction } from "./actions";
import { StatusBadge } from "./status-badge";

type Props = { payment: PaymentDetails };

const OWN_LIMITS = ["policy", "payerBucket", "dict_lookup_limit_exceeded", "dict_token_bucket_empty"];

/** What a pending payment waits for, or why one did not complete. */
export function PaymentCause({ payment }: Props): ReactNode {
  const { status, waitingFor, errorCode, errorMessage, accountId } = payment;
  const t = useTranslations();
  const actions = OWN_LIMITS.includes(waitingFor ?? errorCode ?? "") && (
    <ButtonLink href={`/balde/${accountId}`}>{t("payments.seeLimits")}</ButtonLink>
  );
  if (status === "PENDING") {
    const cause = waitingFor ?? "nothing";
    return (
      <Callout title={t(`payments.wait.${cause}.title`)} actions={actions}>
        {t(`payments.wait.${cause}.description`)}
      </Callout>
    );
  }
  if (!errorCode || errorCode === "payment_cancelled") return null;
  const isPartial = status === "PARTIAL";
  // The shared text for this code is about the reader's own access.
  const title = t(errorCode === "forbidden" ? "payments.accountSuspended" : `common.errors.${errorCode}`);
  return (
    <Callout
      tone={isPartial ? "warn" : "danger"}
      title={isPartial ? t("payments.partsFailed") : title}
      actions={actions}
    >
      <code lang="en" className="text-xs">
        {errorCode}: {errorMessage}
      </code>
    </Callout>
  );
}

export function ResendCard({ payment }: Props): ReactNode {
  const t = useTranslations("payments.resend");
  const { reais } = useFormat();
  const verdict = payment.cancellable ? "waiting" : payment.status;
  const amounts = { paid: reais(payment.completedAmount), rest: reais(payment.amount - payment.completedAmount) };
  return (
    <Card title={t("title")}>
      <p className={clsx("font-semibold text-base", payment.safeToResend && "text-ok")}>
        {t(`${verdict}.answer`, amounts)}
      </p>
      <p className="mt-1">{t(`${verdict}.why`, amounts)}</p>
      <p className="mt-3 border-t pt-3 text-muted text-xs">{t("replay")}</p>
    </Card>
  );
}

function CancelDialog({ payment: { accountId, transactionId, amount } }: Props): ReactNode {
  const t = useTranslations("payments.cancel");
  const { reais } = useFormat();
  return (
    <ConfirmDialog
      danger
      trigger={<Button>{t("open")}</Button>}
      title={t("title")}
      description={t("description", { amount: reais(amount) })}
      confirmLabel={t("confirm")}
      successMessage={t("done")}
      action={cancelPaymentAction}
      values={{ accountId, transactionId }}
    />
  );
}

export function PaymentHeading({ payment }: Props): ReactNode {
  const t = useTranslations("payments");
  const { reais } = useFormat();
  return (
    <PageHeader
      title={t("paymentOf", { amount: reais(payment.amount) })}
      description={<Time at={payment.createdAt} />}
      badges={<StatusBadge {...payment} />}
      back={{ href: "/pagamentos", label: t("title") }}
      actions={payment.cancellable && <CancelDialog payment={payment} />}
    />
  );
}

export function TimelineCard({ payment: { timeline, errorCode } }: Props): ReactNode {
  const t = useTranslations("payments");
  function describe({ step, detail }: PaymentDetails["timeline"][number]): string {
    if (step === "waiting") return t(`wait.${detail}.title`);
    if (step === "ended" && errorCode === "payment_cancelled") return t("timeline.cancelled");
    return t(detail ? `timeline.${step}.${detail}` : `timeline.${step}`);
  }
  return (
    <Card title={t("timeline.title")}>
      <ol>
        {timeline.map((entry, index) => (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: a timeline only grows at its end
            key={index}
            className="group relative ml-1 border-line-strong border-l pb-4 pl-5 last:border-transparent last:pb-0"
          >
            <span className="absolute top-0 -left-[5px] size-[9px] rounded-full border border-muted bg-surface group-last:border-ink group-last:bg-ink" />
            <p className="-translate-y-1.5 group-last:font-medium">{describe(entry)}</p>
            <p className="-mt-1.5 text-muted text-xs">
              <Time at={entry.at} />
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function DetailsCard({ payment, accountName }: Props & { accountName?: string }): ReactNode {
  const t = useTranslations("payments");
  const keyType = useTranslations("common.keyType");
  const format = useFormat();
  const { recipient, endToEndId, description } = payment;
  return (
    <Card title={t("details")}>
      <Facts
        items={[
          { label: t("account"), value: accountName },
          payment.status === "PARTIAL" && { label: t("paid"), value: format.reais(payment.completedAmount) },
          { label: t("key"), value: `${payment.maskedKey} (${keyType(payment.keyType)})` },
          recipient && { label: t("recipient"), value: recipient.name },
          recipient && {
            label: t("document"),
            value: recipient.document.includes("*") ? recipient.document : format.document(recipient.document),
          },
          recipient && { label: t("bank"), value: recipient.bankName },
          description ? { label: t("note"), value: description } : null,
          { label: t("mode"), value: t(`kind.${payment.kind}`) },
          { label: "externalId", value: <Copyable value={payment.externalId} /> },
          { label: "transactionId", value: <Copyable value={payment.transactionId} /> },
          endToEndId ? { label: "endToEndId", value: <Copyable value={endToEndId} /> } : null,
        ]}
      />
    </Card>
  );
}

export function PartsCard({ payment: { transfers = [] } }: Props): ReactNode {
  const t = useTranslations("payments");
  const { reais } = useFormat();
  if (transfers.length === 0) return null;
  return (
    <Card title={t("parts")} flush>
      <Table
        label={t("parts")}
        head={
          <>
            <Th>endToEndId</Th>
            <Th>{t("situation")}</Th>
            <Th numeric>{t("amount")}</Th>
          </>
        }
      >
        {transfers.map(({ id, endToEndId, status, amount }) => (
          <Tr key={id}>
            <Td>
              <code className="wrap-anywhere text-xs">{endToEndId}</code>
            </Td>
            <Td>
              <StatusBadge status={status} />
            </Td>
            <Td numeric>{reais(amount)}</Td>
          </Tr>
        ))}
      </Table>
    </Card>
  );
}
