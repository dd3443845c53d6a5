import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import type { LoggedAttempt } from "@/lib/webhooks/list-attempts";
import { AttemptBadge } from "./badges";

export function AttemptsTable({ endpoint, attempts }: { endpoint: Endpoint; attempts: LoggedAttempt[] }): ReactNode {
  const t = useTranslations("webhooks");
  return (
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
      {attempts.map((attempt) => (
        <Tr key={attempt.id}>
          <Td>
            <Link href={`/webhooks/${endpoint.id}/eventos/${attempt.eventId}`} prefetch={false} className={ROW_LINK}>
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
  );
}
