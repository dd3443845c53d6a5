import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { calendarDay, WINDOW_MS } from "@/lib/limits/windows";
import { readClock } from "@/lib/platform/clock";
import { BaldeError } from "@/lib/platform/errors";
import { startGivingWay } from "@/lib/platform/give-way";
import { processWide } from "@/lib/platform/process-wide";
import { EVENT_KINDS, type EventKind, KINDS_PER_MS, readEvents } from "./events";
import { Replay } from "./replay";
import type { Backtest, Proposal } from "./schemas";
import { readSubjects, type Subject } from "./subjects";
import { Counter } from "./tally";

const PERIOD_MS = WINDOW_MS["30d"];
const DAY_MS = WINDOW_MS["24h"];
const MAX_LISTED_ACCOUNTS = 200;
const MAX_AT_ONCE = 2;
/** About half a millisecond of work: the longest that a replay keeps a lookup waiting. */
const EVENTS_PER_SLICE = 100;

const running = processWide("backtests", () => ({ count: 0 }));

async function replayPeriod(subjects: Subject[], to: number): Promise<Backtest> {
  const from = to - PERIOD_MS;
  const firstDay = calendarDay(from).start;
  const days = Array.from({ length: Math.floor((to - firstDay) / DAY_MS) + 1 }, () => new Counter());
  const whole = new Counter();
  const counters = subjects.map((subject) => ({ subject, counter: new Counter() }));

  function startReplay(account: number): Replay {
    const { subject, counter } = counters[account] as (typeof counters)[number];
    return new Replay(subject.proposedPolicy(), from, (at, wasRefused, refusedBy) => {
      whole.count(wasRefused, refusedBy);
      counter.count(wasRefused, refusedBy);
      days[Math.floor((at - firstDay) / DAY_MS)]?.count(wasRefused, refusedBy);
    });
  }

  const ids = subjects.map(({ identity }) => identity.accountId);
  let current: { account: number; replay: Replay } | undefined;
  let applied = 0;
  const giveWay = startGivingWay();
  // The longest window of the period's first request reaches back one more period.
  for await (const { account, events } of readEvents(ids, new Date(from - PERIOD_MS), new Date(to))) {
    if (current?.account !== account) current = { account, replay: startReplay(account) };
    for (let offset = 0; offset < events.length; offset += Float64Array.BYTES_PER_ELEMENT) {
      const event = events.readDoubleBE(offset);
      const at = Math.floor(event / KINDS_PER_MS);
      current.replay.apply(at, EVENT_KINDS[event - at * KINDS_PER_MS] as EventKind);
      if (++applied % EVENTS_PER_SLICE === 0) await giveWay();
    }
  }

  const accounts = counters
    .filter(({ counter: { tally } }) => tally.actualRefusals + tally.replayedRefusals > 0)
    .map(({ subject, counter }) => ({ ...subject.identity, ...counter.summary() }))
    .sort(
      (a, b) =>
        b.newlyRefused + b.newlyServed - a.newlyRefused - a.newlyServed || b.replayedRefusals - a.replayedRefusals,
    );
  return {
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    accountsReplayed: subjects.length,
    accountsRefused: accounts.filter((account) => account.replayedRefusals > 0).length,
    accountsActuallyRefused: accounts.filter((account) => account.actualRefusals > 0).length,
    accountsNewlyRefused: accounts.filter((account) => account.actualRefusals === 0).length,
    ...whole.summary(),
    days: days.map(({ tally: { actualRefusals, replayedRefusals } }, day) => ({
      at: new Date(firstDay + day * DAY_MS).toISOString(),
      actualRefusals,
      replayedRefusals,
    })),
    accounts: accounts.slice(0, MAX_LISTED_ACCOUNTS),
  };
}

/** Replays the last 30 days under a proposed policy or tightening. Changes nothing. */
export async function backtest(actor: Actor, proposal: Proposal): Promise<Backtest> {
  requireOperator(actor, "viewer");
  if (running().count >= MAX_AT_ONCE) {
    throw new BaldeError("too_many_requests", `${MAX_AT_ONCE} backtests are running on this instance.`, {
      retryAfterSeconds: 5,
      reason: "backtests_running",
    });
  }
  running().count += 1;
  try {
    return await replayPeriod(await readSubjects(proposal), (await readClock()).getTime());
  } finally {
    running().count -= 1;
  }
}
