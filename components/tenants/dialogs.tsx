"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { ReasonField } from "@/components/audit/reason-field";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField, TextField } from "@/components/ui/form";
import { useToast } from "@/components/ui/toast";
import { useFormat } from "@/lib/i18n/use-format";
import { createAccountAction, createTenantAction, creditAccountAction } from "./actions";
import { targetPath } from "./paths";

export function NewTenantButton(): ReactNode {
  const t = useTranslations("console");
  const router = useRouter();
  return (
    <ConfirmDialog
      trigger={
        <Button variant="primary">
          <Plus />
          {t("newTenant")}
        </Button>
      }
      title={t("newTenant")}
      description={t("newTenantHint")}
      confirmLabel={t("create")}
      action={createTenantAction}
      refresh={false}
      onSuccess={({ id }) => router.push(targetPath({ type: "tenant", id }))}
    >
      <TextField name="name" label={t("name")} autoComplete="off" />
    </ConfirmDialog>
  );
}

export function AcceptanceField({ defaultValue }: { defaultValue?: string }): ReactNode {
  const t = useTranslations("console.acceptance");
  const options = ["ASYNC", "SYNC"].map((value) => ({ value, label: t(value) }));
  return (
    <SelectField name="acceptance" label={t("label")} hint={t("hint")} options={options} defaultValue={defaultValue} />
  );
}

export function NewAccountButton({ tenantId }: { tenantId: string }): ReactNode {
  const t = useTranslations("console");
  const router = useRouter();
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm">
          <Plus />
          {t("newAccount")}
        </Button>
      }
      title={t("newAccount")}
      confirmLabel={t("create")}
      action={createAccountAction}
      values={{ tenantId }}
      onSuccess={({ id }) => router.push(targetPath({ type: "account", id }))}
    >
      <TextField name="name" label={t("name")} autoComplete="off" />
      <TextField name="document" label={t("document")} hint={t("documentHint")} autoComplete="off" />
      <AcceptanceField />
    </ConfirmDialog>
  );
}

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
