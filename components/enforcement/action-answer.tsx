"use client";

import { useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { ServerAction } from "@/lib/auth/action-result";

interface ActionAnswerProps<Data> {
  name: string;
  action: ServerAction<Data>;
  input: unknown;
  waiting: string;
  children(data: Data): ReactNode;
}

/** Asks a read-only action when it appears, so that a dialog's preview is of this moment and not of the page's. */
export function ActionAnswer<Data>({ name, action, input, waiting, children }: ActionAnswerProps<Data>): ReactNode {
  const t = useTranslations("common");
  const {
    data: result,
    isFetching,
    refetch,
  } = useQuery({
    queryKey: [name, input],
    queryFn: () => action(input),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
    networkMode: "always",
  });
  if (isFetching) {
    return (
      <p role="status" aria-busy className="flex items-center gap-2 rounded-lg border bg-canvas px-3.5 py-6 text-muted">
        <LoaderCircle className="size-4 animate-spin" />
        {waiting}
      </p>
    );
  }
  if (result?.ok) return children(result.data);
  return (
    <Callout
      tone="warn"
      role="alert"
      actions={
        <Button size="sm" onClick={() => refetch()}>
          {t("retry")}
        </Button>
      }
    >
      {result?.message ?? t("failure.description")}
    </Callout>
  );
}
