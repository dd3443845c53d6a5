"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState } from "@/components/ui/states";

export function PageError({ retry }: { retry(): void }): ReactNode {
  const t = useTranslations("common");
  return <ErrorState action={<Button onClick={() => retry()}>{t("retry")}</Button>} />;
}
