import { TIME_ZONE } from "@/lib/limits/windows";
import { formatDocument } from "@/lib/pix/document";

export type Instant = Date | string | number;

export interface Format {
  number(value: number, maximumFractionDigits?: number): string;
  /** Always shows this many decimals: "6,0". */
  decimal(value: number, fractionDigits?: number): string;
  /** One decimal, or two where it takes two: "6,0", "6,04". */
  ratio(value: number): string;
  compact(value: number): string;
  /** 0.4 is "40%". */
  percent(ratio: number, maximumFractionDigits?: number): string;
  money(amountCents: number | bigint): string;
  /** Money as the API gives it. */
  reais(amount: number): string;
  date(at: Instant): string;
  dayMonth(at: Instant): string;
  time(at: Instant): string;
  hourMinute(at: Instant): string;
  dateTime(at: Instant): string;
  /** The two largest units: "2 h 5 min". */
  duration(seconds: number): string;
  /** A CPF or CNPJ with its punctuation. */
  document(document: string): string;
}

const DURATION_UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
  ["s", 1],
] as const;

function formatDuration(seconds: number): string {
  let rest = Math.max(0, Math.ceil(seconds));
  const largest = DURATION_UNITS.findIndex(([, size]) => rest >= size);
  if (largest === -1) return "0 s";
  return DURATION_UNITS.slice(largest, largest + 2)
    .flatMap(([unit, size]) => {
      const count = Math.floor(rest / size);
      rest -= count * size;
      return count ? [`${count} ${unit}`] : [];
    })
    .join(" ");
}

function createFormat(locale: string): Format {
  const numberFormats = new Map<string, Intl.NumberFormat>();
  const number = (value: number, options: Intl.NumberFormatOptions): string => {
    const key = JSON.stringify(options);
    const format = numberFormats.get(key) ?? new Intl.NumberFormat(locale, options);
    numberFormats.set(key, format);
    return format.format(value);
  };
  const reais = (amount: number): string => number(amount, { style: "currency", currency: "BRL" });
  const instant = (options: Intl.DateTimeFormatOptions): ((at: Instant) => string) => {
    const format = new Intl.DateTimeFormat(locale, { timeZone: TIME_ZONE, hourCycle: "h23", ...options });
    return (at) => format.format(new Date(at));
  };
  // A named month spares English readers the doubt between 01/02 and 02/01.
  const month = locale === "en" ? "short" : "2-digit";
  const day = locale === "en" ? "numeric" : "2-digit";
  const date = instant({ day, month, year: "numeric" });
  const time = instant({ hour: "2-digit", minute: "2-digit", second: "2-digit" });
  return {
    number: (value, maximumFractionDigits = 2) => number(value, { maximumFractionDigits }),
    decimal: (value, digits = 1) => number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits }),
    ratio: (value) => number(value, { minimumFractionDigits: 1, maximumFractionDigits: value < 100 ? 2 : 1 }),
    compact: (value) => number(value, { notation: "compact" }),
    percent: (ratio, maximumFractionDigits = 1) => number(ratio, { style: "percent", maximumFractionDigits }),
    money: (amountCents) => reais(Number(amountCents) / 100),
    reais,
    date,
    dayMonth: instant({ day, month }),
    time,
    hourMinute: instant({ hour: "2-digit", minute: "2-digit" }),
    dateTime: (at) => `${date(at)} ${time(at)}`,
    duration: formatDuration,
    document: formatDocument,
  };
}

const formats = new Map<string, Format>();

/** Numbers and dates as this reader writes them, always in Brasília time. */
export function formatFor(locale: string): Format {
  const format = formats.get(locale) ?? createFormat(locale);
  formats.set(locale, format);
  return format;
}
