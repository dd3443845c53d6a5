"use client";

import { signIn } from "next-auth/react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import type { ActionResult } from "@/lib/auth/action-result";
import { acceptInvitationAction } from "./actions";

interface JoinFormProps {
  secret: string;
  email: string;
  minPasswordLength: number;
}

export function JoinForm({ secret, email, minPasswordLength }: JoinFormProps): ReactNode {
  const t = useTranslations("self-service");

  async function joinAndSignIn(input: unknown): Promise<ActionResult<void>> {
    const result = await acceptInvitationAction(input);
    const { password } = input as { password: string };
    if (result.ok) await signIn("credentials", { email, password, redirect: false, callbackUrl: "/" });
    return result;
  }

  return (
    <Form action={joinAndSignIn} values={{ secret }} refresh={false} onSuccess={() => window.location.replace("/")}>
      <TextField name="email" type="email" label={t("team.email")} value={email} autoComplete="username" readOnly />
      <TextField name="name" label={t("join.name")} autoComplete="name" autoFocus />
      <TextField
        name="password"
        type="password"
        label={t("join.password")}
        hint={t("join.passwordHint", { length: minPasswordLength })}
        autoComplete="new-password"
      />
      <TextField name="repeatedPassword" type="password" label={t("join.repeat")} autoComplete="new-password" />
      <SubmitButton className="w-full">{t("join.submit")}</SubmitButton>
    </Form>
  );
}
