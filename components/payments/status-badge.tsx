import { Ban, Clock } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { PaymentView } from "@/lib/payments/present";

const TONES = { PENDING: "accent", COMPLETED: "ok", FAILED: "danger", PARTIAL: "warn" } as const;

export function StatusBadge({ status, errorCode }: Pick<PaymentView, "status" | "errorCode">): ReactNode {
  const t = useTranslations("payments.status");
  if (errorCode === "payment_cancelled") return <Badge icon={<Ban />}>{t("cancelled")}</Badge>;
  return (
    <Badge tone={TONES[status]} icon={status === "PENDING" ? <Clock /> : undefined}>
      {t(status)}
    </Badge>
  );
}
