import { cnpj, cpf } from "cpf-cnpj-validator";

export type TaxDocument = { type: "CPF" | "CNPJ"; document: string };

const CPF_SPELLING = /^\d{3}[. ]?\d{3}[. ]?\d{3}[-. ]?\d{2}$/;
const CNPJ_SPELLING = /^[0-9A-Za-z]{2}[. ]?[0-9A-Za-z]{3}[. ]?[0-9A-Za-z]{3}[/ ]?[0-9A-Za-z]{4}[- ]?\d{2}$/;

export function withCheckDigits(type: TaxDocument["type"], base: string): string {
  const digit = (type === "CPF" ? cpf : cnpj).verifierDigit;
  const first = `${base}${digit(base)}`;
  return `${first}${digit(first)}`;
}

/** A CPF or CNPJ in any usual spelling, or null. Punctuation is accepted only where it belongs. */
export function parseDocument(input: string): TaxDocument | null {
  const text = input.trim();
  const type = CPF_SPELLING.test(text) ? "CPF" : CNPJ_SPELLING.test(text) ? "CNPJ" : null;
  if (!type) return null;
  const document = text.replace(/[-./ ]/g, "").toUpperCase();
  if (/^(.)\1*$/.test(document) || withCheckDigits(type, document.slice(0, -2)) !== document) return null;
  return { type, document };
}

export function formatDocument(document: string): string {
  return document.length === 11
    ? document.replace(/^(...)(...)(...)/, "$1.$2.$3-")
    : document.replace(/^(..)(...)(...)(....)/, "$1.$2.$3/$4-");
}

/** What a payer may see: a whole CNPJ, or the middle of a CPF. */
export function documentForPayer(document: string): string {
  return document.length === 11 ? `***.${document.slice(3, 6)}.${document.slice(6, 9)}-**` : document;
}
