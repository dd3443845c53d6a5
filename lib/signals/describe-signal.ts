import { createTranslator } from "next-intl";
import { type Format, formatFor } from "@/lib/i18n/format";
import english from "@/messages/en/signals.json";
import type { SignalKind } from "@/prisma/generated/enums";
import type { Evidence } from "./schemas";

/** What a signal's sentence is filled with, in any language. */
export function sentenceValues(
  { accountIds: _, ...evidence }: Evidence,
  format: Format,
): Record<string, string | number> {
  return {
    ...evidence,
    share: format.percent(evidence.count / evidence.total, 0),
    period: format.duration(evidence.seconds),
  };
}

const sentences = createTranslator({ locale: "en", messages: english, namespace: "sentence" });

export function describeSignal(kind: SignalKind, evidence: Evidence): string {
  return sentences(kind, sentenceValues(evidence, formatFor("en")));
}
