import { SESSION_COOKIE, startSession } from "@/lib/auth/sessions";
import { prisma } from "@/lib/platform/database";
import { newWorld } from "@/test/reference/world";
import { newOperator, setPolicy } from "@/test/support/admin";
import { OPEN_POLICY, type Stage } from "../gateway/stage";

/** A value for each id and credential that a route may ask for. */
export type World = Record<string, string> & { tenantId: string; accountId: string };

async function cookieOf(userId: string): Promise<string> {
  return `${SESSION_COOKIE}=${await startSession(await prisma().user.findUniqueOrThrow({ where: { id: userId } }))}`;
}

/** A tenant with one of everything, a signed-in user of its own, and a signed-in operator. */
export async function createWorld({ url, providerUrl }: Stage): Promise<World> {
  const receiverUrl = `${providerUrl}/events`;
  const world = await newWorld(url, receiverUrl);
  await setPolicy(world.accountId, OPEN_POLICY);
  return {
    ...world,
    url,
    receiverUrl,
    userCookie: await cookieOf(world.userId),
    operatorCookie: await cookieOf((await newOperator("admin")).id),
  };
}
