import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { hasRole } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { listQueue } from "@/lib/signals/list-queue";
import { QueueList } from "./queue-list";

/** Few enough to keep the measures, which come next on the page, close to the top. */
const MOST = 3;

/** The signals of an account, or of a tenant and its accounts. Nothing if there are none. */
export async function TargetSignals({ actor, targetId }: { actor: Actor; targetId: string }): Promise<ReactNode> {
  const { items, total } = await listQueue(actor, { targetId, status: "ANY", limit: MOST, cursor: 0 });
  if (total === 0) return null;
  const t = await getTranslations("signals");
  const more = total > MOST && (
    <ButtonLink size="sm" href={`/admin/fila?search=${targetId}`}>
      {t("seeAll")}
    </ButtonLink>
  );
  return (
    <Card flush title={t("signals")} actions={more}>
      <QueueList items={items} canReview={hasRole(actor, "operator")} currentId={targetId} />
    </Card>
  );
}
