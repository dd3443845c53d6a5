import { cookies } from "next/headers";
import type { AbstractIntlMessages } from "next-intl";
import { getRequestConfig } from "next-intl/server";
import { TIME_ZONE } from "@/lib/limits/windows";
import { LOCALE_COOKIE, type Locale, toLocale } from "./preferences";

type AreaMessages = AbstractIntlMessages & { reasons?: AbstractIntlMessages };
declare const require: {
  context(folder: string, deep: boolean, names: RegExp): { keys(): string[]; (path: string): AreaMessages };
};

const files = require.context("../../messages", true, /\.json$/);

/** Each messages/LOCALE/AREA.json is the namespace AREA. Their `reasons` sections share one namespace. */
function messagesOf(locale: Locale): AbstractIntlMessages {
  const prefix = `./${locale}/`;
  const messages = { reasons: {} };
  for (const path of files.keys().filter((key) => key.startsWith(prefix))) {
    const { reasons, ...area } = files(path);
    Object.assign(messages, { [path.slice(prefix.length, -".json".length)]: area });
    Object.assign(messages.reasons, reasons);
  }
  return messages;
}

export default getRequestConfig(async () => {
  const locale = toLocale((await cookies()).get(LOCALE_COOKIE)?.value);
  return { locale, timeZone: TIME_ZONE, messages: messagesOf(locale) };
});
