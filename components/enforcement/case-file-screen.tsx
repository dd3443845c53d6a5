import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AuditTable } from "@/components/audit/audit-table";
import { ReviewEntry } from "@/components/reviews/review-entry";
import { targetPath } from "@/components/tenants/paths";
import { readDetail } from "@/components/tenants/read-detail";
import { StatusBadge } from "@/components/tenants/status-badge";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { TimeChart } from "@/components/ui/time-chart";
import { useLimitText } from "@/components/usage/use-limit-text";
import type { Actor } from "@/lib/auth/actor";
import { type CaseFile, readCaseFile } from "@/lib/enforcement/case-file";
import { useFormat } from "@/lib/i18n/use-format";
import type { AccountDetail, TenantDetail } from "@/lib/tenants/read-target";
import type { Target } from "@/lib/tenants/target";
import { EvidenceView } from "./evidence-view";
import { HistoryCard } from "./history-card";
import { PrintButton } from "./print-button";

export async function CaseFileScreen({ actor, target }: { actor: Actor; target: Target }): Promise<ReactNode> {
  const detail = await readDetail(actor, target);
  const file = await readCaseFile(actor, target);
  const t = await getTranslations("enforcement.caseFile");
  const cut = ({ items, nextCursor }: { items: unknown[]; nextCursor: string | null }): ReactNode =>
    nextCursor && <p className="border-t px-4 py-2.5 text-muted text-xs">{t("latest", { count: items.length })}</p>;
  return (
    // As wide as a sheet of A4 at the print's scale, so that the chart is already the size at which it prints.
    <div className="w-full max-w-[900px] space-y-5 print:mx-auto print:pt-4 print:[zoom:0.76]">
      <PageHeader
        title={t("title", { name: detail.name })}
        description={t("description")}
        back={{ href: targetPath(target), label: detail.name }}
        actions={<PrintButton>{t("print")}</PrintButton>}
      />
      <Identity detail={detail} file={file} />
      <DailyChart days={file.days} />
      <EvidenceView evidence={file.evidence} tall />
      <HistoryCard actions={file.actions.items} footer={cut(file.actions)} />
      <RefusalsByRule groups={file.refusalsByRule} />
      {file.refusals.items.length > 0 && (
        <Card flush title={t("refusals")}>
          <ul className="divide-y">
            {file.refusals.items.map(({ id, at, maskedKey, message }) => (
              <li key={id} className="wrap-anywhere break-inside-avoid px-4 py-2 text-xs">
                <p className="text-muted">
                  <Time at={at} /> · <code>{maskedKey}</code>
                </p>
                <p lang="en">{message}</p>
              </li>
            ))}
          </ul>
          {cut(file.refusals)}
        </Card>
      )}
      {file.reviews.items.length > 0 && (
        <Card flush title={t("reviews")}>
          <ul className="divide-y">
            {file.reviews.items.map((review) => (
              <ReviewEntry key={review.id} review={review} />
            ))}
          </ul>
          {cut(file.reviews)}
        </Card>
      )}
      <Card flush title={t("audit")}>
        <AuditTable items={file.audit.items} />
        {cut(file.audit)}
      </Card>
      <p className="wrap-anywhere break-inside-avoid text-muted text-xs">
        {t("method")} {file.auditHead && t("head", file.auditHead)}
      </p>
    </div>
  );
}

function Identity({ detail, file }: { detail: AccountDetail | TenantDetail; file: CaseFile }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const account = "document" in detail ? detail : null;
  return (
    <Card>
      <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
        <Facts
          items={[
            { label: t("console.id"), value: <code className="text-xs">{detail.id}</code> },
            account && { label: t("console.tenant"), value: account.tenantName },
            account && { label: t("console.document"), value: format.document(account.document) },
            !account && { label: t("console.accounts"), value: format.number(file.evidence.accountCount) },
            { label: t("console.situation"), value: <StatusBadge {...detail} /> },
          ]}
        />
        <Facts
          items={[
            { label: t("console.createdAt"), value: <Time at={detail.createdAt} show="date" /> },
            { label: t("enforcement.caseFile.preparedAt"), value: <Time at={file.evidence.measuredAt} /> },
            { label: t("enforcement.caseFile.preparedBy"), value: file.preparedBy },
          ]}
        />
      </div>
    </Card>
  );
}

function DailyChart({ days }: Pick<CaseFile, "days">): ReactNode {
  const t = useTranslations();
  const title = t("enforcement.caseFile.daily");
  return (
    <Card title={title} className="break-inside-avoid">
      <TimeChart
        label={title}
        points={days.map((day) => ({ ...day, found: day.lookups - day.unresolved }))}
        series={[
          { key: "found", tone: "accent", label: t("usage.traffic.found") },
          { key: "unresolved", tone: "warn", label: t("usage.short.unresolved") },
          { key: "refused", tone: "danger", label: t("usage.short.refused") },
          { key: "transfers", tone: "ok", label: t("usage.short.transfers"), line: true },
        ]}
      />
    </Card>
  );
}

function RefusalsByRule({ groups }: { groups: CaseFile["refusalsByRule"] }): ReactNode {
  const t = useTranslations("enforcement.caseFile");
  const causeName = useTranslations("usage.cause");
  const format = useFormat();
  const text = useLimitText();
  return (
    <Card flush title={t("byRule")} className="break-inside-avoid">
      {groups.length === 0 ? (
        <EmptyState title={t("noRefusals")} />
      ) : (
        <Table
          label={t("byRule")}
          head={
            <>
              <Th>{t("limit")}</Th>
              <Th numeric>{t("count")}</Th>
              <Th secondary>{t("first")}</Th>
              <Th secondary>{t("last")}</Th>
            </>
          }
        >
          {groups.map(({ cause, rule, window, count, firstAt, lastAt }) => (
            <Tr key={`${cause} ${rule} ${window}`}>
              <Td>{rule ? text.name({ rule, window }) : causeName(cause)}</Td>
              <Td numeric>{format.number(count)}</Td>
              <Td secondary>
                <Time at={firstAt} />
              </Td>
              <Td secondary>
                <Time at={lastAt} />
              </Td>
            </Tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
