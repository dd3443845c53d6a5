"use client";

import { RefreshCw } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SecretOnce } from "@/components/ui/copy";
import { SelectField } from "@/components/ui/fields";
import type { ServerAction } from "@/lib/auth/action-result";

const OVERLAPS = { none: "0", hour: "3600", day: "86400", week: "604800" };

interface RotateDialogProps {
  id: string;
  action: ServerAction<{ secret: string }>;
  label: string;
  title: string;
  description: string;
}

/** Replaces an API key's or an endpoint's secret, and shows the new one once. */
export function RotateDialog({ id, label, ...dialog }: RotateDialogProps): ReactNode {
  const t = useTranslations("self-service.rotation");
  const router = useRouter();
  return (
    <ConfirmDialog
      {...dialog}
      trigger={
        <Button size="sm">
          <RefreshCw />
          {label}
        </Button>
      }
      confirmLabel={t("confirm")}
      values={{ id }}
      renderResult={({ secret }) => <SecretOnce secret={secret} />}
      // Fresh data would remove the old key's row, and with it this dialog and the secret, before it was copied.
      refresh={false}
      onOpenChange={(isOpen) => isOpen || router.refresh()}
    >
      <SelectField
        name="overlapSeconds"
        label={t("overlap")}
        hint={t("overlapHint")}
        defaultValue={OVERLAPS.day}
        options={Object.entries(OVERLAPS).map(([name, value]) => ({ value, label: t(name) }))}
      />
    </ConfirmDialog>
  );
}
