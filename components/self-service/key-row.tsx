import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Td, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { ApiKeyView } from "@/lib/tenants/api-keys";

export function KeyRow({ apiKey, children }: { apiKey: ApiKeyView; children: ReactNode }): ReactNode {
  const t = useTranslations("self-service.keys");
  const { dateTime } = useFormat();
  const { name, hint, expiresAt, lastUsedAt } = apiKey;
  const reach = apiKey.accountName ?? t("allAccounts");
  const mode = t(apiKey.readOnly ? "readOnly" : "readWrite");
  const lastUse = lastUsedAt ? dateTime(lastUsedAt) : t("neverUsed");
  return (
    <Tr>
      <Td className="wrap-anywhere">
        <p className="font-medium">{name}</p>
        <code className="text-muted text-xs">bk_…{hint}</code>
        <p className="text-muted text-xs md:hidden">
          {reach} · {mode}
        </p>
        <p className="text-muted text-xs md:hidden">
          {lastUsedAt && `${t("lastUsed")}: `}
          {lastUse}
        </p>
        {expiresAt && <p className="text-warn text-xs">{t("expires", { at: dateTime(expiresAt) })}</p>}
      </Td>
      <Td secondary className="wrap-anywhere">
        {reach}
        <p className="text-muted text-xs">{mode}</p>
      </Td>
      <Td secondary className="whitespace-nowrap text-muted">
        {lastUse}
      </Td>
      <Td secondary className="text-muted">
        <Time at={apiKey.createdAt} show="date" />
      </Td>
      <Td>
        <div className="flex justify-end gap-2 max-sm:flex-col">{children}</div>
      </Td>
    </Tr>
  );
}
