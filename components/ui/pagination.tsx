"use client";

import { ChevronLeft, ChevronRight, ChevronsLeft } from "lucide-react";
import { useTranslations } from "next-intl";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "./button";

const FOOTER = "flex items-center justify-between gap-3 border-t px-4 py-2.5 text-muted text-xs print:hidden";

interface PaginationProps {
  /** Counted from 1. */
  page: number;
  pageSize: number;
  total: number;
  /** Changes the URL without asking the server for the page again. */
  shallow?: boolean;
}

/** Numbered pages, kept in `?page=`. */
export function Pagination({ page, pageSize, total, shallow = false }: PaginationProps): ReactNode {
  const t = useTranslations("common.paging");
  const [, setPage] = useQueryState("page", { history: "push", shallow });
  const go = (to: number): void => void setPage(to > 1 ? String(to) : null);
  if (total <= pageSize && page === 1) return null;
  return (
    <div className={FOOTER}>
      <span>
        {t("range", { from: Math.min(total, (page - 1) * pageSize + 1), to: Math.min(total, page * pageSize), total })}
      </span>
      <div className="flex gap-2">
        <Button size="sm" disabled={page <= 1} onClick={() => go(page - 1)}>
          <ChevronLeft />
          {t("previous")}
        </Button>
        <Button size="sm" disabled={page * pageSize >= total} onClick={() => go(page + 1)}>
          {t("next")}
          <ChevronRight />
        </Button>
      </div>
    </div>
  );
}

interface CursorPaginationProps {
  nextCursor: string | null;
  param?: string;
  shallow?: boolean;
}

/** Pages of a list that is read newest first, kept in `?cursor=`. */
export function CursorPagination({ nextCursor, param = "cursor", shallow = false }: CursorPaginationProps): ReactNode {
  const t = useTranslations("common.paging");
  const [cursor, setCursor] = useQueryState(param, parseAsString.withOptions({ history: "push", shallow }));
  if (!cursor && !nextCursor) return null;
  return (
    <div className={FOOTER}>
      <Button size="sm" disabled={!cursor} onClick={() => setCursor(null)}>
        <ChevronsLeft />
        {t("newest")}
      </Button>
      <Button size="sm" disabled={!nextCursor} onClick={() => setCursor(nextCursor)}>
        {t("older")}
        <ChevronRight />
      </Button>
    </div>
  );
}
