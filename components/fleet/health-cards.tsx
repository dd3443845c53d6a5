import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CeilingBar } from "@/components/ui/ceiling-bar";
import type { Fleet } from "@/lib/fleet/read-fleet";
import { useFormat } from "@/lib/i18n/use-format";

const HEALTH_TONES = { IDLE: "neutral", OK: "ok", DEGRADED: "warn", DOWN: "danger" } as const;

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex justify-between gap-4">
      <dt className="text-muted">{label}</dt>
      <dd className="text-right font-medium">{children}</dd>
    </div>
  );
}

export function BucketCard({ bucket }: Pick<Fleet, "bucket">): ReactNode {
  const t = useTranslations("fleet.bucket");
  const format = useFormat();
  const { tokens, capacity, dryInSeconds } = bucket;
  const outlook = dryInSeconds === null ? "steady" : dryInSeconds === 0 ? "dry" : "draining";
  const tone = ({ steady: "ok", draining: "warn", dry: "danger" } as const)[outlook];
  return (
    <Card title={t("title")} actions={<Badge tone={tone}>{t(outlook)}</Badge>}>
      <CeilingBar
        label={t("tokens")}
        value={tokens}
        ceiling={capacity}
        valueText={t("left", { tokens })}
        ceilingText={format.number(capacity)}
      />
      <dl className="mt-3 space-y-1.5">
        <Line label={t("spent")}>{t("perMinute", { count: format.number(bucket.spentPerMinute, 1) })}</Line>
        <Line label={t("refill")}>{t("perMinute", { count: format.number(bucket.refillPerMinute) })}</Line>
        <Line label={t("runsDry")}>{t(`forecast.${outlook}`, { wait: format.duration(dryInSeconds ?? 0) })}</Line>
      </dl>
    </Card>
  );
}

export function ReadAttackCard({ readAttack }: Pick<Fleet, "readAttack">): ReactNode {
  const t = useTranslations("fleet.readAttack");
  const format = useFormat();
  const { lookupsPerPayment, missingRate, payersMissingMany } = readAttack;
  const raised = [lookupsPerPayment.raised, missingRate.raised, payersMissingMany > 0].filter(Boolean).length;
  const signs = [
    { label: t("lookupsPerPayment"), ...lookupsPerPayment, show: (value: number) => format.decimal(value, 2) },
    { label: t("missingRate"), ...missingRate, show: format.percent },
  ];
  return (
    <Card title={t("title")} actions={<Badge tone={raised ? "danger" : "ok"}>{t("raised", { raised })}</Badge>}>
      <div className="grid grid-cols-2 items-end gap-4">
        {signs.map(({ label, measured, sign, raised, show }) => (
          <div key={label}>
            <p className="text-muted text-xs leading-5">{label}</p>
            <CeilingBar
              label={label}
              value={measured}
              ceiling={sign}
              valueText={show(measured)}
              ceilingText={show(sign)}
              state={raised ? "EXCEEDED" : "OK"}
            />
          </div>
        ))}
      </div>
      <p className="mt-3 text-muted text-xs leading-5">
        {t("source")}{" "}
        {payersMissingMany > 0 ? (
          <Link href="/admin/contas?only=MANY_MISSING" className="link">
            {t("payers", { count: payersMissingMany })}
          </Link>
        ) : (
          t("payers", { count: 0 })
        )}
      </p>
    </Card>
  );
}

export function ProviderCard({ provider }: Pick<Fleet, "provider">): ReactNode {
  const t = useTranslations("fleet.provider");
  const format = useFormat();
  const { health, meanTripMs } = provider;
  return (
    <Card title={t("title")} actions={<Badge tone={HEALTH_TONES[health]}>{t(health)}</Badge>}>
      <dl className="space-y-1.5">
        <Line label={t("trips")}>{format.number(provider.trips)}</Line>
        <Line label={t("failed")}>{format.number(provider.failed)}</Line>
        <Line label={t("throttled")}>{format.number(provider.throttled)}</Line>
        <Line label={t("meanTrip")}>{meanTripMs === null ? "–" : `${format.number(meanTripMs, 0)} ms`}</Line>
      </dl>
    </Card>
  );
}
