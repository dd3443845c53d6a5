import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PriorityBadge } from "@/components/signals/priority-badge";
import { pathOf } from "@/components/signals/queue-list";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ROW_LINK } from "@/components/ui/table";
import type { CountedPage } from "@/lib/fleet/counted-page";
import type { Fleet } from "@/lib/fleet/read-fleet";
import { useFormat } from "@/lib/i18n/use-format";
import type { QueueItem } from "@/lib/signals/schemas";

type Row = { key: string; href: string; name: string; owner: string; detail: string; aside: ReactNode };

function ShortList({ rows, total, empty }: { rows: Row[]; total: number; empty: string }): ReactNode {
  const t = useTranslations("fleet");
  if (total === 0) {
    return (
      <p className="flex items-center gap-2 px-4 py-3 text-muted">
        <CircleCheck className="size-4 shrink-0 text-ok" />
        {empty}
      </p>
    );
  }
  return (
    <ul className="divide-y">
      {rows.map(({ key, href, name, owner, detail, aside }) => (
        <li key={key} className="relative flex items-center justify-between gap-3 px-4 py-2.5 hover:bg-canvas">
          <div className="wrap-anywhere min-w-0">
            <Link href={href} prefetch={false} className={ROW_LINK}>
              {name}
            </Link>
            <span className="text-muted"> · {owner}</span>
            <p className="text-muted text-xs">{detail}</p>
          </div>
          <div className="shrink-0">{aside}</div>
        </li>
      ))}
      {total > rows.length && (
        <li className="px-4 py-2 text-muted text-xs">{t("andMore", { count: total - rows.length })}</li>
      )}
    </ul>
  );
}

export function QueueCard({ queue }: { queue: CountedPage<QueueItem> }): ReactNode {
  const t = useTranslations("signals");
  const rows = queue.items.map((item) => ({
    key: item.targetId,
    href: pathOf(item),
    name: item.name,
    owner: item.targetType === "tenant" ? t("wholeTenant") : item.tenantName,
    detail: item.signals.map(({ kind }) => t(`kind.${kind}`)).join(" · "),
    aside: item.stopped ? <Badge>{t("stopped")}</Badge> : <PriorityBadge score={item.score} />,
  }));
  const seeAll = (
    <ButtonLink size="sm" href="/admin/fila">
      {t("seeAll")}
    </ButtonLink>
  );
  return (
    <Card flush title={t("title")} actions={seeAll}>
      <ShortList rows={rows} total={queue.total} empty={t("empty.OPEN")} />
    </Card>
  );
}

export function StuckCards({ fleet: { at, breakers, oldPayments } }: { fleet: Fleet }): ReactNode {
  const t = useTranslations("fleet");
  const format = useFormat();
  const rowOf = (item: Fleet["breakers"]["items"][number]): Omit<Row, "detail"> => ({
    key: item.accountId,
    href: `/admin/contas/${item.accountId}`,
    name: item.accountName,
    owner: item.tenantName,
    aside: t("ago", { age: format.duration((Date.parse(at) - Date.parse(item.since)) / 1000) }),
  });
  const payments = oldPayments.items.map((payment) => ({
    ...rowOf(payment),
    key: payment.transactionId,
    detail: t(payment.sent ? "oldPayments.sent" : "oldPayments.waiting", {
      amount: format.reais(payment.amount),
      id: payment.transactionId,
    }),
  }));
  return (
    <div className="min-w-0 space-y-5">
      <Card flush title={t("breakers.title")}>
        <ShortList
          rows={breakers.items.map((breaker) => ({ ...rowOf(breaker), detail: t("breakers.detail") }))}
          total={breakers.total}
          empty={t("breakers.empty")}
        />
      </Card>
      <Card flush title={t("oldPayments.title")}>
        <ShortList rows={payments} total={oldPayments.total} empty={t("oldPayments.empty")} />
      </Card>
    </div>
  );
}
