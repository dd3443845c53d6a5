import { z } from "zod";
import { amountSchema } from "@/lib/pix/schemas";

/** Reais as people type them, in either language: "19,99", "R$ 1.234,56", "1,234.56". Centavos out. */
export const typedAmountSchema = z
  .string()
  .transform((text) => {
    const bare = text.replace(/^\s*R\$/i, "").trim();
    // Reais have two decimals at most, so a separator before three digits groups thousands.
    const match = /^(\d+|[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:([.,])(\d{1,2}))?$/.exec(bare);
    if (!match || (match[2] && match[2] === match[3])) return bare;
    return `${match[1]?.replace(/\D/g, "")}.${match[4] ?? 0}`;
  })
  .pipe(amountSchema as z.ZodType<number, string>);
