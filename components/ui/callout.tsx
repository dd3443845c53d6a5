import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  role?: "alert" | "status";
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "accent", title, actions, role, className, children }: CalloutProps): ReactNode {
  const { Icon, text, fill } = TONES[tone];
  return (
    <div
      role={role}
      className={clsx("flex gap-2.5 rounded-lg border border-current/15 px-3.5 py-3", text, fill, className)}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64 space-y-1">
          {title && <p className="font-semibold">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
    </div>
  );
}
