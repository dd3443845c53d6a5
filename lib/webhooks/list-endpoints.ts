import { requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { afterCursor, type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { type Endpoint, presentEndpoint, reachEndpoint } from "./endpoint";

export async function listEndpoints(actor: Integrator, { limit, cursor }: PageQuery): Promise<Page<Endpoint>> {
  requireTenant(actor, actor.tenantId, "read");
  const rows = await prisma().webhookEndpoint.findMany({
    where: { tenantId: actor.tenantId, deleted: false, ...afterCursor("createdAt", cursor) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(rows, limit, (row) => ({ at: row.createdAt, id: row.id }), presentEndpoint);
}

export async function getEndpoint(actor: Integrator, id: string): Promise<Endpoint> {
  return presentEndpoint(await reachEndpoint(actor, id, "read"));
}
