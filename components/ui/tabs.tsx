"use client";

import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { RadioGroup } from "radix-ui";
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

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string; icon?: ReactNode }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
  className?: string;
}

/** One choice among a few, all in sight. An option with an icon shows only the icon. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
  className,
}: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      className={clsx("inline-flex max-w-full flex-wrap rounded-md border bg-subtle p-px", className)}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          aria-label={option.icon ? option.label : undefined}
          title={option.icon ? option.label : undefined}
          className="grid h-7 grow place-items-center whitespace-nowrap rounded-[5px] px-2 font-medium text-muted text-xs outline-offset-0 hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs aria-checked:ring-1 aria-checked:ring-line-strong [&_svg]:size-3.5"
        >
          {option.icon ?? option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
