import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Endpoint } from "@/lib/webhooks/endpoint";
import { EndpointBadge } from "./badges";

export function EndpointsTable({ endpoints }: { endpoints: Endpoint[] }): ReactNode {
  const t = useTranslations("webhooks");
  return (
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
      {endpoints.map((endpoint) => (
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
  );
}
