import type { ReactNode } from "react";

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded border bg-subtle px-1 py-px text-ink text-xs">{children}</code>;
}

/** A paragraph where backticks mark code. Unless told otherwise it comes from the API document, which is in English. */
export function Prose({ text, lang = "en" }: { text: string; lang?: string }): ReactNode {
  return (
    <p lang={lang} className="wrap-anywhere text-muted">
      {text.split("`").map((part, index) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a fixed text never move
        index % 2 === 1 ? <Code key={index}>{part}</Code> : part,
      )}
    </p>
  );
}
