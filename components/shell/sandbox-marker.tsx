import { FlaskConical } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { isSandbox } from "@/lib/providers";

export function SandboxMarker(): ReactNode {
  const t = useTranslations("shell.sandbox");
  if (!isSandbox()) return null;
  return (
    <aside
      aria-label={t("name")}
      className="border-warn/20 border-b bg-warn-soft px-4 py-1 text-center text-warn text-xs"
    >
      <FlaskConical className="mr-1.5 inline size-3 align-[-1.5px]" />
      <strong className="font-semibold">{t("name")}</strong> · {t("meaning")}
    </aside>
  );
}
