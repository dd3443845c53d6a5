/** Set by proxy.ts, so that a page can send its reader to sign in and back. */
export const REQUESTED_PATH_HEADER = "x-balde-path";

const ANY_ORIGIN = "http://balde.invalid";

/** Where to go after signing in: the wanted page if it is one of ours, never another site. */
export function returnPath(wanted: unknown): string {
  if (typeof wanted !== "string" || !URL.canParse(wanted, ANY_ORIGIN)) return "/";
  const url = new URL(wanted, ANY_ORIGIN);
  return url.origin === ANY_ORIGIN && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
