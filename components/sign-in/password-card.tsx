import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/fields";
import { Form, FormActions, SubmitButton } from "@/components/ui/form";
import { MIN_PASSWORD_LENGTH } from "@/lib/auth/password";
import { changePasswordAction } from "./actions";

export function PasswordCard(): ReactNode {
  const t = useTranslations("sign-in.change");
  return (
    <Card title={t("title")} description={t("description")}>
      <Form action={changePasswordAction} successMessage={t("done")} resetOnSuccess>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField name="currentPassword" type="password" label={t("current")} autoComplete="current-password" />
          <TextField
            name="newPassword"
            type="password"
            label={t("new")}
            hint={t("hint", { length: MIN_PASSWORD_LENGTH })}
            autoComplete="new-password"
            className="sm:col-start-1"
          />
          <TextField name="repeatedPassword" type="password" label={t("repeat")} autoComplete="new-password" />
        </div>
        <FormActions>
          <SubmitButton>{t("submit")}</SubmitButton>
        </FormActions>
      </Form>
    </Card>
  );
}
