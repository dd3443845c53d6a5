import { clsx } from "clsx";
import type { ReactNode } from "react";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list that reaches the edges. */
  flush?: boolean;

  className?: string;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  const hasHeader = Boolean(title || actions);
  return (
    <section
      aria-label={typeof title === "string" ? title : undefined}
      className={clsx("min-w-0 overflow-clip rounded-lg border bg-surface shadow-2xs", className)}
    >
      {hasHeader && (
        <div
          className={clsx(
            "flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 pt-3.5",
            flush && "border-b pb-3",
          )}
        >
          <div className="min-w-0 flex-1 basis-48">
            {title && <h2 className="wrap-anywhere font-semibold">{title}</h2>}
            {description && <p className="text-muted text-xs leading-5">{description}</p>}
          </div>
          {actions && <div className="flex min-w-0 flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {flush ? children : <div className="p-4">{children}</div>}
    </section>
  );
}
