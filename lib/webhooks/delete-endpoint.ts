import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { reachEndpoint } from "./endpoint";

/** Nothing more is stored or sent. Its history may be millions of rows, so retention removes that. */
export async function deleteEndpoint(actor: Integrator, id: string): Promise<{ id: string }> {
  await reachEndpoint(actor, id, "write");
  await prisma().webhookEndpoint.update({ where: { id }, data: { deleted: true, disabledAt: await readClock() } });
  return { id };
}
