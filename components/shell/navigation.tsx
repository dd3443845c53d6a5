"use client";

import {
  ArrowLeftRight,
  Bell,
  BookOpen,
  Building2,
  FlaskConical,
  Gauge,
  KeyRound,
  ListChecks,
  LoaderCircle,
  type LucideIcon,
  MessageSquareText,
  PaintBucket,
  Radar,
  ScrollText,
  Search,
  ShieldCheck,
  SlidersHorizontal,
  UserRound,
  Users,
  Wallet,
  Webhook,
} from "lucide-react";
import Link, { useLinkStatus } from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCloseDialog } from "@/components/ui/dialog";
import { useCurrentHref } from "@/components/ui/tabs";
import type { Area } from "@/components/usage/screen-url";

type Destination = [name: string, href: string, icon: LucideIcon];

const COMMON: Destination[] = [
  ["docs", "/docs", BookOpen],
  ["profile", "/conta", UserRound],
];

const GROUPS: Record<Area, Record<string, Destination[]>> = {
  portal: {
    follow: [
      ["bucket", "/balde", Gauge],
      ["lookups", "/consultas", Search],
      ["payments", "/pagamentos", ArrowLeftRight],
      ["notices", "/avisos", Bell],
    ],
    integrate: [
      ["apiKeys", "/chaves", KeyRound],
      ["webhooks", "/webhooks", Webhook],
      ["playground", "/playground", FlaskConical],
    ],
    general: [["team", "/equipe", Users], ...COMMON],
  },
  admin: {
    follow: [
      ["fleet", "/admin", Radar],
      ["queue", "/admin/fila", ListChecks],
      ["tenants", "/admin/tenants", Building2],
      ["accounts", "/admin/contas", Wallet],
    ],
    govern: [
      ["policies", "/admin/politicas", SlidersHorizontal],
      ["reviews", "/admin/revisoes", MessageSquareText],
      ["buckets", "/admin/baldes", PaintBucket],
      ["audit", "/admin/auditoria", ScrollText],
    ],
    general: [["operators", "/admin/operadores", ShieldCheck], ...COMMON],
  },
};

function Loading(): ReactNode {
  return useLinkStatus().pending && <LoaderCircle className="ml-auto size-3.5 animate-spin text-muted" />;
}

export function Navigation({ area, sandbox }: { area: Area; sandbox: boolean }): ReactNode {
  const t = useTranslations("shell.navigation");
  const closeMenu = useCloseDialog();
  const groups = Object.entries(GROUPS[area]);
  const current = useCurrentHref(groups.flatMap(([, destinations]) => destinations.map(([, href]) => href)));
  return (
    <nav aria-label={t("label")} className="space-y-5">
      {groups.map(([group, destinations]) => (
        <div key={group}>
          <p className="mb-1 px-2 font-medium text-muted text-xs">{t(group)}</p>
          <ul className="space-y-px">
            {destinations
              .filter(([name]) => sandbox || name !== "playground")
              .map(([name, href, Icon]) => (
                <li key={href}>
                  <Link
                    href={href}
                    // Every page is rendered per request, so a prefetch would bring nothing to show.
                    prefetch={false}
                    onClick={() => closeMenu?.()}
                    aria-current={href === current ? "page" : undefined}
                    className="group flex h-9 items-center gap-2.5 rounded-md px-2 -outline-offset-2 hover:bg-subtle aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent lg:h-8"
                  >
                    <Icon className="size-4 text-muted group-aria-[current]:text-accent" strokeWidth={1.75} />
                    {t(name)}
                    <Loading />
                  </Link>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
