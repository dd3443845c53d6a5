import { z } from "zod";
import { auditFilterSchema } from "@/lib/audit/list-audit";
import { localTimeSchema } from "@/lib/i18n/local-time";
import { calendarDay } from "@/lib/limits/windows";

const localDay = z.iso
  .date()
  .transform((date) => `${date}T12:00`)
  .pipe(localTimeSchema)
  .transform((noon) => calendarDay(noon.getTime()));

/** The audit page's filters, which its export takes too. Both days are included. */
export const auditPageFilterSchema = auditFilterSchema.pick({ search: true, action: true }).extend({
  from: localDay.transform(({ start }) => new Date(start)).optional(),
  to: localDay.transform(({ end }) => new Date(end)).optional(),
});
