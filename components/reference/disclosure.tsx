"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";

type DisclosureProps = { summary: string; className: string; startsOpen?: boolean; children: ReactNode };

/** What is closed is not rendered: the whole API has thousands of fields, and the page is public. */
export function Disclosure({ summary, className, startsOpen = false, children }: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const details = useRef<HTMLDetailsElement>(null);
  // It may have been opened before the page's script ran.
  useEffect(() => setOpen(details.current?.open ?? false), []);
  return (
    <details
      ref={details}
      open={startsOpen}
      onToggle={() => setOpen(details.current?.open ?? false)}
      suppressHydrationWarning
    >
      <summary className={`w-fit rounded-xs ${className}`}>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
