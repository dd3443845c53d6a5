import { z } from "zod";
import { parseAmountCents } from "./amount";
import { parseDocument } from "./document";
import { DECLARED_KEY_TYPES } from "./key";

function parsedBy<Input, Output>(
  parse: (input: Input) => Output | null,
  message: string,
): (input: Input, context: z.RefinementCtx) => Output {
  return (input, context) => {
    const parsed = parse(input);
    if (parsed === null) context.addIssue({ code: "custom", message });
    return parsed ?? z.NEVER;
  };
}

const AMOUNT_RULE = "must be reais above 0 and up to 1000000000, with a dot and at most two decimals, such as 19.99";

/** Reais in, centavos out. */
export const amountSchema = z
  .union([z.number(), z.string()], { error: AMOUNT_RULE })
  .meta({ description: "Reais: above 0, up to 1000000000, at most two decimals.", examples: [19.99] })
  .transform(parsedBy(parseAmountCents, AMOUNT_RULE));

/** A CPF or CNPJ in any spelling in, its canonical form out. */
export const documentSchema = z
  .string()
  .meta({ description: "A CPF or CNPJ, with or without punctuation.", examples: ["11.222.333/0001-81"] })
  .transform(parsedBy((text: string) => parseDocument(text)?.document ?? null, "must be a valid CPF or CNPJ"));

export const keyTypeSchema = z
  .preprocess((value) => (typeof value === "string" ? value.trim().toUpperCase() : value), z.enum(DECLARED_KEY_TYPES))
  .meta({ description: "Optional. Needed only to send a phone number as bare digits, without +55." });
