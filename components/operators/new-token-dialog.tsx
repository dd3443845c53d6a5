"use client";

import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { Option } from "@/components/ui/controls";
import { SecretOnce } from "@/components/ui/copy";
import { SelectField, TextField } from "@/components/ui/fields";
import { createTokenAction } from "./actions";

export function NewTokenDialog({ operators, ownId }: { operators: Option[]; ownId: string }): ReactNode {
  const t = useTranslations("console.tokensCard");
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm">
          <Plus />
          {t("new")}
        </Button>
      }
      title={t("new")}
      confirmLabel={t("create")}
      action={createTokenAction}
      renderResult={({ secret }) => <SecretOnce secret={secret} />}
    >
      <TextField name="name" label={t("name")} autoComplete="off" />
      <SelectField
        name="operatorId"
        label={t("operator")}
        hint={t("operatorHint")}
        options={operators}
        defaultValue={ownId}
      />
    </ConfirmDialog>
  );
}
