"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Impact } from "@/lib/enforcement/preview-impact";
import { useFormat } from "@/lib/i18n/use-format";
import type { Target } from "@/lib/tenants/target";
import type { EnforcementKind } from "@/prisma/generated/enums";
import { ActionAnswer } from "./action-answer";
import { previewImpactAction } from "./actions";

/** What an action is about to affect. */
export function ImpactList({ target, action }: { target: Target; action: EnforcementKind }): ReactNode {
  const t = useTranslations("enforcement.impact");
  const { reais } = useFormat();

  function linesOf({ unsentPayments, sentPayments, ...reach }: Impact): (string | false)[] {
    const payments = (key: string, { count, amount }: Impact["sentPayments"]): string =>
      t(key, { count, amount: reais(amount) });
    const stops = action === "SUSPEND" || action === "DISABLE";
    const keepsSuspended = action === "REACTIVATE" && target.type === "tenant" && reach.suspendedAccounts > 0;
    return [
      t("reach", reach),
      t(action === "DISABLE" ? "usersLosePortal" : "usersAreTold", reach),
      payments(stops ? "unsentFail" : action === "TIGHTEN" ? "unsentMayWait" : "unsentGoOn", unsentPayments),
      sentPayments.count > 0 && payments("sentGoOn", sentPayments),
      keepsSuspended && t("staySuspended", reach),
    ];
  }

  return (
    <ActionAnswer name="impact" action={previewImpactAction} input={target} waiting={t("waiting")}>
      {(impact) => (
        <section aria-label={t("title")} className="rounded-lg border bg-canvas px-3.5 py-3">
          <h3 className="font-medium">{t("title")}</h3>
          <ul className="mt-1 list-disc space-y-1 pl-4 marker:text-muted">
            {linesOf(impact).map((line) => line && <li key={line}>{line}</li>)}
          </ul>
        </section>
      )}
    </ActionAnswer>
  );
}
