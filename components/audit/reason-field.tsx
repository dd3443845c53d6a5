import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";

export function ReasonField({ optional }: { optional?: boolean }): ReactNode {
  const t = useTranslations("audit");
  return (
    <TextField
      name="reason"
      label={t(optional ? "optionalReason" : "reason")}
      hint={t("reasonHint")}
      autoComplete="off"
    />
  );
}
