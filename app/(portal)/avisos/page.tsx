import { BellOff } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ActionEntry } from "@/components/enforcement/action-entry";
import { AcknowledgeButton } from "@/components/notices/live-notices";
import { NoticeMeaning } from "@/components/notices/notice-meaning";
import { NoticesHeader } from "@/components/notices/notices-header";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor } from "@/lib/auth/current";
import { listNotices } from "@/lib/enforcement/notices";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";

export default async function NoticesPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const { cursor } = await readPageQuery(pageQuerySchema, searchParams);
  const { items, nextCursor } = await listNotices(actor, { cursor, limit: 20 });
  const t = await getTranslations("notices");
  return (
    <>
      <NoticesHeader page="notices" />
      <Card flush>
        {items.length === 0 && <EmptyState icon={<BellOff />} title={t("none")} description={t("noneHint")} />}
        <ul className="divide-y">
          {items.map((notice) => (
            <ActionEntry
              key={notice.id}
              entry={notice}
              badges={notice.inForce && notice.kind !== "SCHEDULED" && <Badge icon={null}>{t("inForce")}</Badge>}
              actions={notice.inForce && !notice.acknowledgedAt && <AcknowledgeButton id={notice.id} />}
            >
              {notice.inForce && notice.kind !== "WARN" && <NoticeMeaning notice={notice} />}
            </ActionEntry>
          ))}
        </ul>
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
