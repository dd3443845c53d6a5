import { createHash } from "node:crypto";
import { withCheckDigits } from "@/lib/pix/document";
import type { FoundAnswer, LookupQuestion } from "../provider";

const FIRST_NAMES = [
  "Ana",
  "Bruno",
  "Camila",
  "Davi",
  "Elisa",
  "Fábio",
  "Helena",
  "João",
  "Luísa",
  "Otávio",
  "Vitória",
];
const SURNAMES = [
  "Almeida",
  "Barbosa",
  "Cardoso",
  "Conceição",
  "Duarte",
  "Gonçalves",
  "Moreira",
  "Nogueira",
  "Teixeira",
];
const TRADES = ["Padaria", "Livraria", "Oficina", "Farmácia", "Transportes", "Mercearia", "Ateliê"];
const BRANDS = ["Aurora", "Ipê Amarelo", "Boa Vista", "Sabiá", "Três Rios", "Maré Alta", "Jacarandá", "Horizonte"];
const BANKS = [
  { ispb: "99990001", name: "Banco Exemplo S.A." },
  { ispb: "99990002", name: "Cooperativa Fictícia de Crédito" },
  { ispb: "99990003", name: "Modelo Instituição de Pagamento" },
];

/** The same invented person or company for the same key, on any instance. A CPF or CNPJ key is its owner's document. */
export function inventOwner({ key, keyType }: Pick<LookupQuestion, "key" | "keyType">): FoundAnswer {
  const seed = createHash("sha256").update(key).digest();
  const pick = <Item>(items: Item[], byte: number): Item => items[seed.readUInt8(byte) % items.length] as Item;
  const digits = (length: number, byte: number): string =>
    String(seed.readUInt32BE(byte) % 10 ** length).padStart(length, "0");

  const tradeName = `${pick(TRADES, 0)} ${pick(BRANDS, 1)}`;
  const owner: FoundAnswer["owner"] =
    keyType === "CNPJ"
      ? { type: "LEGAL_PERSON", name: `${tradeName} Ltda`, tradeName, document: key }
      : {
          type: "NATURAL_PERSON",
          name: `${pick(FIRST_NAMES, 0)} ${pick(SURNAMES, 1)} ${pick(SURNAMES, 2)}`,
          // Two different digits in front: a CPF of one repeated digit is invalid.
          document: keyType === "CPF" ? key : withCheckDigits("CPF", `31${digits(7, 4)}`),
        };
  return {
    outcome: "FOUND",
    owner,
    bank: pick(BANKS, 3),
    recipient: { branch: digits(4, 8), accountNumber: digits(8, 12) },
  };
}
