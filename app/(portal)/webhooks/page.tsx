import { BookOpen, Webhook } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { NewEndpointDialog } from "@/components/webhooks/endpoint-dialogs";
import { EndpointsTable } from "@/components/webhooks/endpoints-table";
import { currentActor } from "@/lib/auth/current";
import { MAX_ENDPOINTS } from "@/lib/webhooks/create-endpoint";
import { listEndpoints } from "@/lib/webhooks/list-endpoints";

export default async function WebhooksPage(): Promise<ReactNode> {
  const { items } = await listEndpoints(await currentActor("integrator"), { limit: MAX_ENDPOINTS });
  const t = await getTranslations("webhooks");
  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        actions={
          <>
            <ButtonLink href="/docs#events">
              <BookOpen />
              {t("reference")}
            </ButtonLink>
            <NewEndpointDialog />
          </>
        }
      />
      <Card flush>
        {items.length === 0 ? (
          <EmptyState icon={<Webhook />} title={t("empty.title")} description={t("empty.description")} />
        ) : (
          <EndpointsTable endpoints={items} />
        )}
      </Card>
    </>
  );
}
