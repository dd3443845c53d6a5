import { Users } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { type Page, pageQuerySchema } from "@/lib/platform/paging";
import type { UserView } from "@/lib/tenants/users";
import { NewUserDialog, UserDialogs } from "./user-dialogs";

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
