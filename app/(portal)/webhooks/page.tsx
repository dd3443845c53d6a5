import { BookOpen, Webhook } from "lucide-react";
import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { EndpointBadge } from "@/components/webhooks/badges";
import { NewEndpointDialog } from "@/components/webhooks/endpoint-dialogs";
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
          <Table
            label={t("title")}
            head={
              <>
                <Th>{t("endpoint")}</Th>
                <Th>{t("situation")}</Th>
                <Th secondary>{t("events")}</Th>
                <Th secondary>{t("createdAt")}</Th>
              </>
            }
          >
            {items.map((endpoint) => (
              <Tr key={endpoint.id}>
                <Td className="wrap-anywhere">
                  <Link href={`/webhooks/${endpoint.id}`} className={ROW_LINK}>
                    {endpoint.url}
                  </Link>
                  <p className="text-muted text-xs">{endpoint.description}</p>
                </Td>
                <Td>
                  <EndpointBadge endpoint={endpoint} />
                </Td>
                <Td secondary className="whitespace-nowrap">
                  {t("eventCount", { count: endpoint.events.length })}
                </Td>
                <Td secondary className="text-muted">
                  <Time at={endpoint.createdAt} show="date" />
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </Card>
    </>
  );
}
