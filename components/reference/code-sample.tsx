"use client";

import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy";

const TOKEN =
  /("(?:[^"\\]|\\.)*"(?=:))|("(?:[^"\\]|\\.)*")|(\b(?:true|false|null|\d+(?:\.\d+)?)\b)|(^curl\b|(?<= )-[A-Za-z]\b)/g;
const TOKEN_CLASSES = ["text-ink", "text-ok", "text-warn", "text-accent"];

/** Colours JSON and curl: names, strings, literals and options. */
function highlight(code: string): ReactNode[] {
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: text, index, ...groups } of code.matchAll(TOKEN)) {
    parts.push(
      code.slice(end, index),
      <span key={index} className={TOKEN_CLASSES.find((_name, group) => groups[group + 1])}>
        {text}
      </span>,
    );
    end = index + text.length;
  }
  return [...parts, code.slice(end)];
}

export function CodeSample({ title, code }: { title: ReactNode; code: string }): ReactNode {
  return (
    <figure className="overflow-clip rounded-lg border bg-surface shadow-2xs">
      <figcaption className="flex items-center justify-between gap-2 border-b bg-subtle py-0.5 pr-1 pl-3 font-medium text-muted text-xs">
        {title}
        <CopyButton value={code} />
      </figcaption>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="break-all max-h-120 overflow-y-auto whitespace-pre-wrap p-3 text-muted text-xs leading-5 -outline-offset-2"
      >
        {highlight(code)}
      </pre>
    </figure>
  );
}

export function JsonSample({ title, value }: { title: ReactNode; value: unknown }): ReactNode {
  return <CodeSample title={title} code={JSON.stringify(value, null, 2)} />;
}
