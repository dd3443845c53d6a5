"use client";

import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { useLive } from "@/components/ui/live";
import { type ScreenSubject, screenUrl } from "./screen-url";

export type Rendered<Screen> = { url: string; data: Screen };

export type LiveScreen<Screen> = {
  screen: Screen;
  /** The figures are those of the previous filters, while the new ones load. */
  loading: boolean;
  failing: boolean;
};

/** Follows the page's query, and keeps the last good figures on the screen when a poll fails. */
export function useScreen<Screen>(subject: ScreenSubject, rendered: Rendered<Screen>): LiveScreen<Screen> {
  const { data, isError, isPlaceholderData } = useLive(
    screenUrl(subject, Object.fromEntries(useSearchParams())),
    rendered,
  );
  const [last, setLast] = useState(rendered.data);
  if (data && data !== last) setLast(data);
  return { screen: data ?? last, loading: isPlaceholderData || !data, failing: isError };
}
