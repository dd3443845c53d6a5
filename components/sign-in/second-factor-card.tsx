"use client";

import Image from "next/image";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CodeBlock, SecretOnce } from "@/components/ui/copy";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Form, FormActions, SubmitButton } from "@/components/ui/form";
import { beginEnrolmentAction, dropSecondFactorAction, finishEnrolmentAction } from "./actions";

export function SecondFactorCard({
  hasSecondFactor,
  required,
}: {
  hasSecondFactor: boolean;
  required: boolean;
}): ReactNode {
  const t = useTranslations("sign-in");
  return (
    <Card title={t("factor.title")} description={t("factor.description")}>
      <div className="flex flex-wrap items-center gap-2">
        <Badge tone={hasSecondFactor ? "ok" : "neutral"}>{t(hasSecondFactor ? "factor.on" : "factor.off")}</Badge>
        <span className="grow text-muted">{required && t("factor.required")}</span>
        {/* Stays mounted once the factor is on, because it is still showing the recovery codes. */}
        <Dialog
          title={t("factor.title")}
          trigger={!hasSecondFactor && <Button variant="primary">{t("factor.enrol")}</Button>}
        >
          <Enrolment />
        </Dialog>
        {hasSecondFactor && (
          <ConfirmDialog
            trigger={<Button>{t("factor.drop")}</Button>}
            title={t("factor.drop")}
            description={t(required ? "factor.dropRequired" : "factor.dropOptional")}
            action={dropSecondFactorAction}
            confirmLabel={t("factor.drop")}
            danger
          >
            <TextField
              name="currentPassword"
              type="password"
              label={t("change.current")}
              autoComplete="current-password"
            />
            <TextField name="code" label={t("code")} hint={t("codeHint")} autoComplete="one-time-code" />
          </ConfirmDialog>
        )}
      </div>
    </Card>
  );
}

function Enrolment(): ReactNode {
  const t = useTranslations("sign-in");
  const [app, setApp] = useState<{ secret: string; qrCode: string }>();
  if (!app) {
    return (
      <Form key="password" action={beginEnrolmentAction} refresh={false} onSuccess={setApp} renderResult={() => null}>
        <p>{t("factor.confirmPassword")}</p>
        <TextField name="currentPassword" type="password" label={t("change.current")} autoComplete="current-password" />
        <FormActions>
          <SubmitButton>{t("factor.continue")}</SubmitButton>
        </FormActions>
      </Form>
    );
  }
  return (
    <Form
      action={finishEnrolmentAction}
      renderResult={(recoveryCodes) => (
        <>
          <p>{t("factor.recovery")}</p>
          <SecretOnce secret={recoveryCodes.join("\n")} />
        </>
      )}
    >
      <p>{t("factor.scan")}</p>
      <Image src={app.qrCode} alt={t("factor.qrCode")} width={184} height={184} className="mx-auto rounded-lg border" />
      <CodeBlock code={app.secret} />
      <TextField name="code" label={t("code")} inputMode="numeric" autoComplete="one-time-code" autoFocus />
      <FormActions>
        <SubmitButton>{t("factor.confirm")}</SubmitButton>
      </FormActions>
    </Form>
  );
}
