import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LimitsList } from "@/components/policies/limits-list";
import { targetPath } from "@/components/tenants/paths";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { TextareaField, TextField } from "@/components/ui/fields";
import type { Enforcement } from "@/lib/enforcement/list-actions";
import { toLocalTime } from "@/lib/i18n/local-time";
import { useFormat } from "@/lib/i18n/use-format";
import { WINDOW_MS } from "@/lib/limits/windows";
import type { Target } from "@/lib/tenants/target";
import type { EnforcementKind } from "@/prisma/generated/enums";
import { ACTION_TONES } from "./action-badge";
import { applyActionAction } from "./actions";
import { ImpactList } from "./impact-list";

interface LadderProps {
  target: Target;
  name: string;
  /** The target's own actions that no later one has ended. */
  standing: Enforcement[];
  now: number;
  canAct: boolean;
}

export function LadderCard(props: LadderProps): ReactNode {
  const { target, standing, now, canAct } = props;
  const t = useTranslations("enforcement");
  const format = useFormat();
  const taken = (action: EnforcementKind): Enforcement | undefined => standing.find((one) => one.action === action);
  const dialog = (action: EnforcementKind): ReactNode => <ActionDialog {...props} action={action} />;
  const rungs: [EnforcementKind, ReactNode][] = [
    ["WARN", dialog("WARN")],
    [
      "TIGHTEN",
      <>
        {taken("TIGHTEN") && dialog("LIFT")}
        <ButtonLink size="sm" href={`${targetPath(target)}/aperto`}>
          {t(taken("TIGHTEN") ? "changeTightening" : "verb.TIGHTEN")}
        </ButtonLink>
      </>,
    ],
    ["SUSPEND", !taken("DISABLE") && dialog(taken("SUSPEND") ? "REACTIVATE" : "SUSPEND")],
  ];
  if (target.type === "tenant") rungs.push(["DISABLE", dialog(taken("DISABLE") ? "REACTIVATE" : "DISABLE")]);

  function stateOf({ action, at, deadline }: Enforcement): ReactNode {
    if (!deadline) return <Badge tone={ACTION_TONES[action]}>{t("inForceSince", { date: format.date(at) })}</Badge>;
    const isOverdue = Date.parse(deadline) <= now;
    return (
      <Badge tone={isOverdue ? "danger" : "warn"}>
        {t(isOverdue ? "overdue" : "due", { date: format.date(deadline) })}
      </Badge>
    );
  }

  return (
    <Card flush title={t("ladder")} description={t("ladderHint")}>
      <ol className="divide-y">
        {rungs.map(([action, buttons], index) => {
          const current = taken(action);
          return (
            <li key={action} className="flex gap-3 px-4 py-3">
              <span
                aria-hidden
                className="grid size-5 shrink-0 place-items-center rounded-full border text-muted text-xs"
              >
                {index + 1}
              </span>
              <div className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-x-4 gap-y-2">
                <div className="min-w-0 flex-1 basis-40 space-y-1">
                  <p className="flex flex-wrap items-center gap-x-2 font-medium">
                    {t(`name.${action}`)}
                    {current && stateOf(current)}
                  </p>
                  <p className="text-muted text-xs">{t(`effect.${action}`, { type: target.type })}</p>
                  {current?.limits && <LimitsList limits={current.limits} />}
                </div>
                {canAct && <div className="flex gap-2">{buttons}</div>}
              </div>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function ActionDialog({ target, name, now, action }: LadderProps & { action: EnforcementKind }): ReactNode {
  const t = useTranslations("enforcement");
  const stops = action === "SUSPEND" || action === "DISABLE";
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm" className={stops ? "text-danger!" : undefined}>
          {t(`verb.${action}`)}
        </Button>
      }
      title={`${t(`verb.${action}`)}: ${name}`}
      description={t(`effect.${action}`, { type: target.type })}
      confirmLabel={t(`verb.${action}`)}
      successMessage={t("applied", { action: t(`name.${action}`) })}
      danger={stops}
      typeToConfirm={stops ? name : undefined}
      action={applyActionAction}
      values={{ target, action }}
    >
      <ImpactList target={target} action={action} />
      {action === "WARN" && (
        <TextField
          name="deadline"
          type="datetime-local"
          label={t("deadline")}
          hint={t("deadlineHint")}
          defaultValue={toLocalTime(now + WINDOW_MS["7d"])}
        />
      )}
      <TextareaField name="reason" label={t(action === "REACTIVATE" ? "corrected" : "reason")} hint={t("reasonHint")} />
    </ConfirmDialog>
  );
}
