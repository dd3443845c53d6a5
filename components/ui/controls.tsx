import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

// 16 px on a phone, or iOS zooms in on focus.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink shadow-2xs outline-offset-0 placeholder:text-muted disabled:bg-subtle disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger max-sm:text-[16px]";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, "block py-1.5", className)} {...props} />;
}

export interface Option {
  value: string;
  label: string;
}

/** The browser's own select, which is the best one on a phone and with a screen reader. */
export function Select({
  options,
  className,
  ...props
}: ComponentProps<"select"> & { options: readonly Option[] }): ReactNode {
  return (
    <div className={clsx("relative min-w-0", className)}>
      <select className={clsx(CONTROL, "h-8 appearance-none truncate pr-7")} {...props}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </div>
  );
}
