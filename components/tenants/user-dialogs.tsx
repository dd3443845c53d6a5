import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ReasonField } from "@/components/audit/reason-field";
import { createOperatorAction, removeOperatorAction, updateOperatorAction } from "@/components/operators/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CheckboxField, SelectField, TextField } from "@/components/ui/fields";
import { MIN_PASSWORD_LENGTH } from "@/lib/auth/password";
import type { UserView } from "@/lib/tenants/users";
import { OperatorRole } from "@/prisma/generated/enums";
import { createUserAction, removeUserAction, updateUserAction } from "./actions";

function RoleField({ defaultValue }: { defaultValue: OperatorRole }): ReactNode {
  const t = useTranslations("console.users");
  const options = Object.values(OperatorRole).map((value) => ({ value, label: t(`roles.${value}`) }));
  return (
    <SelectField name="role" label={t("role")} hint={t("roleHint")} options={options} defaultValue={defaultValue} />
  );
}

export function NewUserDialog({ tenantId }: { tenantId: string | null }): ReactNode {
  const t = useTranslations("console.users");
  const title = t(tenantId ? "newUser" : "newOperator");
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm">
          <Plus />
          {title}
        </Button>
      }
      title={title}
      confirmLabel={t("create")}
      successMessage={t("created")}
      action={tenantId ? createUserAction : createOperatorAction}
      values={tenantId ? { tenantId } : {}}
    >
      <TextField name="name" label={t("name")} autoComplete="off" />
      <TextField name="email" type="email" label={t("email")} autoComplete="off" />
      <TextField
        name="password"
        type="password"
        label={t("password")}
        hint={t(tenantId ? "passwordHint" : "operatorPasswordHint", { min: MIN_PASSWORD_LENGTH })}
        autoComplete="new-password"
      />
      {!tenantId && <RoleField defaultValue="viewer" />}
      {!tenantId && <CheckboxField name="totpRequired" label={t("requireTotp")} hint={t("requireTotpHint")} />}
    </ConfirmDialog>
  );
}

export function UserDialogs({ tenantId, user }: { tenantId: string | null; user: UserView }): ReactNode {
  const t = useTranslations("console.users");
  const { id, name } = user;
  const values = tenantId ? { tenantId, id } : { id };
  return (
    <>
      <ConfirmDialog
        trigger={<Button size="sm">{t("edit")}</Button>}
        title={name}
        description={user.email}
        confirmLabel={t("save")}
        successMessage={t("saved")}
        action={tenantId ? updateUserAction : updateOperatorAction}
        values={values}
      >
        <TextField name="name" label={t("name")} defaultValue={name} autoComplete="off" />
        {user.role && <RoleField defaultValue={user.role} />}
        <TextField
          name="password"
          type="password"
          label={t("newPassword")}
          hint={t("newPasswordHint")}
          autoComplete="new-password"
        />
        <CheckboxField
          name="totpRequired"
          label={t("requireTotp")}
          hint={t("requireTotpHint")}
          defaultChecked={user.totpRequired}
        />
        {user.totpEnrolled && <CheckboxField name="resetTotp" label={t("resetTotp")} hint={t("resetTotpHint")} />}
        <ReasonField optional />
      </ConfirmDialog>
      <ConfirmDialog
        danger
        trigger={<Button size="sm">{t("remove")}</Button>}
        title={t("removeTitle", { name })}
        description={t(tenantId ? "removeUserHint" : "removeOperatorHint")}
        confirmLabel={t("remove")}
        successMessage={t("removed")}
        action={tenantId ? removeUserAction : removeOperatorAction}
        values={values}
      >
        <ReasonField optional />
      </ConfirmDialog>
    </>
  );
}
