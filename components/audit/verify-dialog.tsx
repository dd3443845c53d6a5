"use client";

import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CodeBlock } from "@/components/ui/copy";
import { TextField } from "@/components/ui/fields";
import { verifyAuditAction } from "./actions";

export function VerifyDialog(): ReactNode {
  const t = useTranslations("audit.verify");
  return (
    <ConfirmDialog
      trigger={
        <Button>
          <ShieldCheck />
          {t("title")}
        </Button>
      }
      title={t("title")}
      description={t("description")}
      confirmLabel={t("run")}
      action={verifyAuditAction}
      refresh={false}
      renderResult={({ fault, entries, head }) =>
        fault ? (
          <Callout tone="danger" role="alert" title={t("broken")}>
            {t(`fault.${fault.kind}`, { position: fault.position })}
          </Callout>
        ) : (
          <>
            <Callout tone="ok" role="status" title={t("intact", { entries })}>
              {head && t("keepHead")}
            </Callout>
            {head && <CodeBlock code={head} />}
          </>
        )
      }
    >
      <TextField name="head" label={t("earlierHead")} hint={t("earlierHeadHint")} autoComplete="off" />
    </ConfirmDialog>
  );
}
