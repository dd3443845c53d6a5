"use client";

import { UserPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SecretOnce } from "@/components/ui/copy";
import { TextField } from "@/components/ui/fields";
import { inviteAction } from "./actions";

export function InviteDialog({ days }: { days: number }): ReactNode {
  const t = useTranslations("self-service.team");
  return (
    <ConfirmDialog
      trigger={
        <Button variant="primary">
          <UserPlus />
          {t("invite.title")}
        </Button>
      }
      title={t("invite.title")}
      description={t("invite.description", { days })}
      confirmLabel={t("invite.confirm")}
      action={inviteAction}
      renderResult={({ email, path }) => (
        <>
          <p className="wrap-anywhere">{t("invite.done", { email })}</p>
          <SecretOnce secret={window.location.origin + path} />
        </>
      )}
    >
      <TextField name="email" type="email" label={t("email")} autoComplete="off" autoCapitalize="none" />
    </ConfirmDialog>
  );
}
