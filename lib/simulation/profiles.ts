import {
  type Behaviour,
  checkout,
  guesser,
  harvester,
  marketplace,
  newAccount,
  padder,
  payroll,
  prober,
  rangeWalker,
} from "./behaviours";
import type { Random } from "./random";
import {
  aroundTheClock,
  batch,
  dailyRhythm,
  HOUR_MS,
  lastDays,
  type Period,
  paydays,
  perform,
  type TimedAttempt,
} from "./schedule";

/** One account's traffic over a period. Its size and habits are drawn from `random`. */
export type Profile = (random: Random, period: Period) => TimedAttempt[];

export const HONEST_PROFILES = {
  checkout: (random, period) => perform(checkout(random), dailyRhythm(random, period, random.magnitude(3, 250))),
  payroll(random, period) {
    const staffSize = random.magnitude(15, 400);
    return perform(payroll(random, staffSize), paydays(random, period, random.pick([7, 15]), staffSize));
  },
  marketplace: (random, period) => perform(marketplace(random), dailyRhythm(random, period, random.magnitude(5, 200))),
  newAccount: (random, period) =>
    perform(newAccount(random), dailyRhythm(random, lastDays(period, random.between(0.2, 5)), random.magnitude(5, 60))),
} satisfies Record<string, Profile>;

/** Half of the abusers hide in an honest checkout, of a fifth to twice their own size. */
function abuse(behaviourOf: (random: Random) => Behaviour): Profile {
  return (random, period) => {
    const perDay = random.magnitude(25, 400);
    const times = aroundTheClock(random, lastDays(period, random.between(2, 10)), perDay);
    const cover = random.chance(0.5) ? dailyRhythm(random, period, perDay * random.between(0.2, 2)) : [];
    return [...perform(behaviourOf(random), times), ...perform(checkout(random), cover)];
  };
}

export const ABUSIVE_PROFILES = {
  harvester: abuse(harvester),
  guesser: abuse(guesser),
  rangeWalker: abuse(rangeWalker),
  padder: abuse(padder),
  prober: abuse(prober),
  /** A loop that goes on at the same pace after it is refused. */
  insister(random, period) {
    const from = period.to - random.between(2, 72) * HOUR_MS;
    const loop = batch(from, random.magnitude(300, 1500), random.between(300, 3000));
    return [...HONEST_PROFILES.checkout(random, period), ...perform(harvester(random), loop, true)];
  },
} satisfies Record<string, Profile>;

/** One scan dealt out to several accounts in turn, so that none comes near a limit. */
export function spreadScan(
  random: Random,
  period: Period,
  accounts: number,
  scan: Behaviour = random.pick([rangeWalker, harvester, guesser])(random),
): TimedAttempt[][] {
  const times = aroundTheClock(random, lastDays(period, random.between(4, 12)), accounts * random.between(5, 15));
  const attempts = perform(scan, times);
  return Array.from({ length: accounts }, (_, turn) => attempts.filter((_, index) => index % accounts === turn));
}
