"use client";

import { CloudAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export function PageError({ retry }: { retry(): void }): ReactNode {
  const t = useTranslations("common");
  return (
    <div role="alert">
      <EmptyState
        icon={<CloudAlert />}
        title={t("failure.title")}
        description={t("failure.description")}
        action={<Button onClick={() => retry()}>{t("retry")}</Button>}
      />
    </div>
  );
}
