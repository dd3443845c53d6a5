"use client";

import { Play } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { useFormat } from "@/lib/i18n/use-format";
import { SANDBOX_AMOUNTS_CENTS, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import type { SandboxRunResult } from "@/lib/usage/sandbox-run";
import type { Exchange } from "@/lib/usage/sandbox-try";
import { runScenarioAction, tryLookupAction, tryPaymentAction } from "./actions";
import { ExchangeView, RunView } from "./answers";

const KINDS = ["lookup", "payment", "burst", "scan"] as const;
const EXAMPLES = ["found", "notFound", "rejected", "slow", "error", "rateLimited", "blocked"] as const;

export function Requests({ accountId, onAnswer }: { accountId: string; onAnswer(): void }): ReactNode {
  const t = useTranslations("playground");
  const format = useFormat();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("lookup");
  const [key, setKey] = useState<string>(SANDBOX_KEYS.found);
  const [answer, setAnswer] = useState<Exchange | SandboxRunResult>();
  const form = {
    refresh: false,
    values: { accountId },
    onSuccess(data: Exchange | SandboxRunResult): void {
      setAnswer(data);
      onAnswer();
    },
  };
  const keyField = (
    <div className="space-y-2">
      <TextField
        name="key"
        label={t("key")}
        autoComplete="off"
        autoCapitalize="none"
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      <fieldset aria-label={t("examples.label")} className="flex flex-wrap gap-1.5">
        {EXAMPLES.map((example) => (
          <Button key={example} size="sm" onClick={() => setKey(SANDBOX_KEYS[example])}>
            {t(`examples.${example}`)}
          </Button>
        ))}
      </fieldset>
    </div>
  );
  const submit = (
    <SubmitButton>
      <Play />
      {t(`send.${kind}`)}
    </SubmitButton>
  );
  return (
    <div className="min-w-0 space-y-5">
      <Card>
        <Segmented
          label={t("kind.label")}
          options={KINDS.map((value) => ({ value, label: t(`kind.${value}`) }))}
          value={kind}
          onChange={setKind}
          className="w-full"
        />
        <p className="my-4 text-muted">{t(`about.${kind}`)}</p>
        {kind === "lookup" && (
          <Form action={tryLookupAction} {...form}>
            {keyField}
            <CheckboxField name="noCache" label={t("noCache")} />
            {submit}
          </Form>
        )}
        {kind === "payment" && (
          <Form action={tryPaymentAction} {...form}>
            {keyField}
            <TextField
              name="amount"
              label={t("amount")}
              inputMode="decimal"
              defaultValue={format.decimal(19.9, 2)}
              hint={t("amountHint", {
                failed: format.money(SANDBOX_AMOUNTS_CENTS.failed),
                pending: format.money(SANDBOX_AMOUNTS_CENTS.pending),
              })}
            />
            {submit}
          </Form>
        )}
        {(kind === "burst" || kind === "scan") && (
          <Form key={kind} action={runScenarioAction} {...form} values={{ accountId, scenario: kind }}>
            <TextField
              name="lookups"
              label={t("lookups")}
              inputMode="numeric"
              defaultValue={kind === "burst" ? 70 : 15}
              className="max-w-40"
            />
            {submit}
          </Form>
        )}
      </Card>
      <Card title={t("answer")}>
        <div aria-live="polite">
          {!answer ? (
            <EmptyState icon={<Play />} title={t("noAnswer")} />
          ) : "answers" in answer ? (
            <RunView {...answer} />
          ) : (
            <ExchangeView {...answer} />
          )}
        </div>
      </Card>
    </div>
  );
}
