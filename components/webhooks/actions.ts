"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { localTimeSchema } from "@/lib/i18n/local-time";
import { rotationFormSchema } from "@/lib/self-service/rotation";
import { createEndpoint, createEndpointSchema } from "@/lib/webhooks/create-endpoint";
import { deleteEndpoint } from "@/lib/webhooks/delete-endpoint";
import { resendEvent, resendEvents, resendSchema } from "@/lib/webhooks/resend-events";
import { rotateSecret } from "@/lib/webhooks/rotate-secret";
import { sendTestEvent } from "@/lib/webhooks/send-test-event";
import { updateEndpoint } from "@/lib/webhooks/update-endpoint";

const id = z.string();

export const createEndpointAction = action("integrator", createEndpointSchema, createEndpoint);

// The form sends every field, so one that it leaves out was cleared.
export const editEndpointAction = action("integrator", createEndpointSchema.extend({ id }), (actor, { id, ...input }) =>
  updateEndpoint(actor, id, { description: null, ...input }),
);

export const setEnabledAction = action("integrator", z.object({ id, enabled: z.boolean() }), (actor, { id, enabled }) =>
  updateEndpoint(actor, id, { enabled }),
);

export const deleteEndpointAction = action("integrator", z.object({ id }), (actor, { id }) =>
  deleteEndpoint(actor, id),
);

export const rotateSecretAction = action("integrator", rotationFormSchema, (actor, { id, ...rotation }) =>
  rotateSecret(actor, id, rotation),
);

export const sendTestEventAction = action("integrator", z.object({ id }), (actor, { id }) => sendTestEvent(actor, id));

export const resendEventAction = action("integrator", z.object({ id, eventId: id }), (actor, { id, eventId }) =>
  resendEvent(actor, id, eventId),
);

export const resendEventsAction = action(
  "integrator",
  resendSchema.extend({ id, since: localTimeSchema }),
  (actor, { id, ...input }) => resendEvents(actor, id, input),
);
