import { clsx } from "clsx";
import { Inbox } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

interface EmptyStateProps {
  title: ReactNode;
  description?: ReactNode;
  icon?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ title, description, icon = <Inbox />, action }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-10 text-center">
      <div className="mb-3 grid size-9 place-items-center rounded-lg border bg-subtle text-muted [&_svg]:size-4">
        {icon}
      </div>
      <p className="wrap-anywhere font-medium">{title}</p>
      {description && <p className="mt-1 max-w-sm text-muted">{description}</p>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}

function Skeleton({ className }: { className: string }): ReactNode {
  return <div className={clsx("rounded-lg bg-line/60 motion-safe:animate-pulse", className)} />;
}

export function LoadingState(): ReactNode {
  const t = useTranslations("common");
  return (
    <div role="status" aria-busy aria-label={t("loading")} className="space-y-5">
      <Skeleton className="h-7 w-56" />
      <Skeleton className="h-24" />
      <Skeleton className="h-72" />
    </div>
  );
}
