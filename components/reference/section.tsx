import type { ReactNode } from "react";

/** A part of the page, as the contents list it. */
export interface Chapter {
  id: string;
  title: string;
  topics: { id: string; title: string; method?: string; content: ReactNode }[];
}

/** Text on the left and its samples beside it, which stay in sight while the text scrolls. */
export function WithSamples({ samples, children }: { samples: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-10 gap-y-6 xl:grid-cols-2">
      <div className="min-w-0 space-y-5">{children}</div>
      <div className="min-w-0 space-y-3 self-start xl:sticky xl:top-6">{samples}</div>
    </div>
  );
}

export function ChapterView({ id, title, topics }: Chapter): ReactNode {
  return (
    <section id={id} className="scroll-mt-6">
      <h2 className="pb-4 font-semibold text-xl tracking-tight">{title}</h2>
      {topics.map((topic) => (
        <article key={topic.id} id={topic.id} className="space-y-3 border-t py-8">
          <h3 className="font-semibold text-base tracking-tight">
            <a href={`#${topic.id}`} className="rounded-xs hover:text-accent">
              {topic.title}
            </a>
          </h3>
          {topic.content}
        </article>
      ))}
    </section>
  );
}
