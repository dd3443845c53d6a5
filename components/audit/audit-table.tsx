"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { targetPath } from "@/components/tenants/paths";
import { Card } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy";
import { Drawer } from "@/components/ui/dialog";
import { Facts } from "@/components/ui/facts";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { AuditItem } from "@/lib/audit/list-audit";

/** Each leaf of a JSON value, by its dotted path. */
function leavesOf(value: unknown, path = ""): [string, string][] {
  if (value === null || value === undefined) return [];
  if (typeof value !== "object") return [[path, String(value)]];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, path ? `${path}.${name}` : name));
}

export function AuditTable({ items }: { items: AuditItem[] }): ReactNode {
  const t = useTranslations("audit");
  const [opened, setOpened] = useState<AuditItem>();
  const translated = (key: string, fallback: string): string => (t.has(key) ? t(key) : fallback);
  const actionOf = ({ action }: AuditItem): string => translated(`actions.${action}`, action);
  const actorOf = ({ operator, integrator }: AuditItem): string =>
    operator ?? t("byTenant", { name: integrator ?? "" });
  const targetOf = ({ targetName, targetId }: AuditItem): string =>
    targetName ?? translated(`targets.${targetId}`, targetId);
  return (
    <>
      <Table
        label={t("title")}
        head={
          <>
            <Th secondary>{t("when")}</Th>
            <Th>{t("what")}</Th>
            <Th>{t("target")}</Th>
            <Th secondary>{t("who")}</Th>
            <Th secondary>{t("reason")}</Th>
          </>
        }
      >
        {items.map((item) => (
          <Tr key={item.id} className="align-top">
            <Td secondary className="text-muted">
              <Time at={item.at} />
            </Td>
            <Td className="min-w-40">
              <button type="button" className={ROW_LINK} onClick={() => setOpened(item)}>
                {actionOf(item)}
              </button>
              <p className="text-muted text-xs md:hidden print:hidden">
                <Time at={item.at} />
              </p>
            </Td>
            <Td className="wrap-anywhere xl:min-w-48">{targetOf(item)}</Td>
            <Td secondary className="wrap-anywhere text-muted">
              {actorOf(item)}
            </Td>
            <Td secondary className="wrap-anywhere w-1/4 text-muted">
              <span className="line-clamp-2 print:line-clamp-none">{item.reason}</span>
            </Td>
          </Tr>
        ))}
      </Table>
      {opened && (
        <Drawer open onOpenChange={() => setOpened(undefined)} title={actionOf(opened)} description={targetOf(opened)}>
          <EntryDetails entry={opened} actor={actorOf(opened)} />
        </Drawer>
      )}
    </>
  );
}

function EntryDetails({ entry, actor }: { entry: AuditItem; actor: string }): ReactNode {
  const t = useTranslations("audit");
  const { targetType: type, targetId: id, tenantId } = entry;
  const page = type === "account" ? targetPath({ type, id }) : tenantId && targetPath({ type: "tenant", id: tenantId });
  const before = new Map(leavesOf(entry.before));
  const after = new Map(leavesOf(entry.after));
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return (
    <div className="space-y-5">
      <Facts
        items={[
          { label: t("when"), value: <Time at={entry.at} /> },
          { label: t("who"), value: actor },
          {
            label: t("target"),
            value: page ? (
              <Link href={page} className="link font-mono text-xs">
                {id}
              </Link>
            ) : (
              <code className="text-xs">{id}</code>
            ),
          },
          entry.reason !== null && {
            label: t("reason"),
            value: <span className="whitespace-pre-line">{entry.reason}</span>,
          },
          { label: t("position"), value: entry.position },
          { label: t("hash"), value: <Copyable value={entry.hash} /> },
        ]}
      />
      {paths.length > 0 && (
        <Card flush>
          <Table
            label={t("changes")}
            head={
              <>
                <Th>{t("field")}</Th>
                <Th>{t("before")}</Th>
                <Th>{t("after")}</Th>
              </>
            }
          >
            {paths.map((path) => (
              <Tr key={path} className="wrap-anywhere font-mono text-xs">
                <Td>{path}</Td>
                <Td className="text-muted">{before.get(path) ?? "—"}</Td>
                <Td>{after.get(path) ?? "—"}</Td>
              </Tr>
            ))}
          </Table>
        </Card>
      )}
    </div>
  );
}
