import { Pause, Play, Send } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { RotateDialog } from "@/components/self-service/rotate-dialog";
import { ActionButton } from "@/components/ui/action-button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy";
import { Facts } from "@/components/ui/facts";
import { AutoRefresh } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { toLocalTime } from "@/lib/i18n/local-time";
import { useFormat } from "@/lib/i18n/use-format";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import { DISABLE_AFTER_DAYS } from "@/lib/webhooks/retry-schedule";
import { rotateSecretAction, sendTestEventAction, setEnabledAction } from "./actions";
import { EndpointBadge } from "./badges";
import { DeleteEndpointDialog, EditEndpointDialog, ResendDialog } from "./endpoint-dialogs";

const DAY_MS = 86_400_000;

type Props = { endpoint: Endpoint };

export function EndpointTrouble({ endpoint: { id, disabledReason, disabledAt, failingSince } }: Props): ReactNode {
  const t = useTranslations("webhooks");
  const { dateTime } = useFormat();
  const days = DISABLE_AFTER_DAYS;
  if (disabledReason && disabledAt) {
    return (
      <Callout
        tone={disabledReason === "PAUSED" ? "neutral" : "danger"}
        title={t(`disabled.${disabledReason}`, { at: dateTime(disabledAt), days })}
        actions={
          <ActionButton
            variant="primary"
            action={setEnabledAction}
            values={{ id, enabled: true }}
            successMessage={t("enabled")}
          >
            <Play />
            {t("enable")}
          </ActionButton>
        }
      >
        {t("disabled.nothingLost")}
      </Callout>
    );
  }
  return (
    failingSince && (
      <Callout tone="warn" title={t("failing.title", { at: dateTime(failingSince) })}>
        {t("failing.description", { days })}
      </Callout>
    )
  );
}

function Settings({ endpoint }: Props): ReactNode {
  const t = useTranslations("webhooks");
  const { dateTime } = useFormat();
  const { id, events, previousSecretExpiresAt } = endpoint;
  return (
    <Card
      title={t("settings")}
      actions={
        <>
          <EditEndpointDialog endpoint={endpoint} />
          <RotateDialog
            id={id}
            action={rotateSecretAction}
            label={t("rotate.open")}
            title={t("rotate.title")}
            description={t("rotate.description")}
          />
          {endpoint.enabled && (
            <ActionButton
              size="sm"
              action={setEnabledAction}
              values={{ id, enabled: false }}
              successMessage={t("paused")}
            >
              <Pause />
              {t("pause")}
            </ActionButton>
          )}
          <DeleteEndpointDialog id={id} />
        </>
      }
    >
      <Facts
        items={[
          { label: t("id"), value: <Copyable value={id} /> },
          {
            label: t("events"),
            value: events.length > 0 ? <code className="text-xs">{events.join(", ")}</code> : t("allEvents"),
          },
          {
            label: t("secret"),
            value: previousSecretExpiresAt
              ? t("secretOverlap", { at: dateTime(previousSecretExpiresAt) })
              : t("secretHidden"),
          },
          { label: t("createdAt"), value: <Time at={endpoint.createdAt} /> },
        ]}
      />
    </Card>
  );
}

/** What stands above both of an endpoint's tabs. */
export function EndpointHeader({ endpoint }: Props): ReactNode {
  const t = useTranslations("webhooks");
  const { id } = endpoint;
  const since = endpoint.failingSince ? Date.parse(endpoint.failingSince) : Date.now();
  return (
    <>
      <AutoRefresh seconds={3} />
      <PageHeader
        title={endpoint.url}
        description={endpoint.description}
        badges={<EndpointBadge endpoint={endpoint} />}
        back={{ href: "/webhooks", label: t("title") }}
        actions={
          endpoint.enabled && (
            <>
              <ResendDialog id={id} defaultSince={toLocalTime(since - DAY_MS)} />
              <ActionButton
                variant="primary"
                action={sendTestEventAction}
                values={{ id }}
                successMessage={t("testSent")}
              >
                <Send />
                {t("sendTest")}
              </ActionButton>
            </>
          )
        }
      />
      <EndpointTrouble endpoint={endpoint} />
      <Settings endpoint={endpoint} />
      <Tabs
        label={t("history")}
        tabs={[
          { href: `/webhooks/${id}`, label: t("events") },
          { href: `/webhooks/${id}/tentativas`, label: t("attempts") },
        ]}
      />
    </>
  );
}
