import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import {
  createInvitation,
  invitationSchema,
  issuedInvitationSchema,
  listInvitations,
  newInvitationSchema,
} from "@/lib/self-service/invitations";

const common = { path: "/v1/team/invitations", access: "integrator", tag: "Team" } as const;

export const POST = route(
  {
    ...common,
    operationId: "createInvitation",
    summary: "Invite someone to the portal",
    description:
      "No e-mail is sent: you pass the link on. It works once, for seven days, and only while this key does.",
    body: newInvitationSchema,
    response: issuedInvitationSchema,
    statuses: [201],
    errors: ["conflict"],
  },
  ({ actor, body }) => createInvitation(actor, body),
);

export const GET = route(
  {
    ...common,
    operationId: "listInvitations",
    summary: "List open invitations",
    query: pageQuerySchema,
    response: pageSchema(invitationSchema),
  },
  ({ actor, query }) => listInvitations(actor, query),
);
