"use client";

import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import { Input, Select, Textarea } from "./controls";
import { useFieldError } from "./form";

interface FieldProps {
  name: string;
  label: ReactNode;
  hint?: ReactNode;
  /** Keeps the label for screen readers only, as in a table's cell. */
  hideLabel?: boolean;
  className?: string;
}

interface ControlProps {
  id: string;
  name: string;
  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

/** A label, a hint and an error around any control. */
function Field({
  name,
  label,
  hint,
  hideLabel,
  className,
  children,
}: FieldProps & { children(control: ControlProps): ReactNode }): ReactNode {
  const id = useId();
  const error = useFieldError(name);
  const note = error ?? hint;
  return (
    <div className={clsx("min-w-0", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1.5 block font-medium"}>
        {label}
      </label>
      {children({ id, name, "aria-invalid": Boolean(error), "aria-describedby": note ? `${id}-note` : undefined })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={clsx("mt-1.5 text-xs", error ? "text-danger" : "text-muted")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

function asField<Props extends object>(Control: (props: Props) => ReactNode): (props: FieldProps & Props) => ReactNode {
  return function ControlField({ name, label, hint, hideLabel, className, ...props }) {
    return (
      <Field {...{ name, label, hint, hideLabel, className }}>
        {(control) => <Control {...(props as Props)} {...control} />}
      </Field>
    );
  };
}

export const TextField = asField(Input);
export const TextareaField = asField(Textarea);
export const SelectField = asField(Select);

/** A boolean; or, named "events[]" and given a value, one item of a list. */
export function CheckboxField({
  label,
  hint,
  className,
  ...props
}: Omit<FieldProps, "hideLabel"> & ComponentProps<"input">): ReactNode {
  return (
    <label className={clsx("flex items-start gap-2", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...props} />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
