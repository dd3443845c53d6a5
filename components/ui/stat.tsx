import type { ReactNode } from "react";

/** A strip of two to six figures. */
export function StatGroup({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line shadow-2xs lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {children}
    </dl>
  );
}

interface StatProps {
  label: ReactNode;
  value: ReactNode;
  hint?: ReactNode;
}

export function Stat({ label, value, hint }: StatProps): ReactNode {
  return (
    <div className="min-w-0 bg-surface px-4 py-3.5 max-lg:last:odd:col-span-2">
      <dt className="font-medium text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-1 font-semibold text-xl tracking-tight sm:text-2xl">{value}</dd>
      {hint && <dd className="mt-0.5 text-muted text-xs">{hint}</dd>}
    </div>
  );
}
