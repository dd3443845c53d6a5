import type { SearchParams } from "@/lib/http/page-query";

const PARAMS = ["window", "q", "state", "page", "cursor"];

export type ScreenSubject = `${"tenants" | "accounts"}/${string}`;

/** The route that a bucket screen polls, given the page's own query. */
export function screenUrl(subject: ScreenSubject, query: Awaited<SearchParams>): string {
  const given = PARAMS.flatMap((name) => (typeof query[name] === "string" ? [[name, query[name]]] : []));
  return `/api/portal/usage/${subject}?${new URLSearchParams(given)}`;
}

export type Area = "portal" | "admin";

/** The same screens are reached by different paths in the two areas, and the chosen window travels between them. */
export function screenPaths(area: Area, window: string): Record<"tenant" | "account", (id: string) => string> {
  const query = `?window=${window}`;
  return area === "admin"
    ? { tenant: (id) => `/admin/tenants/${id}/balde${query}`, account: (id) => `/admin/contas/${id}/balde${query}` }
    : { tenant: () => `/balde${query}`, account: (id) => `/balde/${id}${query}` };
}
