import type { ReactNode } from "react";
import type { Instant } from "@/lib/i18n/format";
import { useFormat } from "@/lib/i18n/use-format";

export function Time({ at, show = "dateTime" }: { at: Instant; show?: "dateTime" | "date" }): ReactNode {
  const iso = new Date(at).toISOString();
  return (
    <time dateTime={iso} title={iso} className="whitespace-nowrap">
      {useFormat()[show](at)}
    </time>
  );
}
