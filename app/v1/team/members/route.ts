import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { listUsers, userSchema } from "@/lib/tenants/users";

export const GET = route(
  {
    operationId: "listTeamMembers",
    path: "/v1/team/members",
    access: "integrator",
    tag: "Team",
    summary: "List the portal's users",
    query: pageQuerySchema,
    response: pageSchema(userSchema),
  },
  ({ actor, query }) => listUsers(actor, actor.tenantId, query),
);
