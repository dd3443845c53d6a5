import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CursorPagination } from "@/components/ui/pagination";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/platform/paging";
import type { InvitationView } from "@/lib/self-service/invitations";
import type { UserView } from "@/lib/tenants/users";
import { removeMemberAction, withdrawInvitationAction } from "./actions";

export function MembersCard({ members, ownId }: { members: Page<UserView>; ownId: string }): ReactNode {
  const t = useTranslations("self-service.team");
  return (
    <Card title={t("members")} flush>
      <Table
        label={t("members")}
        head={
          <>
            <Th>{t("person")}</Th>
            <Th secondary>{t("secondFactor")}</Th>
            <Th secondary>{t("since")}</Th>
            <ActionsTh />
          </>
        }
      >
        {members.items.map(({ id, name, email, totpEnrolled, createdAt }) => (
          <Tr key={id}>
            <Td className="wrap-anywhere">
              <p className="font-medium">{name}</p>
              <p className="text-muted text-xs">{email}</p>
            </Td>
            <Td secondary>
              <Badge tone={totpEnrolled ? "ok" : "neutral"}>{t(totpEnrolled ? "on" : "off")}</Badge>
            </Td>
            <Td secondary className="text-muted">
              <Time at={createdAt} show="date" />
            </Td>
            <Td numeric>
              {id === ownId ? (
                <Badge icon={null}>{t("you")}</Badge>
              ) : (
                <ConfirmDialog
                  danger
                  trigger={<Button size="sm">{t("remove.open")}</Button>}
                  title={t("remove.title", { name })}
                  description={t("remove.description")}
                  confirmLabel={t("remove.confirm")}
                  successMessage={t("remove.done")}
                  action={removeMemberAction}
                  values={{ id }}
                />
              )}
            </Td>
          </Tr>
        ))}
      </Table>
      <CursorPagination nextCursor={members.nextCursor} />
    </Card>
  );
}

export function InvitationsCard({ invitations }: { invitations: InvitationView[] }): ReactNode {
  const t = useTranslations("self-service.team");
  return (
    <Card title={t("invitations")} description={t("invitationsHint")} flush>
      <Table
        label={t("invitations")}
        head={
          <>
            <Th>{t("email")}</Th>
            <Th secondary>{t("expiresAt")}</Th>
            <ActionsTh />
          </>
        }
      >
        {invitations.map(({ id, email, expiresAt }) => (
          <Tr key={id}>
            <Td className="wrap-anywhere">{email}</Td>
            <Td secondary className="text-muted">
              <Time at={expiresAt} />
            </Td>
            <Td numeric>
              <ActionButton size="sm" action={withdrawInvitationAction} values={{ id }} successMessage={t("withdrawn")}>
                {t("withdraw")}
              </ActionButton>
            </Td>
          </Tr>
        ))}
      </Table>
    </Card>
  );
}
