import { type OverdueWarning, overdueWarnings } from "@/lib/enforcement/overdue-warnings";
import type { Database } from "@/lib/platform/database";
import { type Finding, sighting } from "./finding";

const kind = "OVERDUE_WARNING";

function toFinding({ tenantId, accountId, deadline }: OverdueWarning, now: Date): Finding {
  const seconds = Math.ceil((now.getTime() - deadline.getTime()) / 1000);
  const seen = sighting(kind, { count: 1, total: 1, seconds }, 1);
  return { kind, targetId: accountId ?? tenantId, tenantId, seen, residue: 1 };
}

/** Also reports the targets whose warning has since been answered, so that their signal goes. */
export async function findOverdueWarnings(database: Database, now: Date): Promise<Finding[]> {
  const overdue = (await overdueWarnings(now)).map((warning) => toFinding(warning, now));
  const answered = await database.signal.findMany({
    where: { kind, targetId: { notIn: overdue.map(({ targetId }) => targetId) } },
    select: { targetId: true, tenantId: true },
  });
  return [...overdue, ...answered.map((target): Finding => ({ kind, ...target, residue: 0 }))];
}
