import Link from "next/link";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { AttemptBadge } from "@/components/webhooks/badges";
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
          <Table
            label={t("attempts")}
            head={
              <>
                <Th>{t("event")}</Th>
                <Th>{t("result")}</Th>
                <Th secondary numeric>
                  {t("duration")}
                </Th>
                <Th secondary>{t("response")}</Th>
              </>
            }
          >
            {items.map((attempt) => (
              <Tr key={attempt.id}>
                <Td>
                  <Link
                    href={`/webhooks/${endpoint.id}/eventos/${attempt.eventId}`}
                    prefetch={false}
                    className={ROW_LINK}
                  >
                    {attempt.eventType}
                  </Link>
                  <p className="text-muted text-xs">
                    <Time at={attempt.at} />
                  </p>
                </Td>
                <Td>
                  <AttemptBadge attempt={attempt} />
                </Td>
                <Td secondary numeric>
                  {t("milliseconds", { ms: attempt.durationMs })}
                </Td>
                <Td secondary className="w-1/2 max-w-0 truncate font-mono text-muted text-xs">
                  {attempt.response || "—"}
                </Td>
              </Tr>
            ))}
          </Table>
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
