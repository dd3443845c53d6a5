"use client";

import { unstable_rethrow, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState, useTransition } from "react";
import type { ActionFailure, ActionResult, ServerAction } from "@/lib/auth/action-result";
import { useToast } from "./toast";

export interface ActionOptions<Data> {
  successMessage?: string;
  onSuccess?(data: Data): void;
  onFailure?(failure: ActionFailure): void;
  /** False for an action that changes nothing, so that the page's data is not read again. */
  refresh?: boolean;
}

export interface ActionState {
  run(input?: unknown): void;
  pending: boolean;
  failure: ActionFailure | null;
}

export function useAction<Data>(
  action: ServerAction<Data>,
  { successMessage, onSuccess, onFailure, refresh = true }: ActionOptions<Data> = {},
): ActionState {
  const t = useTranslations("common.errors");
  const router = useRouter();
  const toast = useToast();
  const [pending, startTransition] = useTransition();
  const [failure, setFailure] = useState<ActionFailure | null>(null);

  async function call(input: unknown): Promise<ActionResult<Data>> {
    try {
      return await action(input);
    } catch (error) {
      unstable_rethrow(error);
      return { ok: false, errorCode: "no_answer", message: t("no_answer"), fields: {} };
    }
  }

  function run(input: unknown = {}): void {
    startTransition(async () => {
      const result = await call(input);
      setFailure(result.ok ? null : result);
      if (!result.ok) return onFailure?.(result);
      if (refresh) router.refresh();
      if (successMessage) toast(successMessage);
      onSuccess?.(result.data);
    });
  }

  return { run, pending, failure };
}
