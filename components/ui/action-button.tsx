"use client";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import type { FormProps } from "./form";
import { useToast } from "./toast";
import { useAction } from "./use-action";

type ActionButtonProps<Data> = ComponentProps<typeof Button> &
  Pick<FormProps<Data>, "action" | "values" | "successMessage" | "onSuccess">;

/** Runs an action in one click, and tells the outcome in a toast. */
export function ActionButton<Data>({
  action,
  values,
  successMessage,
  onSuccess,
  ...button
}: ActionButtonProps<Data>): ReactNode {
  const toast = useToast();
  const { run, pending } = useAction(action, {
    successMessage,
    onSuccess,
    onFailure: ({ message }) => toast(message, "danger"),
  });
  return <Button pending={pending} onClick={() => run(values)} {...button} />;
}
