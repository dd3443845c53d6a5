import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ReasonField } from "@/components/audit/reason-field";
import { BucketDialog } from "@/components/policies/bucket-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Copyable } from "@/components/ui/copy";
import { Facts } from "@/components/ui/facts";
import { TextField } from "@/components/ui/fields";
import { Time } from "@/components/ui/time";
import { hasRole } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { useFormat } from "@/lib/i18n/use-format";
import type { BucketLevel } from "@/lib/policies/bucket-sizes";
import type { AccountDetail, TenantDetail } from "@/lib/tenants/read-target";
import type { Target } from "@/lib/tenants/target";
import { editTargetAction } from "./actions";
import { CreditDialog } from "./credit-dialog";
import { AcceptanceField } from "./new-account-dialog";

interface DetailsCardProps {
  actor: Actor;
  target: Target;
  detail: TenantDetail | AccountDetail;
  bucket?: BucketLevel;
}

export function DetailsCard({ actor, target, detail, bucket }: DetailsCardProps): ReactNode {
  const t = useTranslations("console");
  const format = useFormat();
  const account = "document" in detail ? detail : null;
  const isAdmin = hasRole(actor, "admin");

  const withButton = (text: ReactNode, button: ReactNode): ReactNode => (
    <div className="flex flex-wrap items-start justify-between gap-2">
      <div>{text}</div>
      {button}
    </div>
  );
  const edit = (
    <ConfirmDialog
      trigger={<Button size="sm">{t("edit")}</Button>}
      title={t("editTitle", { name: detail.name })}
      confirmLabel={t("save")}
      successMessage={t("saved")}
      action={editTargetAction}
      values={{ target }}
    >
      <TextField name="name" label={t("name")} defaultValue={detail.name} autoComplete="off" />
      {account && <AcceptanceField defaultValue={account.acceptance} />}
      <ReasonField optional />
    </ConfirmDialog>
  );
  return (
    <Card
      title={t("details")}
      actions={
        <>
          <ButtonLink size="sm" href={`/admin/auditoria?search=${detail.id}`}>
            {t("auditTrail")}
          </ButtonLink>
          {isAdmin && edit}
        </>
      }
    >
      <Facts
        items={[
          { label: t("id"), value: <Copyable value={detail.id} /> },
          "accountCount" in detail && { label: t("accounts"), value: format.number(detail.accountCount) },
          account && { label: t("document"), value: format.document(account.document) },
          account && { label: t("acceptance.label"), value: t(`acceptance.${account.acceptance}`) },
          account && {
            label: t("balance"),
            value: withButton(
              <>
                {format.reais(account.available)}
                <p className="text-muted text-xs">{t("reserved", { amount: format.reais(account.reserved) })}</p>
              </>,
              isAdmin && <CreditDialog accountId={account.id} name={account.name} />,
            ),
          },
          account &&
            bucket && {
              label: t("bucket"),
              value: withButton(
                <>
                  {t("tokens", bucket)}
                  <p className="text-muted text-xs">{t("refill", bucket)}</p>
                </>,
                hasRole(actor, "operator") && (
                  <BucketDialog
                    trigger={<Button size="sm">{t("resize")}</Button>}
                    owner={account.document}
                    size={bucket}
                  />
                ),
              ),
            },
          { label: t("createdAt"), value: <Time at={detail.createdAt} show="date" /> },
        ]}
      />
    </Card>
  );
}
