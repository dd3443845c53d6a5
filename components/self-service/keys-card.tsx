import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ActionsTh, Table, Th } from "@/components/ui/table";
import type { Page } from "@/lib/platform/paging";
import type { ApiKeyView } from "@/lib/tenants/api-keys";
import { KeyRow } from "./key-row";

interface KeysCardProps {
  keys: Page<ApiKeyView>;
  title?: string;
  actions?: ReactNode;
  rowActions(key: ApiKeyView): ReactNode;
}

export function KeysCard({ keys, rowActions, ...heading }: KeysCardProps): ReactNode {
  const t = useTranslations("self-service");
  return (
    <Card flush {...heading}>
      {keys.items.length === 0 ? (
        <EmptyState icon={<KeyRound />} title={t("keys.empty.title")} description={t("keys.empty.description")} />
      ) : (
        <Table
          label={t("keys.title")}
          head={
            <>
              <Th>{t("keys.key")}</Th>
              <Th secondary>{t("keys.access")}</Th>
              <Th secondary>{t("keys.lastUsed")}</Th>
              <Th secondary>{t("createdAt")}</Th>
              <ActionsTh />
            </>
          }
        >
          {keys.items.map((key) => (
            <KeyRow key={key.id} apiKey={key}>
              {rowActions(key)}
            </KeyRow>
          ))}
        </Table>
      )}
      <CursorPagination nextCursor={keys.nextCursor} />
    </Card>
  );
}
