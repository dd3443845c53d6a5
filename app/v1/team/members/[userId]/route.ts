import { z } from "zod";
import { route } from "@/lib/http/route";
import { removeUser } from "@/lib/tenants/users";

export const DELETE = route(
  {
    operationId: "removeTeamMember",
    path: "/v1/team/members/{userId}",
    access: "integrator",
    tag: "Team",
    summary: "Remove a user",
    description: "Their sessions and invitations end at once. The last user cannot be removed.",
    response: z.object({ id: z.string() }),
    errors: ["conflict"],
  },
  ({ actor, params }) => removeUser(actor, actor.tenantId, params.userId),
);
