import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { JoinForm } from "@/components/self-service/join-form";
import { PublicShell } from "@/components/shell/public-shell";
import { ButtonLink } from "@/components/ui/button";
import { MIN_PASSWORD_LENGTH } from "@/lib/auth/password";
import { findInvitation } from "@/lib/self-service/accept-invitation";

export default async function InvitationPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params;
  const invitation = await findInvitation(token);
  const t = await getTranslations("self-service.join");
  if (!invitation) {
    return (
      <PublicShell title={t("deadTitle")} description={t("deadDescription")}>
        <ButtonLink href="/login" className="w-full">
          {t("signIn")}
        </ButtonLink>
      </PublicShell>
    );
  }
  return (
    <PublicShell title={t("title", { tenant: invitation.tenantName })} description={t("description")}>
      <JoinForm secret={token} email={invitation.email} minPasswordLength={MIN_PASSWORD_LENGTH} />
    </PublicShell>
  );
}
