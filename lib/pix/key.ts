import { parseDocument } from "./document";

export const KEY_TYPES = ["CPF", "CNPJ", "PHONE", "EMAIL", "EVP"] as const;
export const DECLARED_KEY_TYPES = [...KEY_TYPES, "DOCUMENT", "RANDOM"] as const;

export type KeyType = (typeof KEY_TYPES)[number];
export type DeclaredKeyType = (typeof DECLARED_KEY_TYPES)[number];
export type PixKey = { type: KeyType; key: string };
/** `problem` never quotes the input, so it is safe to log. */
export type MalformedKey = { type: null; problem: string };

const MAX_EMAIL_LENGTH = 77;
const EMAIL = /^[\w.!#$&'*+/=?^`{|}~-]+@[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*$/i;
const UUID = /^(?:[0-9a-f]{32}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i;
const INTERNATIONAL_PHONE = /^\+[1-9]\d*(?: ?\(\d+\) ?\d+)?(?:[ .-]\d+)*$/;
const BRAZILIAN_PHONE = /^(?:55 ?)?(\([1-9]{2}\)|[1-9]{2})[ -]?((?:9 ?)?\d{4}[ -]?\d{4})$/;

const digitsOf = (text: string): string => text.replace(/\D/g, "");

function readEmail(text: string): PixKey | null {
  return text.length <= MAX_EMAIL_LENGTH && EMAIL.test(text) ? { type: "EMAIL", key: text.toLowerCase() } : null;
}

function readEvp(text: string): PixKey | null {
  if (!UUID.test(text)) return null;
  const hex = text.replaceAll("-", "").toLowerCase();
  return { type: "EVP", key: hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-") };
}

function readDocument(text: string, only?: KeyType): PixKey | null {
  const parsed = parseDocument(text);
  return parsed && (!only || parsed.type === only) ? { type: parsed.type, key: parsed.document } : null;
}

function readPhone(text: string): PixKey | null {
  if (text.length > 30) return null;
  if (INTERNATIONAL_PHONE.test(text)) {
    const digits = digitsOf(text);
    return digits.length >= 7 && digits.length <= 15 ? { type: "PHONE", key: `+${digits}` } : null;
  }
  const local = BRAZILIAN_PHONE.exec(text);
  return local ? { type: "PHONE", key: `+55${digitsOf(`${local[1]}${local[2]}`)}` } : null;
}

/** Without a country code, bare digits could as well be a CPF, or one that lost its leading zero. */
const couldBeCpf = (text: string): boolean => /^\d{9}-?\d{1,2}$/.test(text);

function readAny(text: string): PixKey | null {
  if (text.includes("@")) return readEmail(text);
  return readEvp(text) ?? readDocument(text) ?? (couldBeCpf(text) ? null : readPhone(text));
}

const READERS: Record<DeclaredKeyType, { read: (text: string) => PixKey | null; expected: string }> = {
  CPF: { read: (text) => readDocument(text, "CPF"), expected: "a CPF: 11 digits with valid check digits" },
  CNPJ: {
    read: (text) => readDocument(text, "CNPJ"),
    expected: "a CNPJ: 12 letters or digits and 2 valid check digits",
  },
  DOCUMENT: { read: readDocument, expected: "a CPF or CNPJ with valid check digits" },
  PHONE: { read: readPhone, expected: "a phone number such as +5511987654321" },
  EMAIL: { read: readEmail, expected: `an e-mail address of at most ${MAX_EMAIL_LENGTH} ASCII characters` },
  EVP: { read: readEvp, expected: "a random key: a UUID" },
  RANDOM: { read: readEvp, expected: "a random key: a UUID" },
};

function explain(text: string): string {
  if (text.includes("@")) return `The key is not ${READERS.EMAIL.expected}.`;
  if (couldBeCpf(text)) {
    return "The key is not a valid CPF. To send a phone number, start it with +55 or set keyType=PHONE.";
  }
  return "The key is not a valid CPF, CNPJ, phone number (+55…), e-mail address or random key (UUID).";
}

/** Turns any accepted spelling into the one canonical key. */
export function parseKey(input: string, declared?: DeclaredKeyType): PixKey | MalformedKey {
  const text = input.trim();
  if (!declared) return readAny(text) ?? { type: null, problem: explain(text) };
  const { read, expected } = READERS[declared];
  return read(text) ?? { type: null, problem: `keyType is ${declared}, but the key is not ${expected}.` };
}
