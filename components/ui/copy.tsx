"use client";

import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { useToast } from "./toast";

const CONFIRMATION_MS = 1500;

export function CopyButton({ value }: { value: string }): ReactNode {
  const t = useTranslations("common.copy");
  const toast = useToast();
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMATION_MS);
    } catch {
      toast(t("failed"), "danger");
    }
  }
  return (
    <Button
      variant="ghost"
      size="icon"
      className="relative"
      aria-label={t(copied ? "done" : "label")}
      title={t("label")}
      onClick={copy}
    >
      {copied ? <Check className="text-ok" /> : <Copy />}
    </Button>
  );
}

/** An id or another short value that people paste elsewhere. */
export function Copyable({ value }: { value: string }): ReactNode {
  return (
    <span className="-my-1 inline-flex max-w-full items-center gap-0.5 align-middle">
      <code className="wrap-anywhere min-w-0 text-xs">{value}</code>
      <CopyButton value={value} />
    </span>
  );
}

export function CodeBlock({ code }: { code: string }): ReactNode {
  return (
    <div className="flex items-start rounded-md border bg-canvas">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-2 pl-3 text-xs leading-5">{code}</pre>
      <div className="p-1">
        <CopyButton value={code} />
      </div>
    </div>
  );
}

export function SecretOnce({ secret }: { secret: string }): ReactNode {
  const t = useTranslations("common.copy");
  return (
    <div className="space-y-3" data-testid="secret">
      <Callout tone="warn">{t("shownOnce")}</Callout>
      <CodeBlock code={secret} />
    </div>
  );
}
