import type { z } from "zod";
import { readQuery } from "@/lib/http/input";
import { failureOf, failureReply, Reply, toResponse } from "@/lib/http/reply";
import { newId } from "@/lib/platform/ids";
import { parseInput } from "@/lib/platform/validation";
import { type ActorOf, type Caller, requireCaller } from "./callers";
import { signedInUser } from "./current";

type PortalRoute = ((request: Request, context: { params: Promise<unknown> }) => Promise<Response>) & {
  access: Caller;
};

/** A GET under /api/portal for a signed-in browser. The schema reads the query and the path's parameters together. */
export function portalRoute<C extends Caller, Schema extends z.ZodType>(
  caller: C,
  schema: Schema,
  read: (actor: ActorOf<C>, input: z.output<Schema>) => Promise<unknown>,
): PortalRoute {
  async function handler(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    const requestId = newId("req");
    try {
      const actor = requireCaller(await signedInUser(), caller);
      const result = await read(
        actor,
        parseInput(schema, { ...readQuery(request), ...((await context.params) as object) }),
      );
      return toResponse(result instanceof Response ? result : new Reply(200, result), requestId);
    } catch (error) {
      return toResponse(failureReply(failureOf(error, requestId)), requestId);
    }
  }
  return Object.assign(handler, { access: caller });
}
