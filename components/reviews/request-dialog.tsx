"use client";

import { useTranslations } from "next-intl";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { Option } from "@/components/ui/controls";
import { SelectField, TextareaField, TextField } from "@/components/ui/fields";
import { COUNT_LIMITS } from "@/lib/limits/policy";
import { requestReviewAction } from "./actions";

/** `?conta=` opens it with that account chosen. */
export function RequestReviewDialog({ accounts }: { accounts: Option[] }): ReactNode {
  const t = useTranslations("reviews.request");
  const rule = useTranslations("common.rule");
  const [accountId, setAccountId] = useQueryState("conta");
  const [open, setOpen] = useState(accounts.some(({ value }) => value === accountId));
  return (
    <ConfirmDialog
      wide
      open={open}
      onOpenChange={(next) => {
        setOpen(next);
        setAccountId(null);
      }}
      trigger={<Button variant="primary">{t("title")}</Button>}
      title={t("title")}
      description={t("description")}
      confirmLabel={t("send")}
      successMessage={t("sent")}
      action={requestReviewAction}
    >
      <SelectField name="accountId" label={t("account")} options={accounts} defaultValue={accountId ?? undefined} />
      <TextareaField name="message" label={t("message")} hint={t("messageHint")} rows={5} />
      <fieldset>
        <legend className="mb-2 text-muted">{t("limits")}</legend>
        <div className="grid gap-4 sm:grid-cols-3">
          {COUNT_LIMITS.map((name) => (
            <TextField key={name} name={`limits.${name}`} label={rule(name)} inputMode="numeric" autoComplete="off" />
          ))}
        </div>
      </fieldset>
    </ConfirmDialog>
  );
}
