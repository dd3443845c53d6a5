"use client";

import { clsx } from "clsx";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { toLocalTime } from "@/lib/i18n/local-time";
import { parseTypedNumber } from "@/lib/i18n/typed-number";
import { explainPolicy, type Sourced, WINDOW_LIMITS } from "@/lib/limits/policy";
import type { PartialLimits, PartialPolicy } from "@/lib/limits/policy-schema";
import { WINDOWS } from "@/lib/limits/windows";
import { kindOf, limitsFrom, SLOTS, type Slot, valueAt, valuesOf } from "@/lib/policies/values";
import { readTypedLimitsAction } from "./actions";
import { ConfirmDraft, type Outcome } from "./confirm-draft";
import { type Draft, isTightening, type Subject } from "./draft";
import { usePolicyText } from "./use-policy-text";

const ENFORCE_CHOICES = ["inherit", "off", "on", "scheduled"] as const;
type Enforce = { choice: (typeof ENFORCE_CHOICES)[number]; from: string };

function enforceOf({ enforceOnPixOut: value }: PartialPolicy): Enforce {
  if (typeof value === "string") return { choice: "scheduled", from: toLocalTime(Date.parse(value)) };
  return { choice: value === undefined ? "inherit" : value ? "on" : "off", from: "" };
}

interface PolicyEditorProps extends Outcome {
  subject: Subject;
  /** Already filled in, as with the limits that an integrator asks for. */
  suggested?: PartialLimits;
}

/** Holds only what was typed, over the saved layer, so that someone else's change can arrive beneath it. */
export function PolicyEditor({ subject, suggested = {}, ...outcome }: PolicyEditorProps): ReactNode {
  const t = useTranslations("policies.editor");
  const rule = useTranslations("common.rule");
  const text = usePolicyText();
  const router = useRouter();
  const { layers, layer } = subject;
  const saved: PartialPolicy = layers[layer] ?? {};
  const [edits, setEdits] = useState<Record<string, string>>(() =>
    Object.fromEntries(valuesOf(suggested).map((slot) => [slot.path, text.value(slot, slot.value)])),
  );
  const [enforceEdit, setEnforceEdit] = useState<Enforce>();
  const [draft, setDraft] = useState<Draft>();
  const [wasOvertaken, setWasOvertaken] = useState(false);
  const enforce = enforceEdit ?? enforceOf(saved);
  const isEdited = Object.keys(edits).length > 0 || enforceEdit !== undefined;

  const withEdits = (edited: (slot: Slot) => number | undefined): PartialLimits =>
    limitsFrom((slot) => (slot.path in edits ? edited(slot) : valueAt(saved, slot)));
  const typedSoFar = withEdits((slot) => {
    const typed = parseTypedNumber(edits[slot.path] ?? "", kindOf(slot.rule));
    return "value" in typed ? typed.value : undefined;
  });
  const inForce = explainPolicy({ ...layers, [layer]: typedSoFar });
  const inherited = explainPolicy({ ...layers, [layer]: {} });

  function propose(checked: { limits: PartialLimits; enforceFrom?: string }): void {
    const chosen = { inherit: undefined, off: false, on: true, scheduled: checked.enforceFrom }[enforce.choice];
    const enforceOnPixOut = enforceEdit ? chosen : saved.enforceOnPixOut;
    const limits = withEdits((slot) => valueAt(checked.limits, slot));
    setDraft({ ...subject, proposed: enforceOnPixOut === undefined ? limits : { ...limits, enforceOnPixOut } });
  }

  function discard(): void {
    setEdits({});
    setEnforceEdit(undefined);
    setWasOvertaken(false);
  }

  function field(slot: Slot): ReactNode {
    const own = valueAt(saved, slot);
    const typed = edits[slot.path] ?? (own === undefined ? "" : text.value(slot, own));
    const { value, source } = valueAt(inForce, slot) as Sourced<number>;
    const isOverruled = valueAt(typedSoFar, slot) !== undefined && source !== layer;
    return (
      <TextField
        name={`limits.${slot.path}`}
        label={text.name(slot)}
        hideLabel={slot.window !== null}
        inputMode={slot.rule === "maxFailureRatio" ? "text" : "decimal"}
        autoComplete="off"
        value={typed}
        placeholder={text.value(slot, (valueAt(inherited, slot) as Sourced<number>).value)}
        onChange={(event) => setEdits({ ...edits, [slot.path]: event.target.value })}
        className={clsx(
          slot.window && "xl:grid xl:grid-cols-[7rem_1fr] xl:items-center xl:gap-2.5 xl:[&>p]:mt-0",
          typed && "[&_input]:font-semibold",
        )}
        hint={
          <span className={clsx(source.endsWith("Tightening") ? "text-warn" : source === layer && "text-accent")}>
            {isOverruled
              ? t("overruled", { value: text.value(slot, value), source: text.source(source) })
              : text.source(source)}
          </span>
        }
      />
    );
  }

  return (
    <>
      <Form
        action={readTypedLimitsAction}
        refresh={false}
        // The margin keeps a focused field from hiding under the bar of buttons.
        className="space-y-5 [&_:is(input,select)]:scroll-mb-28"
        prepare={() => ({
          limits: limitsFrom((slot) => edits[slot.path]?.trim() || undefined),
          enforceFrom: enforceEdit?.choice === "scheduled" ? enforceEdit.from : undefined,
        })}
        onSuccess={propose}
      >
        <Card title={t("counts")} description={t(isTightening(subject) ? "tighteningHint" : "blankInherits")}>
          <div className="grid gap-4 sm:grid-cols-3">
            {SLOTS.filter((slot) => !slot.window).map((slot) => (
              <div key={slot.path}>{field(slot)}</div>
            ))}
          </div>
        </Card>
        {!isTightening(subject) && (
          <Card title={t("payments")} description={t("paymentsHint")}>
            <div className="grid gap-4 sm:grid-cols-3">
              <SelectField
                name="enforce"
                label={rule("enforceOnPixOut")}
                value={enforce.choice}
                onChange={(event) => setEnforceEdit({ ...enforce, choice: event.target.value as Enforce["choice"] })}
                options={ENFORCE_CHOICES.map((value) => ({ value, label: t(`enforce.${value}`) }))}
                hint={
                  enforce.choice === "inherit"
                    ? `${text.enforce(inherited.enforceOnPixOut.value)} · ${text.source(inherited.enforceOnPixOut.source)}`
                    : text.source(layer)
                }
              />
              {enforce.choice === "scheduled" && (
                <TextField
                  name="enforceFrom"
                  type="datetime-local"
                  label={t("enforceFrom")}
                  hint={t("enforceFromHint")}
                  value={enforce.from}
                  onChange={(event) => setEnforceEdit({ ...enforce, from: event.target.value })}
                />
              )}
            </div>
          </Card>
        )}
        <Card flush title={t("ratios")} description={t("ratiosHint")}>
          <Table
            label={t("ratios")}
            head={
              <>
                <Th>{t("window")}</Th>
                {WINDOW_LIMITS.map((name) => (
                  <Th key={name} className="w-[30%] max-sm:whitespace-normal! max-sm:px-1">
                    {rule(name)}
                  </Th>
                ))}
              </>
            }
          >
            {WINDOWS.map((window) => (
              <Tr key={window}>
                <Td className="pt-3! align-top font-medium">{window}</Td>
                {SLOTS.filter((slot) => slot.window === window).map((slot) => (
                  <Td key={slot.path} className="py-1.5! align-top max-sm:px-1">
                    {field(slot)}
                  </Td>
                ))}
              </Tr>
            ))}
          </Table>
        </Card>
        <div className="sticky bottom-3 z-10 space-y-3 rounded-lg border bg-surface p-3 shadow-lg print:hidden">
          {wasOvertaken && (
            <Callout tone="warn" role="alert" title={t("overtaken")}>
              {t("overtakenHint")}
            </Callout>
          )}
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p className="min-w-0 flex-1 text-muted max-sm:hidden">{t("nextStep")}</p>
            {isEdited && <Button onClick={discard}>{t("discard")}</Button>}
            <SubmitButton>{t("review")}</SubmitButton>
          </div>
        </div>
      </Form>
      {draft && (
        <ConfirmDraft
          {...outcome}
          draft={draft}
          onClose={() => setDraft(undefined)}
          onSaved={discard}
          onOvertaken={() => {
            setDraft(undefined);
            setWasOvertaken(true);
            router.refresh();
          }}
        />
      )}
    </>
  );
}
