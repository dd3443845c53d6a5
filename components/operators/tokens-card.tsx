import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ReasonField } from "@/components/audit/reason-field";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { TokenView } from "@/lib/operators/tokens";
import type { Page } from "@/lib/platform/paging";
import { revokeTokenAction } from "./actions";

type Props = { tokens: Page<TokenView>; canManage: boolean; actions: ReactNode };

export function TokensCard({ tokens, canManage, actions }: Props): ReactNode {
  const t = useTranslations("console.tokensCard");
  return (
    <Card flush title={t("title")} description={t("description")} actions={canManage && actions}>
      {tokens.items.length === 0 && <EmptyState icon={<KeyRound />} title={t("none")} />}
      <ul className="divide-y">
        {tokens.items.map(({ id, name, hint, operator, createdAt }) => (
          <li key={id} className="flex items-center justify-between gap-4 px-4 py-2.5">
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium">{name}</p>
              <p className="text-muted text-xs">
                <code>bo_…{hint}</code> · {operator} · <Time at={createdAt} show="date" />
              </p>
            </div>
            {canManage && (
              <ConfirmDialog
                danger
                trigger={<Button size="sm">{t("revoke")}</Button>}
                title={t("revokeTitle", { name })}
                description={t("revokeHint")}
                confirmLabel={t("revoke")}
                successMessage={t("revoked")}
                action={revokeTokenAction}
                values={{ id }}
              >
                <ReasonField optional />
              </ConfirmDialog>
            )}
          </li>
        ))}
      </ul>
      <CursorPagination nextCursor={tokens.nextCursor} />
    </Card>
  );
}
