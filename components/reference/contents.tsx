"use client";

import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { MethodName } from "./method";

export type ContentsChapter = { id: string; title: string; topics: { id: string; title: string; method?: string }[] };

/** The id of the topic that crosses a line near the top of the window. */
function useTopicInSight(): string | undefined {
  const [id, setId] = useState<string>();
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setId((last) => entries.find((entry) => entry.isIntersecting)?.target.id ?? last),
      { rootMargin: "-10% 0px -89% 0px" },
    );
    for (const topic of document.querySelectorAll("main article")) observer.observe(topic);
    return () => observer.disconnect();
  }, []);
  return id;
}

export function Contents({ chapters }: { chapters: ContentsChapter[] }): ReactNode {
  const t = useTranslations("docs");
  const [isOpen, setOpen] = useState(false);
  const current = useTopicInSight();
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    const link = list.current?.querySelector<HTMLElement>(`a[href="#${current}"]`);
    // Not scrollIntoView, which would move the page too where the list is part of it.
    if (link && !list.current?.matches(":hover, :focus-within"))
      list.current?.scrollTo({ top: link.offsetTop - innerHeight / 2 });
  }, [current]);
  return (
    <nav ref={list} aria-label={t("contents")} className="min-h-0 px-3 pb-3 lg:flex-1 lg:overflow-y-auto">
      <Button className="w-full justify-between lg:hidden" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {t("contents")}
        <ChevronDown className={clsx(isOpen && "rotate-180")} />
      </Button>
      <div className={clsx("space-y-4 max-lg:pt-4", !isOpen && "max-lg:hidden")}>
        {chapters.map(({ id, title, topics }) => (
          <div key={id}>
            <a href={`#${id}`} className="block rounded-md px-2 py-1 font-semibold text-xs">
              {title}
            </a>
            {topics.map((topic) => (
              <a
                key={topic.id}
                href={`#${topic.id}`}
                aria-current={topic.id === current ? "location" : undefined}
                className="flex items-baseline justify-between gap-2 rounded-md px-2 py-1 text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink"
              >
                {topic.title}
                {topic.method && <MethodName method={topic.method} className="text-[0.625rem]" />}
              </a>
            ))}
          </div>
        ))}
      </div>
    </nav>
  );
}
