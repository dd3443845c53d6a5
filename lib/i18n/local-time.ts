import { TZDate } from "@date-fns/tz";
import { z } from "zod";
import { TIME_ZONE } from "@/lib/limits/windows";

/** What a datetime-local field sends in, a Date out. Screens show Brasília time, so that is what people type. */
export const localTimeSchema = z.iso
  .datetime({ local: true })
  .regex(/^2\d{3}-[\d:T-]+$/)
  .transform((text) => {
    const [year = 0, month = 1, day = 1, hours = 0, minutes = 0, seconds = 0] = text.split(/\D/).map(Number);
    return new Date(new TZDate(year, month - 1, day, hours, minutes, seconds, TIME_ZONE).getTime());
  });

/** The value of a datetime-local field. */
export function toLocalTime(at: Date | number): string {
  return new TZDate(Number(at), TIME_ZONE).toISOString().slice(0, "2030-01-31T12:00".length);
}
