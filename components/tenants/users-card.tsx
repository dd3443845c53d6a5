import { Plus, Users } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ReasonField } from "@/components/audit/reason-field";
import { createOperatorAction, removeOperatorAction, updateOperatorAction } from "@/components/operators/actions";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CheckboxField, SelectField, TextField } from "@/components/ui/form";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { MIN_PASSWORD_LENGTH } from "@/lib/auth/password";
import { type Page, pageQuerySchema } from "@/lib/platform/paging";
import type { UserView } from "@/lib/tenants/users";
import { OperatorRole } from "@/prisma/generated/enums";
import { createUserAction, removeUserAction, updateUserAction } from "./actions";

/** The card pages by `?users=`, which leaves `?cursor=` to the list beside it. */
export const usersQuerySchema = pageQuerySchema.extend({ users: pageQuerySchema.shape.cursor });

interface UsersCardProps {
  /** Null for the operators. */
  tenantId: string | null;
  users: Page<UserView>;
  canManage: boolean;
}

export function UsersCard({ tenantId, users, canManage }: UsersCardProps): ReactNode {
  const t = useTranslations("console.users");
  const title = t(tenantId ? "ofTenant" : "operators");
  return (
    <Card flush title={title} actions={canManage && <NewUserDialog tenantId={tenantId} />}>
      {users.items.length === 0 ? (
        <EmptyState icon={<Users />} title={t("none")} description={t("noneHint")} />
      ) : (
        <Table
          label={title}
          head={
            <>
              <Th>{t("person")}</Th>
              <Th secondary>{t("secondFactor")}</Th>
              <Th secondary>{t("since")}</Th>
              {canManage && <ActionsTh />}
            </>
          }
        >
          {users.items.map((user) => (
            <Tr key={user.id}>
              <Td className="wrap-anywhere">
                <p className="flex flex-wrap items-center gap-x-2 font-medium">
                  {user.name}
                  {user.role && <Badge icon={null}>{t(`roles.${user.role}`)}</Badge>}
                </p>
                <p className="text-muted text-xs">{user.email}</p>
              </Td>
              <Td secondary>
                <Badge tone={user.totpEnrolled ? "ok" : user.totpRequired ? "warn" : "neutral"}>
                  {t(`totp.${user.totpEnrolled ? "on" : "off"}${user.totpRequired ? "Required" : ""}`)}
                </Badge>
              </Td>
              <Td secondary className="text-muted">
                <Time at={user.createdAt} show="date" />
              </Td>
              {canManage && (
                <Td>
                  <div className="flex justify-end gap-2 max-sm:flex-col">
                    <UserDialogs tenantId={tenantId} user={user} />
                  </div>
                </Td>
              )}
            </Tr>
          ))}
        </Table>
      )}
      <CursorPagination param="users" nextCursor={users.nextCursor} />
    </Card>
  );
}

function RoleField({ defaultValue }: { defaultValue: OperatorRole }): ReactNode {
  const t = useTranslations("console.users");
  const options = Object.values(OperatorRole).map((value) => ({ value, label: t(`roles.${value}`) }));
  return (
    <SelectField name="role" label={t("role")} hint={t("roleHint")} options={options} defaultValue={defaultValue} />
  );
}

function NewUserDialog({ tenantId }: Pick<UsersCardProps, "tenantId">): ReactNode {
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

function UserDialogs({ tenantId, user }: { tenantId: string | null; user: UserView }): ReactNode {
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
