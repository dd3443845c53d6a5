import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { targetPath } from "@/components/tenants/paths";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import type { PolicyException } from "@/lib/policies/list-exceptions";
import { LimitsList } from "./limits-list";

export function ExceptionsTable({ items }: { items: PolicyException[] }): ReactNode {
  const t = useTranslations("policies.exceptions");
  return (
    <Table
      label={t("title")}
      head={
        <>
          <Th className="w-1/4">{t("level")}</Th>
          <Th>{t("policy")}</Th>
          <Th>{t("tightening")}</Th>
        </>
      }
    >
      {items.map((item) => (
        <Tr key={item.id} className="align-top">
          <Td className="wrap-anywhere min-w-32">
            <Link href={`${targetPath(item)}/politica`} className={ROW_LINK}>
              {item.name}
            </Link>
            <p className="text-muted text-xs">{item.tenantName ?? t("wholeTenant")}</p>
          </Td>
          <Td>
            <LimitsList limits={item.policy} />
          </Td>
          <Td>
            <LimitsList limits={item.tightening} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
