"use client";

import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { Option } from "@/components/ui/controls";
import { SecretOnce } from "@/components/ui/copy";
import { CheckboxField, SelectField, TextField } from "@/components/ui/fields";
import type { ServerAction } from "@/lib/auth/action-result";
import { createKeyAction } from "./actions";

interface NewKeyDialogProps {
  accounts: Option[];
  action?: ServerAction<{ secret: string }>;
  values?: Record<string, unknown>;
}

export function NewKeyDialog({ accounts, action = createKeyAction, values }: NewKeyDialogProps): ReactNode {
  const t = useTranslations("self-service.keys");
  return (
    <ConfirmDialog
      trigger={
        <Button variant="primary">
          <Plus />
          {t("create.title")}
        </Button>
      }
      title={t("create.title")}
      confirmLabel={t("create.confirm")}
      action={action}
      values={values}
      renderResult={({ secret }) => <SecretOnce secret={secret} />}
    >
      <TextField name="name" label={t("name")} hint={t("nameHint")} autoComplete="off" />
      <SelectField
        name="accountId"
        label={t("account")}
        hint={t("accountHint")}
        options={[{ value: "", label: t("allAccounts") }, ...accounts]}
      />
      <CheckboxField name="readOnly" label={t("readOnly")} hint={t("readOnlyHint")} />
    </ConfirmDialog>
  );
}
