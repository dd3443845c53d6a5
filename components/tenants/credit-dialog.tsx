"use client";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { ReasonField } from "@/components/audit/reason-field";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { TextField } from "@/components/ui/fields";
import { useToast } from "@/components/ui/toast";
import { useFormat } from "@/lib/i18n/use-format";
import { creditAccountAction } from "./actions";

/** New each time its dialog opens, so that sending again after a lost answer credits once. */
function IdempotencyKey(): ReactNode {
  const [key] = useState(() => uuid());
  return <input type="hidden" name="idempotencyKey" value={key} />;
}

export function CreditDialog({ accountId, name }: { accountId: string; name: string }): ReactNode {
  const t = useTranslations("console.credit");
  const toast = useToast();
  const format = useFormat();
  return (
    <ConfirmDialog
      trigger={<Button size="sm">{t("open")}</Button>}
      title={t("title", { name })}
      description={t("description")}
      confirmLabel={t("open")}
      action={creditAccountAction}
      values={{ accountId }}
      onSuccess={({ amount }) => toast(t("done", { amount: format.reais(amount) }))}
    >
      <TextField name="amount" label={t("amount")} placeholder={t("example")} inputMode="decimal" autoComplete="off" />
      <IdempotencyKey />
      <ReasonField />
    </ConfirmDialog>
  );
}
