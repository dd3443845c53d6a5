"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

/** Of several links, the one that leads to this path or to its closest parent. */
export function useCurrentHref(hrefs: string[]): string | undefined {
  const path = `${usePathname()}/`;
  const pathOf = (href: string): string => href.split("?")[0] ?? href;
  return hrefs
    .filter((href) => path.startsWith(`${pathOf(href)}/`))
    .sort((a, b) => pathOf(b).length - pathOf(a).length)[0];
}

interface TabsProps {
  label: string;
  tabs: { href: string; label: string }[];
}

/** Tabs that are pages of their own. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  const current = useCurrentHref(tabs.map((tab) => tab.href));
  return (
    <nav aria-label={label} className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] print:hidden">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab.href === current ? "page" : undefined}
          className="whitespace-nowrap border-transparent border-b-2 py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
