import { z } from "zod";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** A page's filters from its address, where anyone can type. A parameter that does not parse counts as absent. */
export async function readPageQuery<Schema extends z.ZodObject>(
  schema: Schema,
  searchParams: SearchParams,
): Promise<z.output<Schema>> {
  const usable = Object.entries(await searchParams).filter(
    ([name, value]) =>
      typeof value === "string" &&
      /^[^\0]+$/.test(value) &&
      Object.hasOwn(schema.shape, name) &&
      z.safeParse(schema.shape[name], value).success,
  );
  return schema.parse(Object.fromEntries(usable));
}
