import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { ERRORS } from "@/lib/platform/errors";
import {
  MISSING_KEY_PREFIXES,
  SANDBOX_AMOUNTS_CENTS,
  SANDBOX_BLOCK_SECONDS,
  SANDBOX_KEYS,
  SANDBOX_PARTIAL_BIGPIX_CENTS,
  SANDBOX_PENDING_SECONDS,
  SANDBOX_RATE_LIMIT_SECONDS,
  SANDBOX_SLOW_SECONDS,
} from "@/lib/providers/sandbox/catalogue";
import { CodeSample, JsonSample } from "./code-sample";
import { Prose } from "./prose";
import { WithSamples } from "./section";

/** A text of the reference's own, in the reader's language. A blank line parts paragraphs. */
export function GuideText({ name }: { name: string }): ReactNode {
  const lang = useLocale();
  const paragraphs = (useTranslations("docs").raw(name) as string).split("\n\n");
  return (
    <div className="max-w-2xl space-y-3">
      {paragraphs.map((text) => (
        <Prose key={text} text={text} lang={lang} />
      ))}
    </div>
  );
}

export function Authentication({ isOperators }: { isOperators: boolean }): ReactNode {
  const t = useTranslations("docs.authentication");
  const code = isOperators ? 'export OPERATOR_TOKEN="…"' : 'export API_KEY="…"\nexport ACCOUNT_ID="…"';
  return (
    <WithSamples samples={<CodeSample title={t("sample")} code={code} />}>
      <GuideText name={isOperators ? "authentication.operators" : "authentication.integrators"} />
    </WithSamples>
  );
}

export function Conventions(): ReactNode {
  const t = useTranslations("docs.conventions");
  return (
    <WithSamples
      samples={<JsonSample title={t("sample")} value={{ items: ["…"], nextCursor: "MTg5NjA5MTIwMDAwMC4" }} />}
    >
      <GuideText name="conventions.text" />
    </WithSamples>
  );
}

const REFUSAL = {
  errorCode: "dict_lookup_limit_exceeded",
  message: "…",
  details: { rule: "maxLookupsPerMinute", window: "60s", measured: 60, limit: 60, retryAfterSeconds: 12 },
};

export function ErrorForm(): ReactNode {
  return (
    <WithSamples samples={<JsonSample title="429 · Retry-After: 12" value={REFUSAL} />}>
      <GuideText name="errors.text" />
    </WithSamples>
  );
}

export function ErrorCodes(): ReactNode {
  const t = useTranslations("docs.errors");
  const isEnglish = useLocale() === "en";
  return (
    <Card flush>
      <Table
        label={t("codes")}
        head={
          <>
            <Th>HTTP</Th>
            <Th>{t("code")}</Th>
          </>
        }
      >
        {Object.entries(ERRORS).map(([code, { status, meaning, portuguese }]) => (
          <Tr key={code} id={code} className="scroll-mt-24 target:bg-accent-soft">
            <Td className="w-0 align-baseline font-mono text-muted text-xs">{status}</Td>
            <Td className="grid items-baseline gap-x-4 md:grid-cols-[15rem_1fr]">
              <code className="font-semibold text-xs">{code}</code>
              <span className="text-muted">{isEnglish ? meaning : portuguese}</span>
            </Td>
          </Tr>
        ))}
      </Table>
    </Card>
  );
}

const SANDBOX_TIMES = {
  block: SANDBOX_BLOCK_SECONDS,
  pause: SANDBOX_RATE_LIMIT_SECONDS,
  slow: SANDBOX_SLOW_SECONDS,
  pending: SANDBOX_PENDING_SECONDS,
};

function Triggers({ kind, values }: { kind: "keys" | "amounts"; values: Record<string, string> }): ReactNode {
  const t = useTranslations(`docs.sandbox.${kind}`);
  const prefixes = Object.entries(MISSING_KEY_PREFIXES).map(([type, prefix]) => `${type} ${prefix}…`);
  return (
    <Card flush title={t("title")}>
      <ul className="divide-y">
        {Object.entries(values).map(([name, value]) => (
          <li key={name} className="grid items-baseline gap-x-4 gap-y-1 px-4 py-2.5 md:grid-cols-[16rem_1fr]">
            <Copyable value={value} />
            <span className="text-muted">{t(name, { ...SANDBOX_TIMES, prefixes: prefixes.join(", ") })}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function SandboxGuide(): ReactNode {
  const cents = Object.entries({ ...SANDBOX_AMOUNTS_CENTS, partial: SANDBOX_PARTIAL_BIGPIX_CENTS });
  return (
    <div className="space-y-5">
      <GuideText name="sandbox.text" />
      <Triggers kind="keys" values={SANDBOX_KEYS} />
      <Triggers kind="amounts" values={Object.fromEntries(cents.map(([name, value]) => [name, String(value / 100)]))} />
    </div>
  );
}
