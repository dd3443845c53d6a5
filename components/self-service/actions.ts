"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { passwordSchema } from "@/lib/auth/password";
import { acceptInvitation } from "@/lib/self-service/accept-invitation";
import { createInvitation, newInvitationSchema, withdrawInvitation } from "@/lib/self-service/invitations";
import { createOwnApiKey, ownApiKeySchema, rotateApiKey } from "@/lib/self-service/own-api-keys";
import { rotationFormSchema } from "@/lib/self-service/rotation";
import { revokeApiKey } from "@/lib/tenants/api-keys";
import { nameSchema } from "@/lib/tenants/create-tenant";
import { removeUser } from "@/lib/tenants/users";

const byId = z.object({ id: z.string() });

export const createKeyAction = action("integrator", ownApiKeySchema, createOwnApiKey);

export const rotateKeyAction = action("integrator", rotationFormSchema, (actor, { id, ...rotation }) =>
  rotateApiKey(actor, id, rotation),
);

export const revokeKeyAction = action("integrator", byId, (actor, { id }) => revokeApiKey(actor, actor.tenantId, id));

export const inviteAction = action("integrator", newInvitationSchema, createInvitation);

export const withdrawInvitationAction = action("integrator", byId, (actor, { id }) => withdrawInvitation(actor, id));

export const removeMemberAction = action("integrator", byId, (actor, { id }) => removeUser(actor, actor.tenantId, id));

export const acceptInvitationAction = action(
  "public",
  z
    .object({ secret: z.string(), name: nameSchema, password: passwordSchema, repeatedPassword: z.string() })
    .refine((input) => input.password === input.repeatedPassword, {
      path: ["repeatedPassword"],
      params: { reason: "passwords_differ" },
    }),
  (_nobody, input) => acceptInvitation(input),
);
