import type { ReactNode } from "react";

/** Labels and values, one pair a row. Falsy items are left out. */
export function Facts({
  items,
}: {
  items: ({ label: string; value: ReactNode } | false | null | undefined)[];
}): ReactNode {
  return (
    <dl className="divide-y">
      {items.map(
        (item) =>
          item && (
            <div key={item.label} className="grid grid-cols-[minmax(7rem,2fr)_3fr] gap-4 py-2 first:pt-0 last:pb-0">
              <dt className="text-muted">{item.label}</dt>
              <dd className="wrap-anywhere min-w-0">{item.value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
