import { Clock, Pause } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import type { LoggedAttempt } from "@/lib/webhooks/list-attempts";
import type { SentEvent } from "@/lib/webhooks/list-events";

export function EndpointBadge({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const t = useTranslations("webhooks.state");
  if (endpoint.disabledReason === "PAUSED") return <Badge icon={<Pause />}>{t("paused")}</Badge>;
  if (!endpoint.enabled) return <Badge tone="danger">{t("disabled")}</Badge>;
  return endpoint.failingSince ? <Badge tone="warn">{t("failing")}</Badge> : <Badge tone="ok">{t("active")}</Badge>;
}

export function EventBadge({ event, endpoint }: { event: SentEvent; endpoint: Endpoint }): ReactNode {
  const t = useTranslations("webhooks.status");
  if (event.status !== "PENDING") {
    return <Badge tone={event.status === "DELIVERED" ? "ok" : "danger"}>{t(event.status)}</Badge>;
  }
  if (!endpoint.enabled) return <Badge icon={<Pause />}>{t("held")}</Badge>;
  return (
    <Badge tone="accent" icon={<Clock />}>
      {t("PENDING")}
    </Badge>
  );
}

export function AttemptBadge({ attempt }: { attempt: LoggedAttempt }): ReactNode {
  const t = useTranslations("webhooks.attemptError");
  return (
    <Badge tone={attempt.delivered ? "ok" : "danger"}>
      {attempt.error ? t(attempt.error) : `HTTP ${attempt.statusCode}`}
    </Badge>
  );
}
