"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField, TextField } from "@/components/ui/fields";
import { createAccountAction } from "./actions";
import { targetPath } from "./paths";

export function AcceptanceField({ defaultValue }: { defaultValue?: string }): ReactNode {
  const t = useTranslations("console.acceptance");
  const options = ["ASYNC", "SYNC"].map((value) => ({ value, label: t(value) }));
  return (
    <SelectField name="acceptance" label={t("label")} hint={t("hint")} options={options} defaultValue={defaultValue} />
  );
}

export function NewAccountDialog({ tenantId }: { tenantId: string }): ReactNode {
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
