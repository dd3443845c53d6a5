import { maskKey } from "@/lib/pix/mask";

/** A document may also be a Pix key, so the audit log holds no more of it than of one. */
export function maskedDocument(document: string): string {
  return maskKey({ type: document.length === 11 ? "CPF" : "CNPJ", key: document });
}
