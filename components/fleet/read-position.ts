import { z } from "zod";
import type { PositionQuery } from "@/lib/fleet/counted-page";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";

const pageSchema = z.object({ page: z.coerce.number().int().min(1).max(1e6).default(1) });

/** The screens number their pages, where the API has a cursor. */
export async function readPosition(searchParams: SearchParams, limit = 50): Promise<PositionQuery & { page: number }> {
  const { page } = await readPageQuery(pageSchema, searchParams);
  return { page, limit, cursor: (page - 1) * limit };
}
