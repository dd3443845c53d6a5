import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { PasswordCard } from "@/components/sign-in/password-card";
import { SecondFactorCard } from "@/components/sign-in/second-factor-card";
import { Callout } from "@/components/ui/callout";
import { PageHeader } from "@/components/ui/page-header";
import { currentUser } from "@/lib/auth/current";
import { readOwnSignIn } from "@/lib/auth/own-sign-in";

export default async function OwnSignInPage(): Promise<ReactNode> {
  const user = await currentUser();
  const { hasPassword, ...secondFactor } = await readOwnSignIn(user);
  const t = await getTranslations();
  return (
    <>
      <PageHeader title={t("shell.navigation.profile")} description={`${user.name} · ${user.email}`} />
      <div className="max-w-3xl space-y-5">
        {user.mustEnrol && <Callout tone="warn">{t("reasons.must_enrol")}</Callout>}
        {hasPassword ? (
          <>
            <SecondFactorCard {...secondFactor} />
            <PasswordCard />
          </>
        ) : (
          <Callout>{t("sign-in.managedElsewhere")}</Callout>
        )}
      </div>
    </>
  );
}
