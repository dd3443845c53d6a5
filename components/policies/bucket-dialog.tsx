"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ReasonField } from "@/components/audit/reason-field";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField, TextField } from "@/components/ui/fields";
import { toTypedNumber } from "@/lib/i18n/typed-number";
import type { BucketSize } from "@/lib/limits/bucket";
import { INSTITUTION_PRESETS, PAYER_PRESETS } from "@/lib/policies/bucket-presets";
import { setBucketAction } from "./actions";

interface BucketDialogProps {
  trigger: ReactNode;
  /** "institution" or a document. Without it, the dialog asks for a document. */
  owner?: string;
  size?: BucketSize;
}

export function BucketDialog({ trigger, owner, size }: BucketDialogProps): ReactNode {
  const t = useTranslations("policies.buckets");
  const kind = owner === "institution" ? "institution" : "payer";
  return (
    <ConfirmDialog
      trigger={trigger}
      title={t(`${kind}.resize`)}
      description={t(`${kind}.resizeHint`)}
      confirmLabel={t("save")}
      successMessage={t("saved")}
      action={setBucketAction}
      values={{ document: owner }}
    >
      {!owner && <TextField name="document" label={t("document")} autoComplete="off" />}
      <SizeFields kind={kind} size={size} />
      <ReasonField />
    </ConfirmDialog>
  );
}

function SizeFields({ kind, size }: { kind: "institution" | "payer"; size?: BucketSize }): ReactNode {
  const t = useTranslations("policies.buckets");
  const locale = useLocale();
  const typed = (from?: BucketSize): Record<keyof BucketSize, string> => ({
    capacity: from ? toTypedNumber(from.capacity, "count", locale) : "",
    refillPerMinute: from ? toTypedNumber(from.refillPerMinute, "count", locale) : "",
  });
  const [fields, setFields] = useState({ ...typed(size), preset: "" });
  const presets = kind === "institution" ? INSTITUTION_PRESETS : PAYER_PRESETS;
  const options = Object.entries(presets).map(([value, preset]) => ({
    value,
    label: t("presetLabel", {
      name: kind === "institution" ? t("category", { category: value }) : t(`presets.${value}`),
      ...typed(preset),
    }),
  }));
  return (
    <>
      <SelectField
        name=""
        label={t("preset")}
        options={[{ value: "", label: t("custom") }, ...options]}
        value={fields.preset}
        onChange={({ target: { value } }) => setFields({ ...(value ? typed(presets[value]) : fields), preset: value })}
      />
      <div className="grid grid-cols-2 gap-4">
        {(["capacity", "refillPerMinute"] as const).map((name) => (
          <TextField
            key={name}
            name={name}
            label={t(name)}
            inputMode="numeric"
            autoComplete="off"
            value={fields[name]}
            onChange={(event) => setFields({ ...fields, [name]: event.target.value, preset: "" })}
          />
        ))}
      </div>
    </>
  );
}
