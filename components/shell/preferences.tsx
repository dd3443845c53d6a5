"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { Segmented } from "@/components/ui/segmented";
import { LOCALE_COOKIE, THEME_COOKIE, type Theme, toTheme } from "@/lib/i18n/preferences";

const YEAR_SECONDS = 365 * 86_400;
const LANGUAGES = [
  { value: "pt-BR", label: "PT" },
  { value: "en", label: "EN" },
];

function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function Preferences(): ReactNode {
  const t = useTranslations("shell");
  const router = useRouter();
  const locale = useLocale();
  const [theme, setTheme] = useState<Theme>("system");
  useEffect(() => setTheme(toTheme(document.documentElement.dataset.theme)), []);
  return (
    <div className="flex justify-between gap-2">
      <Segmented
        label={t("language")}
        options={LANGUAGES}
        value={locale}
        onChange={(chosen) => {
          remember(LOCALE_COOKIE, chosen);
          router.refresh();
        }}
      />
      <Segmented<Theme>
        label={t("theme.label")}
        options={[
          { value: "system", label: t("theme.system"), icon: <Monitor /> },
          { value: "light", label: t("theme.light"), icon: <Sun /> },
          { value: "dark", label: t("theme.dark"), icon: <Moon /> },
        ]}
        value={theme}
        onChange={(chosen) => {
          remember(THEME_COOKIE, chosen);
          document.documentElement.dataset.theme = chosen;
          setTheme(chosen);
        }}
      />
    </div>
  );
}
