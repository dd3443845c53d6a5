import { z } from "zod";
import { route } from "@/lib/http/route";
import { withdrawInvitation } from "@/lib/self-service/invitations";

export const DELETE = route(
  {
    operationId: "withdrawInvitation",
    path: "/v1/team/invitations/{invitationId}",
    access: "integrator",
    tag: "Team",
    summary: "Withdraw an invitation",
    response: z.object({ id: z.string() }),
  },
  ({ actor, params }) => withdrawInvitation(actor, params.invitationId),
);
