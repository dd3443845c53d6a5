"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Dialog, type DialogProps } from "./dialog";
import { TextField } from "./fields";
import { Form, FormActions, type FormProps, SubmitButton } from "./form";

interface ConfirmProps {
  confirmLabel: string;
  danger?: boolean;
  /** A name that must be typed first. It is sent as the field `confirmation`. */
  typeToConfirm?: string;
}

type ConfirmDialogProps<Data> = ConfirmProps &
  Omit<DialogProps, "children"> &
  Omit<FormProps<Data>, "children"> & { children?: ReactNode };

/** A dialog around one action. Its children are the form's fields, if it has any. */
export function ConfirmDialog<Data>(props: ConfirmDialogProps<Data>): ReactNode {
  const {
    title,
    description,
    trigger,
    open,
    onOpenChange,
    wide,
    confirmLabel,
    danger,
    typeToConfirm,
    children,
    ...form
  } = props;
  return (
    <Dialog {...{ title, description, trigger, open, onOpenChange, wide }}>
      <Form {...form}>
        {children}
        <Confirmation {...{ confirmLabel, danger, typeToConfirm }} />
      </Form>
    </Dialog>
  );
}

const comparable = (name: string): string => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

function Confirmation({ confirmLabel, danger, typeToConfirm }: ConfirmProps): ReactNode {
  const t = useTranslations("common");
  const [typed, setTyped] = useState("");
  return (
    <>
      {typeToConfirm && (
        <TextField
          name="confirmation"
          label={t("typeToConfirm", { name: typeToConfirm })}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <FormActions>
        <SubmitButton
          variant={danger ? "danger" : "primary"}
          disabled={comparable(typed) !== comparable(typeToConfirm ?? "")}
        >
          {confirmLabel}
        </SubmitButton>
      </FormActions>
    </>
  );
}
