import { clsx } from "clsx";
import type { ReactNode } from "react";

const COLOURS: Record<string, string> = { get: "text-ok", post: "text-accent", delete: "text-danger" };

export function MethodName({ method, className }: { method: string; className?: string }): ReactNode {
  return (
    <span className={clsx("font-mono font-semibold", COLOURS[method] ?? "text-warn", className)}>
      {method.toUpperCase()}
    </span>
  );
}
