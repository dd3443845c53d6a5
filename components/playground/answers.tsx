import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/copy";
import type { SandboxRunResult } from "@/lib/usage/sandbox-run";
import type { Exchange } from "@/lib/usage/sandbox-try";

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

function curlOf({ path, idempotencyKey, body }: Exchange["request"]): string {
  return [
    `curl ${quoted(window.location.origin + path)}`,
    '-H "Authorization: Bearer $BALDE_API_KEY"',
    ...(body
      ? [
          `-H 'Idempotency-Key: ${idempotencyKey}'`,
          "-H 'Content-Type: application/json'",
          `-d ${quoted(JSON.stringify(body))}`,
        ]
      : []),
  ].join(" \\\n  ");
}

export function ExchangeView({ request, status, body }: Exchange): ReactNode {
  const t = useTranslations();
  const { errorCode } = body as { errorCode?: string };
  return (
    <div className="space-y-3">
      <p className="flex flex-wrap items-center gap-2">
        <Badge tone={status < 300 ? "ok" : status === 429 || status >= 500 ? "danger" : "warn"}>HTTP {status}</Badge>
        {errorCode && t(`common.errors.${errorCode}`)}
      </p>
      <CodeBlock code={JSON.stringify(body, null, 2)} />
      <p className="text-muted text-xs">{t("playground.sameByApi")}</p>
      <CodeBlock code={curlOf(request)} />
    </div>
  );
}

export function RunView({ answers }: SandboxRunResult): ReactNode {
  const t = useTranslations();
  return (
    <ul className="divide-y">
      {Object.entries(answers).map(([answer, count]) => (
        <li key={answer} className="flex items-baseline gap-3 py-2 first:pt-0 last:pb-0">
          <span className="w-10 shrink-0 text-right font-semibold text-base">{count}</span>
          {answer === "found" ? (
            t("playground.found")
          ) : (
            <span className="min-w-0">
              {t(`common.errors.${answer}`)} <code className="block text-muted text-xs">{answer}</code>
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
