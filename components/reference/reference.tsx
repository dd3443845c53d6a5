import { headers } from "next/headers";
import Link from "next/link";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Preferences } from "@/components/shell/preferences";
import { SandboxMarker } from "@/components/shell/sandbox-marker";
import { Badge } from "@/components/ui/badge";
import { DownloadLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { isSandbox } from "@/lib/providers";
import { type ApiDocument, endpointsOf } from "@/lib/reference/openapi";
import { Contents } from "./contents";
import { EndpointView, EventView } from "./endpoint";
import { Authentication, Conventions, ErrorCodes, ErrorForm, GuideText, SandboxGuide } from "./guide";
import { PORTUGUESE_TITLES } from "./portuguese-titles";
import { type Chapter, ChapterView } from "./section";

type Props = { api: ApiDocument; audience: "integrators" | "operators" };

/** The address that the reader came by, so that the samples work as they are pasted. */
async function readOrigin(): Promise<string> {
  const request = await headers();
  const scheme = request.get("x-forwarded-proto") === "https" ? "https" : "http";
  const host = request.get("x-forwarded-host") ?? request.get("host") ?? "";
  return `${scheme}://${host.replace(/[^\w.:[\]-].*/, "")}`;
}

async function chaptersOf({ api, audience }: Props): Promise<Chapter[]> {
  const [t, locale, origin] = await Promise.all([getTranslations("docs"), getLocale(), readOrigin()]);
  const titles = locale === "pt-BR" ? PORTUGUESE_TITLES : {};
  const topic = (id: string, content: ReactNode): Chapter["topics"][number] => ({
    id,
    title: t(`${id}.title`),
    content,
  });
  const isOperators = audience === "operators";
  const endpoints = endpointsOf(api).filter((endpoint) => (endpoint["x-access"] !== "integrator") === isOperators);

  const basics = [
    topic("authentication", <Authentication isOperators={isOperators} />),
    topic("conventions", <Conventions />),
    topic("errors", <ErrorForm />),
    ...(isSandbox() && !isOperators ? [topic("sandbox", <SandboxGuide />)] : []),
  ];
  const routes = api.tags.map(({ name }) => ({
    id: `tag-${name.toLowerCase().replace(/\W+/g, "-")}`,
    title: titles[name] ?? name,
    topics: endpoints
      .filter(({ tags }) => tags.includes(name))
      .map((endpoint) => ({
        id: endpoint.operationId,
        title: titles[endpoint.operationId] ?? endpoint.summary,
        method: endpoint.method,
        content: <EndpointView endpoint={endpoint} origin={origin} />,
      })),
  }));
  const events = [
    topic("delivery", <GuideText name="delivery.text" />),
    ...Object.entries(api.webhooks).map(([type, { post }]) => ({
      id: type,
      title: type,
      content: <EventView event={post} />,
    })),
  ];
  return [
    { id: "basics", title: t("basics"), topics: basics },
    ...routes,
    { id: "events", title: t("events"), topics: isOperators ? [] : events },
    {
      id: "catalogue",
      title: t("errors.title"),
      topics: [{ id: "codes", title: t("errors.codes"), content: <ErrorCodes /> }],
    },
  ].filter(({ topics }) => topics.length > 0);
}

export async function Reference({ api, audience }: Props): Promise<ReactNode> {
  const [t, chapters] = await Promise.all([getTranslations("docs"), chaptersOf({ api, audience })]);
  const contents = chapters.map((chapter) => ({
    ...chapter,
    topics: chapter.topics.map(({ content, ...entry }) => entry),
  }));
  return (
    <div className="lg:grid lg:grid-cols-[17rem_1fr]">
      <header className="flex flex-col bg-surface max-lg:border-b lg:sticky lg:top-0 lg:h-dvh lg:border-r print:hidden">
        <a href="#main" className="link sr-only focus:not-sr-only">
          {t("skip")}
        </a>
        <Link href="/" prefetch={false} className="mx-5 my-4 flex w-fit rounded-xs">
          <Logo />
        </Link>
        <Contents key={audience} chapters={contents} />
        <div className="px-3 pb-3 lg:border-t lg:pt-3">
          <Preferences />
        </div>
      </header>
      <div className="min-w-0">
        <SandboxMarker />
        <main id="main" className="mx-auto max-w-304 space-y-8 px-4 py-8 lg:px-10">
          <div className="space-y-4">
            <PageHeader
              title={t("title")}
              description={t(`${audience}.description`)}
              badges={<Badge icon={null}>v{api.info.version}</Badge>}
              actions={<DownloadLink href="/openapi.json">openapi.json</DownloadLink>}
            />
            <Tabs
              label={t("audience")}
              tabs={[
                { href: "/docs", label: t("integrators.name") },
                { href: "/docs/operators", label: t("operators.name") },
              ]}
            />
          </div>
          {chapters.map((chapter) => (
            <ChapterView key={chapter.id} {...chapter} />
          ))}
        </main>
      </div>
    </div>
  );
}
