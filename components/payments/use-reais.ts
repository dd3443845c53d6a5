import { useFormat } from "@/lib/i18n/use-format";

/** Formats the reais of the API as money. */
export function useReais(): (reais: number) => string {
  const { money } = useFormat();
  return (reais) => money(Math.round(reais * 100));
}
