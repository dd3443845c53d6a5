"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { TextField } from "@/components/ui/fields";
import { createTenantAction } from "./actions";
import { targetPath } from "./paths";

export function NewTenantDialog(): ReactNode {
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
