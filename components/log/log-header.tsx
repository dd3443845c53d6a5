import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DownloadLink } from "@/components/ui/button";
import { DateFilter, FilterBar, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import type { SearchParams } from "@/lib/http/page-query";
import type { AccountOption } from "@/lib/usage/account-names";

interface LogHeaderProps {
  list: "lookups" | "refusals";
  /** The address's own text, and the filters that were understood from it. */
  query: Awaited<SearchParams>;
  filters: object;
  accounts: AccountOption[];
  /** Filters that only this list has. */
  children?: ReactNode;
}

export function LogHeader({ list, query, filters, accounts, children }: LogHeaderProps): ReactNode {
  const t = useTranslations();
  const queryOf = (names: string[]): URLSearchParams =>
    new URLSearchParams(names.filter((name) => name in filters).map((name) => [name, String(query[name])]));
  const shared = queryOf(["accountId", "from", "to"]);
  return (
    <>
      <PageHeader
        title={t("log.title")}
        description={t(`log.description.${list}`)}
        actions={
          <DownloadLink href={`/api/portal/${list}/export?${queryOf(Object.keys(filters))}`}>
            {t("common.exportCsv")}
          </DownloadLink>
        }
      />
      <Tabs
        label={t("log.title")}
        tabs={[
          { href: `/consultas?${shared}`, label: t("log.lookups") },
          { href: `/consultas/recusas?${shared}`, label: t("log.refusals") },
        ]}
      />
      <FilterBar>
        <SelectFilter
          param="accountId"
          label={t("usage.account")}
          options={[{ value: "", label: t("log.allAccounts") }, ...accounts]}
          className="w-48"
        />
        {children}
        <DateFilter param="from" type="datetime-local" label={t("log.from")} />
        <DateFilter param="to" type="datetime-local" label={t("log.to")} />
      </FilterBar>
    </>
  );
}
