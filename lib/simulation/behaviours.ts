import type { Outcome } from "@/lib/limits/totals";
import type { PixKey } from "@/lib/pix/key";
import { keySeries, ORDERED_KEY_TYPES, randomKey } from "./keys";
import type { Random } from "./random";

/** One thing that an integrator sets out to do with a key, and what the directory would say of that key. */
export type Attempt = {
  key: PixKey;
  outcome: Outcome;
  /** Asks the lookup route first, and pays only if the key is found. */
  looksUp: boolean;
  payment?: { amountCents: number; wrongDocument?: boolean };
};

/** An integrator's habits: each call is its next attempt. */
export type Behaviour = () => Attempt;

const PROVIDER_FAULT_RATE = 0.003;
const MISTAKES: readonly Outcome[] = ["NOT_FOUND", "NOT_FOUND", "NOT_FOUND", "NOT_FOUND", "MALFORMED", "REJECTED"];

/** A key as a person typed it: now and then it is another key, or none. */
function typed(random: Random, key: PixKey, typoRate: number): Pick<Attempt, "key" | "outcome"> {
  if (random.chance(typoRate)) return { key: randomKey(random, key.type), outcome: random.pick(MISTAKES) };
  return { key, outcome: random.chance(PROVIDER_FAULT_RATE) ? "ERROR" : "FOUND" };
}

/** Shows the recipient, then pays if the customer confirms. Some customers come back. */
export function checkout(
  random: Random,
  conversion = random.between(0.6, 0.95),
  typoRate = random.between(0.005, 0.07),
): Behaviour {
  const regulars = Array.from({ length: 40 }, () => randomKey(random));
  return () => ({
    ...typed(random, random.chance(0.15) ? random.pick(regulars) : randomKey(random), typoRate),
    looksUp: true,
    payment: random.chance(conversion) ? { amountCents: random.magnitude(8_00, 900_00) } : undefined,
  });
}

/** Pays the same staff in turn, with no lookup of its own. A third of them have consecutive company phones. */
export function payroll(random: Random, staffSize: number): Behaviour {
  const companyPhone = keySeries(random, "PHONE");
  const staleRate = random.between(0.005, 0.04);
  const staff = Array.from({ length: staffSize }, (_, index): Attempt => {
    const key = index % 3 === 0 ? companyPhone(index / 3) : randomKey(random);
    const payment = { amountCents: random.magnitude(900_00, 7_000_00), wrongDocument: random.chance(0.005) };
    return { key, outcome: random.chance(staleRate) ? "NOT_FOUND" : "FOUND", looksUp: false, payment };
  });
  let turn = 0;
  return () => staff[turn++ % staffSize] as Attempt;
}

/** Pays its sellers, and checks each new one with a payment of a few centavos. */
export function marketplace(random: Random): Behaviour {
  const sellers = Array.from({ length: random.integer(40, 300) }, () =>
    randomKey(random, random.chance(0.5) ? "CNPJ" : undefined),
  );
  const newSellerRate = random.between(0.05, 0.3);
  const lookupRate = random.between(0.2, 0.9);
  return () =>
    random.chance(newSellerRate)
      ? { ...typed(random, randomKey(random), 0.08), looksUp: true, payment: { amountCents: random.integer(1, 10) } }
      : {
          ...typed(random, random.pick(sellers), 0.01),
          looksUp: random.chance(lookupRate),
          payment: { amountCents: random.magnitude(40_00, 6_000_00), wrongDocument: random.chance(0.01) },
        };
}

/** A developer's first tries, many of them wrong and few of them paid, and then a checkout. */
export function newAccount(random: Random): Behaviour {
  const [trying, live] = [checkout(random, 0.2, 0.3), checkout(random)];
  let triesLeft = random.integer(5, 25);
  return () => (triesLeft-- > 0 ? trying() : live());
}

/** Looks up a list of real people to learn their names, and pays few or none. */
export function harvester(random: Random): Behaviour {
  return checkout(random, random.between(0, 0.15), random.between(0, 0.1));
}

/** Tries made-up keys to learn which exist. */
export function guesser(random: Random, missRate = random.between(0.35, 0.9)): Behaviour {
  return () => ({ key: randomKey(random), outcome: random.chance(missRate) ? "NOT_FOUND" : "FOUND", looksUp: true });
}

/** Goes through consecutive CPFs, CNPJs or phones. */
export function rangeWalker(
  random: Random,
  type = random.pick(ORDERED_KEY_TYPES),
  missRate = random.between(0.05, 0.6),
): Behaviour {
  const keyAt = keySeries(random, type);
  const stride = random.magnitude(1, 40);
  let position = 0;
  return () => ({
    key: keyAt(position++ * stride),
    outcome: random.chance(missRate) ? "NOT_FOUND" : "FOUND",
    looksUp: true,
  });
}

/** Harvests names, and keeps its ratio low with payments of centavos: to the same keys, or to one of its own. */
export function padder(random: Random): Behaviour {
  const paddingRate = random.between(0.4, 1);
  const ownKey = random.chance(0.5) && randomKey(random);
  return () => {
    const payment = random.chance(paddingRate) ? { amountCents: random.magnitude(1, 100) } : undefined;
    if (ownKey && payment && random.chance(0.5)) return { key: ownKey, outcome: "FOUND", looksUp: false, payment };
    return { ...typed(random, randomKey(random), 0.02), looksUp: true, payment: ownKey ? undefined : payment };
  };
}

/** Never uses the lookup route: learns from how its payments fail whether a key exists, and whose it is. */
export function prober(random: Random): Behaviour {
  const missRate = random.between(0.1, 0.7);
  const wrongDocumentRate = random.between(0.3, 1);
  return () => ({
    key: randomKey(random),
    outcome: random.chance(missRate) ? "NOT_FOUND" : "FOUND",
    looksUp: false,
    payment: { amountCents: random.magnitude(2_00, 20_00), wrongDocument: random.chance(wrongDocumentRate) },
  });
}
