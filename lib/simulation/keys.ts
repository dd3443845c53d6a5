import { withCheckDigits } from "@/lib/pix/document";
import type { KeyType, PixKey } from "@/lib/pix/key";
import type { Random } from "./random";

type OrderedKeyType = Extract<KeyType, "CPF" | "CNPJ" | "PHONE">;
export const ORDERED_KEY_TYPES: readonly OrderedKeyType[] = ["CPF", "PHONE", "CNPJ"];

const USUAL_MIX: readonly KeyType[] = ["CPF", "CPF", "CPF", "PHONE", "PHONE", "EMAIL", "EMAIL", "EVP", "EVP", "CNPJ"];
const AREA_CODES = ["11", "11", "11", "19", "21", "21", "31", "41", "48", "51", "61", "71", "81", "85"];
const NAMES = ["ana", "bruno", "carla", "diego", "erica", "felipe", "gabi", "heitor", "julia", "lucas", "marina"];
const DOMAINS = ["correio.example", "email.example", "caixapostal.example"];

/** Consecutive CPFs, CNPJs or phones, from a random place on. */
export function keySeries(random: Random, type: OrderedKeyType): (position: number) => PixKey {
  const first = random.integer(10_000_000, 89_000_000);
  const lead = type === "PHONE" ? random.pick(AREA_CODES) : random.digits(1);
  return (position) => {
    const number = first + position;
    if (type === "PHONE") return { type, key: `+55${lead}9${number}` };
    return { type, key: withCheckDigits(type, type === "CPF" ? `${lead}${number}` : `${number}0001`) };
  };
}

export function randomKey(random: Random, type: KeyType = random.pick(USUAL_MIX)): PixKey {
  if (type === "EMAIL") return { type, key: `${random.pick(NAMES)}${random.digits(7)}@${random.pick(DOMAINS)}` };
  if (type === "EVP") return { type, key: [8, 4, 4, 4, 12].map((length) => random.digits(length, 16)).join("-") };
  return keySeries(random, type)(0);
}
