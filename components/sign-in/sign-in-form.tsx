"use client";

import { Building2 } from "lucide-react";
import { signIn } from "next-auth/react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import type { ActionResult } from "@/lib/auth/action-result";

interface SignInFormProps {
  next: string;
  singleSignOnId?: string;
  singleSignOnError?: string;
}

export function SignInForm({ next, singleSignOnId, singleSignOnError }: SignInFormProps): ReactNode {
  const t = useTranslations();
  const [needsCode, setNeedsCode] = useState(false);

  async function submit(input: unknown): Promise<ActionResult<null>> {
    const answer = await signIn("credentials", { ...(input as object), redirect: false, callbackUrl: next });
    if (answer?.ok && !answer.error) return { ok: true, data: null };
    const errorCode = answer?.error === "invalid_request" ? "wrong_credentials" : (answer?.error ?? "no_answer");
    const key = [`reasons.${errorCode}`, `common.errors.${errorCode}`].find((candidate) => t.has(candidate));
    const message = t(key ?? "common.errors.internal_error");
    const isAboutCode = errorCode === "code_required" || errorCode === "wrong_code";
    if (isAboutCode) setNeedsCode(true);
    return { ok: false, errorCode, message, fields: isAboutCode ? { code: message } : {} };
  }

  return (
    <div className="space-y-4">
      {singleSignOnError && (
        <Callout tone="danger" role="alert">
          {t(singleSignOnError === "AccessDenied" ? "sign-in.notAnOperator" : "sign-in.singleSignOnFailed")}
        </Callout>
      )}
      <Form action={submit} refresh={false} onSuccess={() => window.location.assign(next)}>
        <TextField
          name="email"
          type="email"
          label={t("sign-in.email")}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
        />
        <TextField name="password" type="password" label={t("sign-in.password")} autoComplete="current-password" />
        {needsCode && (
          <TextField
            name="code"
            label={t("sign-in.code")}
            autoComplete="one-time-code"
            autoCapitalize="none"
            autoFocus
          />
        )}
        <SubmitButton className="w-full">{t("sign-in.submit")}</SubmitButton>
      </Form>
      {singleSignOnId && (
        <Button className="w-full" onClick={() => signIn(singleSignOnId, { callbackUrl: next })}>
          <Building2 />
          {t("sign-in.singleSignOn")}
        </Button>
      )}
      <p className="border-t pt-4 text-muted text-xs">{t("sign-in.help")}</p>
    </div>
  );
}
