"use client";

import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { applyActionAction } from "@/components/enforcement/actions";
import { ImpactList } from "@/components/enforcement/impact-list";
import { approveReviewAction } from "@/components/reviews/actions";
import { targetPath } from "@/components/tenants/paths";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/fields";
import { Form, FormActions, type FormProps, SubmitButton } from "@/components/ui/form";
import { type ExplainedPolicy, explainPolicy, type Sourced } from "@/lib/limits/policy";
import type { PartialPolicy } from "@/lib/limits/policy-schema";
import { SLOTS, type Slot, valueAt } from "@/lib/policies/values";
import { setPolicyAction } from "./actions";
import { type Draft, isTightening } from "./draft";
import { DraftBacktest } from "./draft-backtest";
import { usePolicyText } from "./use-policy-text";

export interface Outcome {
  /** A viewer can try a change, but not save it. */
  canSave: boolean;
  /** Saving also approves this request. */
  reviewId?: string;
}

interface ConfirmDraftProps extends Outcome {
  draft: Draft;
  onClose(): void;
  onSaved(): void;
  onOvertaken(): void;
}

/** The last step of a change: what it alters, what it would have done, and why. */
export function ConfirmDraft({
  draft,
  canSave,
  reviewId,
  onClose,
  onSaved,
  onOvertaken,
}: ConfirmDraftProps): ReactNode {
  const kind = reviewId ? "approval" : isTightening(draft) ? "tightening" : "policy";
  const t = useTranslations("policies.confirm");
  const router = useRouter();
  const { target, proposed, version } = draft;
  const saving: Pick<FormProps<unknown>, "action" | "values"> = {
    policy: { action: setPolicyAction, values: { target, version, policy: proposed } },
    tightening: { action: applyActionAction, values: { target, version, action: "TIGHTEN", limits: proposed } },
    approval: { action: approveReviewAction, values: { reviewId, version, policy: proposed } },
  }[kind];
  return (
    <Dialog wide open onOpenChange={onClose} title={t(`${kind}.title`)} description={t(`${kind}.description`)}>
      <div className="space-y-5">
        <Changes draft={draft} />
        {kind === "tightening" && target && <ImpactList target={target} action="TIGHTEN" />}
        <DraftBacktest draft={draft} />
        {canSave ? (
          <Form
            {...saving}
            successMessage={t(`${kind}.done`)}
            onSuccess={() => {
              onSaved();
              if (kind === "tightening" && target) router.push(targetPath(target));
            }}
            onFailure={({ errorCode }) => errorCode === "conflict" && onOvertaken()}
          >
            <TextareaField
              name={reviewId ? "reply" : "reason"}
              label={t(`${kind}.reason`)}
              hint={t(`${kind}.reasonHint`)}
            />
            <FormActions>
              <SubmitButton>{t(`${kind}.save`)}</SubmitButton>
            </FormActions>
          </Form>
        ) : (
          <Callout tone="neutral">{t("viewerCannotSave")}</Callout>
        )}
      </div>
    </Dialog>
  );
}

function Changes({ draft: { layers, layer, proposed } }: { draft: Draft }): ReactNode {
  const t = useTranslations();
  const text = usePolicyText();
  const saved: PartialPolicy = layers[layer] ?? {};
  const policies = [explainPolicy(layers), explainPolicy({ ...layers, [layer]: proposed })];
  const limitIn = (policy: ExplainedPolicy, slot: Slot): string[] => {
    const { value, source } = valueAt(policy, slot) as Sourced<number>;
    return [text.value(slot, value), text.source(source)];
  };
  const changes = SLOTS.filter((slot) => valueAt(saved, slot) !== valueAt(proposed, slot)).map((slot) => ({
    name: text.name(slot),
    sides: policies.map((policy) => limitIn(policy, slot)),
  }));
  if (saved.enforceOnPixOut !== proposed.enforceOnPixOut) {
    changes.push({
      name: t("common.rule.enforceOnPixOut"),
      sides: policies.map(({ enforceOnPixOut: { value, source } }) => [text.enforce(value), text.source(source)]),
    });
  }
  if (changes.length === 0) return <Callout tone="neutral">{t("policies.confirm.noChange")}</Callout>;
  return (
    <ul aria-label={t("policies.confirm.changes")} className="divide-y rounded-lg border">
      {changes.map(({ name, sides: [before = [], after = []] }) => (
        <li key={name} className="flex flex-wrap items-center gap-x-2 px-3 py-2">
          <span className="min-w-0 flex-1 basis-52 font-medium">{name}</span>
          <span className="text-muted">
            {before[0]} <span className="text-xs">{before[1]}</span>
          </span>
          <ArrowRight role="img" aria-label={t("policies.confirm.becomes")} className="size-3.5 text-muted" />
          <span>
            <span className="font-semibold">{after[0]}</span> <span className="text-muted text-xs">{after[1]}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}
