import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { PublicShell } from "@/components/shell/public-shell";
import { SignInForm } from "@/components/sign-in/sign-in-form";
import { signedInUser } from "@/lib/auth/current";
import { returnPath } from "@/lib/auth/paths";
import { singleSignOnProvider } from "@/lib/auth/single-sign-on";

type Props = { searchParams: Promise<{ next?: string; error?: string }> };

export default async function LoginPage({ searchParams }: Props): Promise<ReactNode> {
  const { next, error } = await searchParams;
  if (await signedInUser()) redirect(returnPath(next));
  const t = await getTranslations("sign-in");
  return (
    <PublicShell title={t("title")} description={t("description")}>
      <SignInForm next={returnPath(next)} singleSignOnId={singleSignOnProvider()?.id} singleSignOnError={error} />
    </PublicShell>
  );
}
