import { z } from "zod";

const DAY_SECONDS = 86_400;

export const rotationSchema = z.strictObject({
  overlapSeconds: z
    .int()
    .min(0)
    .max(7 * DAY_SECONDS)
    .default(DAY_SECONDS)
    .meta({ description: "How long the old secret goes on working. 0 ends it at once." }),
});
export type Rotation = z.output<typeof rotationSchema>;

export const rotationFormSchema = z.object({
  id: z.string(),
  overlapSeconds: z.coerce.number().pipe(rotationSchema.shape.overlapSeconds.unwrap()),
});

/** Real time. No overlap is the distant past, so that it holds whatever the difference between two machines' clocks. */
export function overlapEnd({ overlapSeconds }: Rotation): Date {
  return new Date(overlapSeconds === 0 ? 0 : Date.now() + overlapSeconds * 1000);
}
