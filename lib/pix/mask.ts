import { documentForPayer } from "./document";
import type { PixKey } from "./key";

/** Enough for an integrator to recognise its own key, and too little to rebuild it. */
export function maskKey({ type, key }: PixKey): string {
  switch (type) {
    case "CPF":
      return documentForPayer(key);
    case "CNPJ":
      return `**.${key.slice(2, 5)}.${key.slice(5, 8)}/****-**`;
    case "PHONE":
      return key.length < 12 ? `${key.slice(0, 3)}*****` : `${key.slice(0, 5)}*****${key.slice(-4)}`;
    case "EMAIL": {
      const at = key.indexOf("@");
      return `${at > 2 ? key[0] : ""}***${key.slice(at)}`;
    }
    case "EVP":
      return `${key.slice(0, 8)}-****-****-****-********${key.slice(-4)}`;
  }
}

/** A malformed key is often one typo away from a real one, so little of it is kept. */
export function maskMalformedKey(input: string): string {
  const text = input.trim();
  return `${text.length > 6 ? text.slice(0, 2).replace(/[^\w+(]/g, "*") : ""}***`;
}

/** What a thousand consecutive CPFs, CNPJs or phones have in common; null for keys that have no order. */
export function rangeOfKey({ type, key }: PixKey): string | null {
  if (type === "CPF") return `CPF:${key.slice(0, 6)}`;
  if (type === "CNPJ") return `CNPJ:${key.slice(0, 5)}`;
  return type === "PHONE" ? key.slice(0, -3) : null;
}
