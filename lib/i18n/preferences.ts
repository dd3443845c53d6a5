export const LOCALES = ["pt-BR", "en"] as const;
export type Locale = (typeof LOCALES)[number];
export const LOCALE_COOKIE = "balde.locale";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];
export const THEME_COOKIE = "balde.theme";

export const toLocale = (value: string | undefined): Locale => LOCALES.find((locale) => locale === value) ?? "pt-BR";
export const toTheme = (value: string | undefined): Theme => THEMES.find((theme) => theme === value) ?? "system";
