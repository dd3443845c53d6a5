"use client";

import { useTranslations } from "next-intl";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  useContext,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { ServerAction } from "@/lib/auth/action-result";
import { Button } from "./button";
import { Callout } from "./callout";
import { CloseButton, useCloseDialog } from "./dialog";
import { readForm } from "./form-values";
import { type ActionOptions, useAction } from "./use-action";

const FormContext = createContext<{ pending: boolean; errors: Record<string, string> }>({ pending: false, errors: {} });

export interface FormProps<Data> extends ActionOptions<Data> {
  action: ServerAction<Data>;
  /** Sent along with the fields, such as the id of what is being changed. */
  values?: Record<string, unknown>;
  /** Reshapes the input before it is sent. */
  prepare?(input: Record<string, unknown>): unknown;
  /** Shown in place of the form once it succeeds. Without it, a surrounding dialog closes. */
  renderResult?(data: Data): ReactNode;
  resetOnSuccess?: boolean;
  className?: string;
  children: ReactNode;
}

/** Sends its fields to a server action. A refusal keeps what was typed and is shown beside the field that caused it. */
export function Form<Data>({
  action,
  values,
  prepare,
  renderResult,
  resetOnSuccess,
  className,
  children,
  ...options
}: FormProps<Data>): ReactNode {
  const t = useTranslations("common");
  const form = useRef<HTMLFormElement>(null);
  const closeDialog = useCloseDialog();
  const [result, setResult] = useState<{ data: Data }>();
  const [unplacedErrors, setUnplacedErrors] = useState<string[]>([]);
  const { run, pending, failure } = useAction(action, {
    ...options,
    onSuccess(data) {
      if (resetOnSuccess) form.current?.reset();
      if (renderResult) setResult({ data });
      else closeDialog?.();
      options.onSuccess?.(data);
    },
  });

  useEffect(() => {
    const invalid = [...(form.current?.querySelectorAll<HTMLInputElement>("[aria-invalid=true]") ?? [])];
    invalid[0]?.focus();
    if (failure && invalid.length === 0) form.current?.firstElementChild?.scrollIntoView({ block: "center" });
    setUnplacedErrors(
      failure && invalid.length === 0 ? [...new Set([failure.message, ...Object.values(failure.fields)])] : [],
    );
  }, [failure]);

  if (result) {
    return (
      <div className="space-y-4">
        {renderResult?.(result.data)}
        <div className="flex justify-end empty:hidden">
          <CloseButton>{t("done")}</CloseButton>
        </div>
      </div>
    );
  }
  return (
    <form
      ref={form}
      noValidate
      // A GET would put passwords and keys in the URL.
      method="post"
      className={className ?? "space-y-4"}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries events through portals: a form in a dialog would also submit the form around its trigger.
        event.stopPropagation();
        if (pending) return;
        const input = { ...values, ...readForm(event.currentTarget, event.nativeEvent.submitter) };
        run(prepare ? prepare(input) : input);
      }}
    >
      {unplacedErrors.length > 0 && (
        <Callout tone="danger" role="alert" className="col-span-full w-full">
          {unplacedErrors.join(" ")}
        </Callout>
      )}
      <FormContext value={{ pending, errors: failure?.fields ?? {} }}>{children}</FormContext>
    </form>
  );
}

export function useFieldError(name: string): string | undefined {
  return useContext(FormContext).errors[name];
}

const subscribeToNothing = (): (() => void) => () => {};

/** Disabled until the page's script has loaded: a form sent before that would reload the page and lose what was typed. */
export function SubmitButton({ variant = "primary", disabled, ...props }: ComponentProps<typeof Button>): ReactNode {
  const isHydrated = useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
  return (
    <Button
      type="submit"
      variant={variant}
      disabled={disabled || !isHydrated}
      pending={useContext(FormContext).pending}
      {...props}
    />
  );
}

/** A form's last row. In a dialog it also offers to cancel. */
export function FormActions({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("common");
  return (
    <div className="flex flex-wrap justify-end gap-2 pt-1">
      <CloseButton>{t("cancel")}</CloseButton>
      {children}
    </div>
  );
}
