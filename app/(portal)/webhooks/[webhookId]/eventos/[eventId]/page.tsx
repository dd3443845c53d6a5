import { RotateCw } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { CodeBlock, Copyable } from "@/components/ui/copy";
import { Facts } from "@/components/ui/facts";
import { AutoRefresh } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { resendEventAction } from "@/components/webhooks/actions";
import { AttemptBadge, EventBadge } from "@/components/webhooks/badges";
import { EndpointTrouble } from "@/components/webhooks/endpoint-header";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { listAttempts } from "@/lib/webhooks/list-attempts";
import { getEndpoint } from "@/lib/webhooks/list-endpoints";
import { getEvent } from "@/lib/webhooks/list-events";
import { RETENTION_DAYS } from "@/lib/webhooks/purge";

type Props = { params: Promise<{ webhookId: string; eventId: string }> };

export default async function EventPage({ params }: Props): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const { webhookId: id, eventId } = await params;
  const [endpoint, event] = await orNotFound(Promise.all([getEndpoint(actor, id), getEvent(actor, id, eventId)]));
  const { items: attempts } = await listAttempts(actor, id, { eventId, limit: 100 });
  const t = await getTranslations("webhooks");
  const nextAttemptAt = endpoint.enabled ? event.nextAttemptAt : null;
  return (
    <>
      {event.status === "PENDING" && endpoint.enabled && <AutoRefresh seconds={2} />}
      <PageHeader
        title={event.type}
        description={t(`type.${event.type}`)}
        badges={<EventBadge event={event} endpoint={endpoint} />}
        back={{ href: `/webhooks/${id}`, label: t("endpoint") }}
        actions={
          endpoint.enabled && (
            <ActionButton action={resendEventAction} values={{ id, eventId }} successMessage={t("resent")}>
              <RotateCw />
              {t("resend")}
            </ActionButton>
          )
        }
      />
      <EndpointTrouble endpoint={endpoint} />
      <div className="grid items-start gap-5 lg:grid-cols-[5fr_4fr]">
        <Card title={t("event")}>
          <div className="space-y-4">
            <Facts
              items={[
                { label: "webhook-id", value: <Copyable value={event.id} /> },
                { label: t("endpoint"), value: endpoint.url },
                { label: t("happenedAt"), value: <Time at={event.at} /> },
                nextAttemptAt ? { label: t("nextAttempt"), value: <Time at={nextAttemptAt} /> } : null,
              ]}
            />
            <CodeBlock code={JSON.stringify(event.body, null, 2)} />
          </div>
        </Card>
        <Card title={t("attempts")} flush>
          {attempts.length === 0 && <EmptyState title={t("noAttempts", { days: RETENTION_DAYS })} />}
          <ol className="divide-y">
            {attempts.map((attempt) => (
              <li key={attempt.id} className="space-y-2 px-4 py-3">
                <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
                  <AttemptBadge attempt={attempt} />
                  <Time at={attempt.at} />
                  <span className="ml-auto text-muted">{t("milliseconds", { ms: attempt.durationMs })}</span>
                </div>
                {attempt.error && <p className="text-muted">{t(`attemptAdvice.${attempt.error}`)}</p>}
                {attempt.response && <CodeBlock code={attempt.response} />}
              </li>
            ))}
          </ol>
        </Card>
      </div>
    </>
  );
}
