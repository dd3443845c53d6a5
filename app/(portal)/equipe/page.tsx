import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { InviteDialog } from "@/components/self-service/invite-dialog";
import { InvitationsCard, MembersCard } from "@/components/self-service/team-cards";
import { PageHeader } from "@/components/ui/page-header";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { INVITATION_DAYS, listInvitations, MAX_INVITATIONS } from "@/lib/self-service/invitations";
import { listUsers } from "@/lib/tenants/users";

export default async function TeamPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const [members, invitations] = await Promise.all([
    listUsers(actor, actor.tenantId, await readPageQuery(pageQuerySchema, searchParams)),
    listInvitations(actor, { limit: MAX_INVITATIONS }),
  ]);
  const t = await getTranslations("self-service.team");
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} actions={<InviteDialog days={INVITATION_DAYS} />} />
      <MembersCard members={members} ownId={actor.id} />
      {invitations.items.length > 0 && <InvitationsCard invitations={invitations.items} />}
    </>
  );
}
