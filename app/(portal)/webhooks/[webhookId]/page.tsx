import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FilterBar, SelectFilter } from "@/components/ui/filters";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { EndpointHeader } from "@/components/webhooks/endpoint-header";
import { EventsTable } from "@/components/webhooks/events-table";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { SENT_EVENT_TYPES } from "@/lib/webhooks/event-types";
import { getEndpoint } from "@/lib/webhooks/list-endpoints";
import { eventsQuerySchema, listEvents } from "@/lib/webhooks/list-events";
import { WebhookEventStatus } from "@/prisma/generated/enums";

type Props = { params: Promise<{ webhookId: string }>; searchParams: SearchParams };

export default async function EndpointEventsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const endpoint = await orNotFound(getEndpoint(actor, (await params).webhookId));
  const query = await readPageQuery(eventsQuerySchema, searchParams);
  const { items, nextCursor } = await listEvents(actor, endpoint.id, query);
  const t = await getTranslations("webhooks");
  const statuses = Object.values(WebhookEventStatus).map((value) => ({ value, label: t(`status.${value}`) }));
  const types = SENT_EVENT_TYPES.map((value) => ({ value, label: value }));
  const empty = query.status || query.type ? "noMatch" : "noEvents";
  return (
    <>
      <EndpointHeader endpoint={endpoint} />
      <FilterBar>
        <SelectFilter
          param="status"
          label={t("situation")}
          options={[{ value: "", label: t("anyStatus") }, ...statuses]}
        />
        <SelectFilter param="type" label={t("eventType")} options={[{ value: "", label: t("anyType") }, ...types]} />
      </FilterBar>
      <Card flush>
        {items.length === 0 ? (
          <EmptyState title={t(`${empty}.title`)} description={t(`${empty}.description`)} />
        ) : (
          <EventsTable endpoint={endpoint} events={items} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
