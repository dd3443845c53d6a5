import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Notice } from "@/lib/enforcement/notices";
import { useFormat } from "@/lib/i18n/use-format";

/** What a notice means for the integrator's traffic. */
export function NoticeMeaning({ notice: { kind, accountId, deadline } }: { notice: Notice }): ReactNode {
  const t = useTranslations("notices.meaning");
  const format = useFormat();
  return <p>{t(kind, { type: accountId ? "account" : "tenant", time: deadline ? format.dateTime(deadline) : "" })}</p>;
}
