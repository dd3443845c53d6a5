import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LimitsList } from "@/components/policies/limits-list";
import type { Notice } from "@/lib/enforcement/notices";
import { useFormat } from "@/lib/i18n/use-format";
import { ActionBadge } from "./action-badge";
import { EvidenceDrawer } from "./evidence-drawer";
import { EvidenceSummary } from "./evidence-summary";

interface ActionEntryProps {
  entry: Omit<Notice, "inForce"> & { operator?: string };
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** One action, told the same way to operators, to the integrator and in a case file. */
export function ActionEntry({ entry, badges, actions, children }: ActionEntryProps): ReactNode {
  const t = useTranslations("enforcement.history");
  const { dateTime } = useFormat();
  const { kind, at, operator, deadline, endedAt, acknowledgedAt, acknowledgedBy, evidence } = entry;
  const facts = [
    at && dateTime(at),
    operator,
    endedAt && t("ended", { time: dateTime(endedAt) }),
    acknowledgedAt && t("acknowledged", { by: acknowledgedBy ?? "", time: dateTime(acknowledgedAt) }),
  ];
  return (
    <li className="flex break-inside-avoid flex-wrap items-start justify-between gap-x-4 gap-y-2 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-72 space-y-1.5">
        <p className="flex flex-wrap items-center gap-2 font-medium">
          <ActionBadge action={kind} />
          {entry.accountName ?? t(kind === "SCHEDULED" ? "accountsThatInherit" : "wholeTenant")}
          {badges}
        </p>
        {entry.reason && <p className="whitespace-pre-line">{entry.reason}</p>}
        {children}
        {kind === "WARN" && deadline && <p className="font-medium">{t("deadline", { time: dateTime(deadline) })}</p>}
        {entry.limits && <LimitsList limits={entry.limits} />}
        {evidence && <EvidenceSummary evidence={evidence} />}
        <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <div className="flex gap-2 empty:hidden print:hidden">
        {evidence && <EvidenceDrawer evidence={evidence} />}
        {actions}
      </div>
    </li>
  );
}
