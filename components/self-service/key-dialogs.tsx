import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { ServerAction } from "@/lib/auth/action-result";
import type { ApiKeyView } from "@/lib/tenants/api-keys";
import { revokeKeyAction, rotateKeyAction } from "./actions";
import { RotateDialog } from "./rotate-dialog";

export function RotateKeyDialog({ apiKey: { id, name } }: { apiKey: ApiKeyView }): ReactNode {
  const t = useTranslations("self-service.keys.rotate");
  return (
    <RotateDialog
      id={id}
      action={rotateKeyAction}
      label={t("open")}
      title={t("title", { name })}
      description={t("description")}
    />
  );
}

interface RevokeKeyDialogProps {
  apiKey: ApiKeyView;
  action?: ServerAction<unknown>;
  values?: Record<string, unknown>;
}

export function RevokeKeyDialog({ apiKey, action = revokeKeyAction, values }: RevokeKeyDialogProps): ReactNode {
  const t = useTranslations("self-service.keys.revoke");
  const { id, name, hint } = apiKey;
  return (
    <ConfirmDialog
      danger
      trigger={<Button size="sm">{t("open")}</Button>}
      title={t("title", { name })}
      description={t("description", { hint })}
      confirmLabel={t("confirm")}
      successMessage={t("done")}
      action={action}
      values={{ id, ...values }}
    />
  );
}
