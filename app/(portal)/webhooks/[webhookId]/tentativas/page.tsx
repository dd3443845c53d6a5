import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { AttemptsTable } from "@/components/webhooks/attempts-table";
import { EndpointHeader } from "@/components/webhooks/endpoint-header";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { attemptsQuerySchema, listAttempts } from "@/lib/webhooks/list-attempts";
import { getEndpoint } from "@/lib/webhooks/list-endpoints";
import { RETENTION_DAYS } from "@/lib/webhooks/purge";

type Props = { params: Promise<{ webhookId: string }>; searchParams: SearchParams };

export default async function EndpointAttemptsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const endpoint = await orNotFound(getEndpoint(actor, (await params).webhookId));
  const query = await readPageQuery(attemptsQuerySchema, searchParams);
  const { items, nextCursor } = await listAttempts(actor, endpoint.id, query);
  const t = await getTranslations("webhooks");
  return (
    <>
      <EndpointHeader endpoint={endpoint} />
      <Card flush>
        {items.length === 0 ? (
          <EmptyState title={t("noAttempts", { days: RETENTION_DAYS })} />
        ) : (
          <AttemptsTable endpoint={endpoint} attempts={items} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
