import { clsx } from "clsx";
import { SlidersHorizontal } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { usePolicyText } from "@/components/policies/use-policy-text";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Drawer } from "@/components/ui/dialog";
import { Facts } from "@/components/ui/facts";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { COUNT_LIMITS, type ExplainedPolicy, type PolicySource, WINDOW_LIMITS } from "@/lib/limits/policy";
import { WINDOWS } from "@/lib/limits/windows";
import { useLimitText } from "./use-limit-text";

export function PolicyDrawer({ policy, actions }: { policy: ExplainedPolicy; actions?: ReactNode }): ReactNode {
  const t = useTranslations();
  const text = useLimitText();
  const { enforce } = usePolicyText();
  return (
    <Drawer
      wide
      title={t("usage.policy.title")}
      description={t("usage.policy.description")}
      trigger={
        <Button>
          <SlidersHorizontal />
          {t("usage.policy.title")}
        </Button>
      }
    >
      <div className="space-y-5">
        <Facts
          items={[
            ...COUNT_LIMITS.map((rule) => ({
              label: t(`common.rule.${rule}`),
              value: <Sourced source={policy[rule].source} text={text.value(rule, policy[rule].value)} />,
            })),
            {
              label: t("common.rule.enforceOnPixOut"),
              value: <Sourced source={policy.enforceOnPixOut.source} text={enforce(policy.enforceOnPixOut.value)} />,
            },
          ]}
        />
        <Card flush>
          <Table
            label={t("usage.policy.title")}
            head={
              <>
                <Th>{t("usage.window")}</Th>
                {WINDOW_LIMITS.map((rule) => (
                  <Th key={rule}>{t(`common.rule.${rule}`)}</Th>
                ))}
              </>
            }
          >
            {WINDOWS.map((window) => (
              <Tr key={window}>
                <Td className="font-medium">{window}</Td>
                {WINDOW_LIMITS.map((rule) => (
                  <Td key={rule}>
                    <Sourced
                      source={policy.windows[window][rule].source}
                      text={text.value(rule, policy.windows[window][rule].value)}
                    />
                  </Td>
                ))}
              </Tr>
            ))}
          </Table>
        </Card>
        {actions}
      </div>
    </Drawer>
  );
}

function Sourced({ text, source }: { text: string; source: PolicySource }): ReactNode {
  const t = useTranslations("usage.policy.source");
  const tone =
    source === "baseline"
      ? "text-muted"
      : source.endsWith("Tightening")
        ? "font-medium text-warn"
        : "font-medium text-accent";
  return (
    <>
      <span className="mr-2 inline-block min-w-10 font-medium">{text}</span>{" "}
      <span className={clsx("whitespace-nowrap text-xs", tone)}>{t(source)}</span>
    </>
  );
}
