"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SelectField, TextareaField } from "@/components/ui/fields";
import type { Review } from "@/lib/signals/schemas";
import { saveSignalReview } from "./actions";

const SNOOZE_DAYS = [1, 3, 7, 30];

interface ReviewDialogProps {
  id: string;
  action: Review["action"];
  sentence: string;
}

export function ReviewDialog({ id, action, sentence }: ReviewDialogProps): ReactNode {
  const t = useTranslations("signals.review");
  return (
    <ConfirmDialog
      trigger={
        <Button size="sm" variant="ghost">
          {t(`${action}.verb`)}
        </Button>
      }
      title={t(`${action}.title`)}
      description={t(`${action}.effect`)}
      confirmLabel={t(`${action}.verb`)}
      successMessage={t(`${action}.done`)}
      action={saveSignalReview}
      values={{ id, action }}
    >
      <p className="rounded-md bg-subtle px-3 py-2">{sentence}</p>
      {action === "SNOOZE" && (
        <SelectField
          name="days"
          label={t("for")}
          options={SNOOZE_DAYS.map((days) => ({ value: String(days), label: t("days", { days }) }))}
        />
      )}
      <TextareaField name="note" label={t("note")} hint={t("noteHint")} maxLength={1000} />
    </ConfirmDialog>
  );
}
