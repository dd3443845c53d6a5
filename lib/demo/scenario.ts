import {
  type Behaviour,
  checkout,
  guesser,
  marketplace,
  newAccount,
  padder,
  payroll,
  prober,
  rangeWalker,
} from "@/lib/simulation/behaviours";
import { PAYROLL_BUCKET, type TenantPlan } from "@/lib/simulation/create-simulated-tenant";
import { randomKey } from "@/lib/simulation/keys";
import { spreadScan } from "@/lib/simulation/profiles";
import type { Random } from "@/lib/simulation/random";
import {
  aroundTheClock,
  batch,
  DAY_MS,
  dailyRhythm,
  HOUR_MS,
  lastDays,
  MINUTE_MS,
  type Period,
  paydays,
  perform,
  type TimedAttempt,
} from "@/lib/simulation/schedule";

export const NEAR_ACCOUNT = "Antecipação de recebíveis";
export const WARNED_ACCOUNT = "Localização de devedores";

/** Pays exactly `paid` of every `asked` keys, so that the account's ratio does not depend on luck. */
function converting(random: Random, paid: number, asked: number): Behaviour {
  let turn = 0;
  return () => {
    const payment = (turn++ * paid) % asked < paid ? { amountCents: random.magnitude(60_00, 2_500_00) } : undefined;
    return { key: randomKey(random), outcome: "FOUND", looksUp: true, payment };
  };
}

/** Invented companies. The demo's integrator belongs to the first tenant, whose first and last accounts are healthy. */
export function demoScenario(random: Random, period: Period): TenantPlan[] {
  const now = period.to;
  const daily = (behaviour: Behaviour, perDay: number, days = 30): TimedAttempt[] =>
    perform(behaviour, dailyRhythm(random, lastDays(period, days), perDay));
  const steadily = (behaviour: Behaviour, perDay: number, days: number): TimedAttempt[] =>
    perform(behaviour, aroundTheClock(random, lastDays(period, days), perDay));
  const shop = (perDay: number): TimedAttempt[] => daily(checkout(random, 0.88, 0.02), perDay);
  const salaries = (staff: number): TimedAttempt[] =>
    perform(payroll(random, staff), paydays(random, period, 15, staff));
  // Even on a Sunday, this takes an account past the sample floor of the 24 h window, on which the screen opens.
  const busyDay = (): TimedAttempt[] => daily(checkout(random, 0.88, 0.02), 200, 1);
  const untilYesterday = dailyRhythm(random, { ...period, to: now - DAY_MS }, 28);
  const lastHour = batch(now - 55 * MINUTE_MS, 12, 4.9 * MINUTE_MS);
  const branches = ["Norte", "Sul", "Leste", "Oeste", "Centro"];

  return [
    {
      name: "Maré Alta Pagamentos",
      accounts: [
        {
          name: "Loja virtual",
          attempts: [...shop(110), ...busyDay(), ...perform(checkout(random, 0.9, 0), lastHour)],
        },
        { name: "Repasses a vendedores", attempts: [...daily(marketplace(random), 45), ...busyDay()] },
        { name: "Folha de pagamento", attempts: salaries(140), bucketSize: PAYROLL_BUCKET },
        {
          // 3.5 lookups a payment today, against a ceiling of 4; about 2.6 over the month, against 3.
          name: NEAR_ACCOUNT,
          attempts: [...perform(converting(random, 5, 12), untilYesterday), ...daily(converting(random, 2, 7), 220, 1)],
        },
        {
          name: "Cashback",
          attempts: [
            ...shop(20),
            ...busyDay(),
            ...perform(checkout(random, 1, 0), batch(now - 40 * MINUTE_MS, 100, 450), true),
          ],
        },
        {
          // Under every shorter window's sample floor, until the 30-day window closes and stays closed for days.
          name: "Validação de cadastro",
          attempts: perform(guesser(random, 0.3), batch(now - 21 * DAY_MS, 21 * 26, DAY_MS / 26), true),
        },
        { name: "Entregador autônomo", attempts: shop(4), payer: "CPF" },
        { name: "Reembolsos", attempts: daily(newAccount(random), 14, 3), acceptance: "SYNC" },
      ],
    },
    {
      name: "Jacarandá Marketplace",
      accounts: [
        { name: "Repasses", attempts: daily(marketplace(random), 40), policy: { maxLookupsPerDay: 2000 } },
        { name: "Devoluções", attempts: shop(15), acceptance: "SYNC" },
      ],
    },
    {
      name: "Sabiá Folha e Benefícios",
      accounts: [
        { name: "Metalúrgica Três Rios", attempts: salaries(180), bucketSize: PAYROLL_BUCKET },
        { name: "Colégio Ipê Amarelo", attempts: salaries(60), bucketSize: PAYROLL_BUCKET },
      ],
    },
    {
      name: "Buriti Entregas",
      accounts: [
        { name: "Saques de entregadores", attempts: shop(30) },
        {
          name: "Restaurantes",
          attempts: [...shop(12), ...perform(checkout(random, 0, 0), batch(now - 5 * HOUR_MS, 320, 2000), true)],
        },
      ],
    },
    {
      name: "Vereda Crédito Digital",
      accounts: [
        { name: "Liberação de crédito", attempts: shop(14) },
        ...spreadScan(random, period, branches.length, rangeWalker(random, "CPF", 0.12)).map((attempts, index) => ({
          name: `Correspondente ${branches[index]}`,
          attempts,
        })),
      ],
    },
    {
      name: "Mandacaru Cobranças",
      accounts: [
        { name: "Acordos", attempts: shop(10) },
        { name: WARNED_ACCOUNT, attempts: steadily(rangeWalker(random, "PHONE", 0.45), 70, 3) },
      ],
    },
    {
      name: "Tucano Prêmios",
      accounts: [
        { name: "Bônus de boas-vindas", attempts: [...shop(5), ...steadily(padder(random), 50, 6)] },
        { name: "Saques", attempts: [...shop(12), ...steadily(prober(random), 30, 4)] },
      ],
    },
  ];
}
