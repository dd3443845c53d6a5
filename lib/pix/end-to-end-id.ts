import { randomInt } from "node:crypto";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** `E`, the institution's ISPB, the UTC minute and 11 random letters or digits. */
export function newEndToEndId(ispb: string, now: number): string {
  let id = `E${ispb}${new Date(now).toISOString().slice(0, 16).replace(/\D/g, "")}`;
  while (id.length < 32) id += ALPHABET[randomInt(ALPHABET.length)];
  return id;
}
