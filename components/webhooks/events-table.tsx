import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import type { SentEvent } from "@/lib/webhooks/list-events";
import { EventBadge } from "./badges";

export function EventsTable({ endpoint, events }: { endpoint: Endpoint; events: SentEvent[] }): ReactNode {
  const t = useTranslations("webhooks");
  return (
    <Table
      label={t("events")}
      head={
        <>
          <Th>{t("event")}</Th>
          <Th>{t("situation")}</Th>
          <Th secondary numeric>
            {t("attempts")}
          </Th>
          <Th secondary>{t("nextAttempt")}</Th>
          <Th secondary>{t("id")}</Th>
        </>
      }
    >
      {events.map((event) => (
        <Tr key={event.id}>
          <Td>
            <Link href={`/webhooks/${endpoint.id}/eventos/${event.id}`} prefetch={false} className={ROW_LINK}>
              {event.type}
            </Link>
            <p className="text-muted text-xs">
              <Time at={event.at} />
            </p>
          </Td>
          <Td>
            <EventBadge event={event} endpoint={endpoint} />
          </Td>
          <Td secondary numeric>
            {event.attemptCount}
          </Td>
          <Td secondary className="text-muted">
            {endpoint.enabled && event.nextAttemptAt ? <Time at={event.nextAttemptAt} /> : "—"}
          </Td>
          <Td secondary>
            <code className="text-muted text-xs">{event.id}</code>
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
