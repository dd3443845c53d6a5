"use client";

import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { WifiOff } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { Badge } from "./badge";

const LIVE_INTERVAL_MS = 3000;

async function fetchJson<Data>(url: string, signal: AbortSignal): Promise<Data> {
  const response = await fetch(url, { signal });
  // The session is over; the page itself knows the way to sign in and back.
  if (response.status === 401) window.location.reload();
  if (!response.ok) throw new Error(`${response.status} from ${url}`);
  return response.json();
}

/** Polls a route under /api/portal. `initial` is what the server rendered, and the URL that it stands for. */
export function useLive<Data>(
  url: string,
  initial?: { url: string; data: Data },
  intervalMs = LIVE_INTERVAL_MS,
): UseQueryResult<Data> {
  return useQuery<Data>({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<Data>(url, signal),
    initialData: initial?.url === url ? initial.data : undefined,
    placeholderData: keepPreviousData,
    staleTime: intervalMs,
    refetchInterval: intervalMs,
    // Figures from an earlier visit would hide the fresh ones that the server has just rendered.
    gcTime: 0,
    retry: false,
    networkMode: "always",
  });
}

/** Says whether the figures on the screen are still being updated. */
export function LiveIndicator({ failing }: { failing: boolean }): ReactNode {
  const t = useTranslations("common.live");
  return (
    <span role="status" className="inline-flex items-center gap-1.5 text-muted text-xs print:hidden">
      {failing ? (
        <Badge tone="warn" icon={<WifiOff />}>
          {t("failing")}
        </Badge>
      ) : (
        <>
          <span className="size-1.5 rounded-full bg-chart-ok" />
          {t("on")}
        </>
      )}
    </span>
  );
}

/** Fresh data could remove the row that owns an open dialog, and with it whatever was being typed there. */
const isReaderElsewhere = (): boolean => document.hidden || document.querySelector("[role=dialog]") !== null;

/** Keeps a server-rendered page up to date while it is being read. */
export function AutoRefresh({ seconds }: { seconds: number }): null {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => isReaderElsewhere() || router.refresh(), seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds]);
  return null;
}
