import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Stat, StatGroup } from "@/components/ui/stat";
import { useFormat } from "@/lib/i18n/use-format";
import { INSTITUTION_PRESETS } from "@/lib/policies/bucket-presets";
import type { BucketLevel } from "@/lib/policies/bucket-sizes";

export function InstitutionLevel({ bucket }: { bucket: BucketLevel }): ReactNode {
  const t = useTranslations("policies.buckets");
  const format = useFormat();
  const [category] = Object.entries(INSTITUTION_PRESETS).find(
    ([, size]) => size.capacity === bucket.capacity && size.refillPerMinute === bucket.refillPerMinute,
  ) ?? ["—"];
  return (
    <StatGroup>
      {(["tokens", "capacity", "refillPerMinute"] as const).map((name) => (
        <Stat key={name} label={t(name)} value={format.number(bucket[name])} />
      ))}
      <Stat label={t("centralBankCategory")} value={category} />
    </StatGroup>
  );
}
