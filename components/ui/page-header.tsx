import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeaderProps {
  title: string;
  description?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
}

/** The page's heading, which also names the browser's tab. */
export function PageHeader({ title, description, badges, actions, back }: PageHeaderProps): ReactNode {
  return (
    <header>
      <title>{`${title} · Balde`}</title>
      {back && (
        <Link
          href={back.href}
          prefetch={false}
          className="wrap-anywhere -ml-1 mb-2 inline-flex items-center gap-0.5 rounded text-muted hover:text-ink print:hidden"
        >
          <ChevronLeft className="size-4 shrink-0" />
          {back.label}
        </Link>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
            {badges}
          </div>
          {description && <div className="mt-1 max-w-3xl text-muted">{description}</div>}
        </div>
        {actions && <div className="flex min-w-0 flex-wrap items-center gap-2 print:hidden">{actions}</div>}
      </div>
    </header>
  );
}
