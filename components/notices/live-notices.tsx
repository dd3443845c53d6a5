"use client";

import { useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ACTION_TONES } from "@/components/enforcement/action-badge";
import { EvidenceSummary } from "@/components/enforcement/evidence-summary";
import { ActionButton } from "@/components/ui/action-button";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useLive } from "@/components/ui/live";
import type { Notice } from "@/lib/enforcement/notices";
import { acknowledgeNoticeAction } from "./actions";
import { NoticeMeaning } from "./notice-meaning";

const FEED = "/api/portal/notices";
const LIST_PAGE = "/avisos";
const POLL_MS = 15_000;
const MAX_SHOWN = 3;

export function AcknowledgeButton({ id }: { id: string }): ReactNode {
  const t = useTranslations("notices");
  const queries = useQueryClient();
  return (
    <ActionButton
      size="sm"
      action={acknowledgeNoticeAction}
      values={{ id }}
      onSuccess={() => queries.invalidateQueries({ queryKey: [FEED] })}
    >
      {t("acknowledge")}
    </ActionButton>
  );
}

/** Polls, because a layout is not rendered again as the reader moves between pages. */
export function LiveNotices({ initial }: { initial: Notice[] }): ReactNode {
  const t = useTranslations("notices");
  const name = useTranslations("enforcement.name");
  const notices = useLive(FEED, { url: FEED, data: initial }, POLL_MS).data ?? [];
  const isListedInFull = usePathname() === LIST_PAGE;
  if (notices.length === 0 || isListedInFull) return null;
  return (
    <section aria-label={t("open")} className="space-y-2 print:hidden">
      {notices.slice(0, MAX_SHOWN).map((notice) => (
        <Callout
          key={notice.id}
          tone={ACTION_TONES[notice.kind]}
          title={[name(notice.kind), notice.accountName].filter(Boolean).join(" · ")}
          actions={
            <>
              <ButtonLink size="sm" href={LIST_PAGE}>
                {t("details")}
              </ButtonLink>
              <AcknowledgeButton id={notice.id} />
            </>
          }
        >
          {notice.reason && <p className="line-clamp-2">{notice.reason}</p>}
          <NoticeMeaning notice={notice} />
          {notice.kind === "WARN" && notice.evidence && <EvidenceSummary evidence={notice.evidence} />}
        </Callout>
      ))}
      {notices.length > MAX_SHOWN && (
        <Link href={LIST_PAGE} className="link">
          {t("more", { count: notices.length - MAX_SHOWN })}
        </Link>
      )}
    </section>
  );
}
