import { createCipheriv, createDecipheriv, createHmac, createSecretKey, hkdfSync, type KeyObject } from "node:crypto";
import { config } from "./config";
import { randomBytesFromPool } from "./ids";
import { processWide } from "./process-wide";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

const derivedKeys = processWide("derivedKeys", () => new Map<string, KeyObject>());

/** An independent key for each purpose, all from BALDE_SECRET. */
export function derivedKey(purpose: string): KeyObject {
  let key = derivedKeys().get(purpose);
  if (!key) {
    key = createSecretKey(Buffer.from(hkdfSync("sha256", config().BALDE_SECRET, "balde", purpose, 32)));
    derivedKeys().set(purpose, key);
  }
  return key;
}

/** 128 bits that match equal texts and say nothing to someone without the secret. */
export function keyedHash(purpose: string, text: string): string {
  return createHmac("sha256", derivedKey(`hash:${purpose}`))
    .update(text)
    .digest()
    .toString("base64url", 0, 16);
}

/** Encrypts a JSON value with AES-256-GCM. */
export function seal(purpose: string, value: unknown): string {
  const nonce = randomBytesFromPool(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", derivedKey(`seal:${purpose}`), nonce);
  const sealed = [nonce, cipher.update(JSON.stringify(value), "utf8"), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(sealed).toString("base64url");
}

export function unseal<T>(purpose: string, sealed: string): T {
  const bytes = Buffer.from(sealed, "base64url");
  const decipher = createDecipheriv("aes-256-gcm", derivedKey(`seal:${purpose}`), bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  const text = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES), undefined, "utf8") + decipher.final("utf8");
  return JSON.parse(text);
}

export type IssuedSecret = { secret: string; secretHash: string; hint: string };

export function hashSecret(secret: string): string {
  return keyedHash("secret", secret);
}

/** A bearer secret, to show once, with what may be stored of it. */
export function issueSecret(prefix: string): IssuedSecret {
  const secret = `${prefix}_${randomBytesFromPool(24).toString("hex")}`;
  return { secret, secretHash: hashSecret(secret), hint: secret.slice(-4) };
}
