import { useLocale } from "next-intl";
import { type Format, formatFor } from "./format";

/** In an async server component, use `formatFor(await getLocale())`. */
export function useFormat(): Format {
  return formatFor(useLocale());
}
