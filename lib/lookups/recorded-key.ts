import type { KeyType, PixKey } from "@/lib/pix/key";
import { maskKey, maskMalformedKey, rangeOfKey } from "@/lib/pix/mask";
import { keyedHash } from "@/lib/platform/crypto";

/** What records hold in place of a key. */
export type RecordedKey = { keyType: KeyType | null; maskedKey: string; keyHash: string; rangeHash: string | null };

/** Takes a canonical key, or the trimmed text of a malformed one. */
export function hashKey(key: string): string {
  return keyedHash("key", key);
}

export function recordKey(key: PixKey): RecordedKey & { keyType: KeyType } {
  const range = rangeOfKey(key);
  return {
    keyType: key.type,
    maskedKey: maskKey(key),
    keyHash: hashKey(key.key),
    rangeHash: range && keyedHash("key-range", range).slice(0, 11),
  };
}

export function recordMalformedKey(input: string): RecordedKey {
  return { keyType: null, maskedKey: maskMalformedKey(input), keyHash: hashKey(input.trim()), rangeHash: null };
}
