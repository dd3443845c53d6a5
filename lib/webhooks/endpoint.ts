import { z } from "zod";
import { type Mode, requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { looksLikeId } from "@/lib/platform/ids";
import { requireLastingAccess } from "@/lib/self-service/lasting-access";
import type { WebhookEndpoint } from "@/prisma/generated/client";
import { WebhookDisabledReason } from "@/prisma/generated/enums";
import { addressGuard, findUrlProblem, type UrlProblem } from "./address-guard";
import { EVENT_TYPES } from "./event-types";

export const urlSchema = z
  .string()
  .trim()
  .max(2000)
  .refine((text) => URL.canParse(text), {
    error: "must be a whole URL, such as https://example.com/webhooks",
    params: { reason: "webhook_url_malformed" },
  })
  .meta({ description: "HTTPS, at a public address.", examples: ["https://example.com/webhooks"] });

export const eventFilterSchema = z
  .array(z.enum(EVENT_TYPES))
  .meta({ description: "The types to receive. Empty: all, those added later too." });

export const descriptionSchema = z.string().trim().max(200);

export const endpointSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    description: z.string().nullable(),
    events: eventFilterSchema,
    enabled: z.boolean().meta({ description: "While false, events are kept but not sent." }),
    disabledReason: z.enum(WebhookDisabledReason).nullable().meta({
      description: "GONE: it answered 410. FAILING: it failed for three days. PAUSED: you disabled it.",
    }),
    disabledAt: z.iso.datetime().nullable(),
    failingSince: z.iso.datetime().nullable().meta({ description: "The first failure since the last success." }),
    previousSecretExpiresAt: z.iso
      .datetime()
      .nullable()
      .meta({ description: "Set while a rotated secret still signs." }),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "WebhookEndpoint" });
export type Endpoint = z.output<typeof endpointSchema>;

export const endpointWithSecretSchema = z.object({
  ...endpointSchema.shape,
  secret: z.string().meta({ description: "Verifies the signatures. Shown only now." }),
});
export type EndpointWithSecret = z.output<typeof endpointWithSecretSchema>;

export function presentEndpoint(row: WebhookEndpoint): Endpoint {
  const overlapEnd = row.previousSecretExpiresAt;
  return {
    id: row.id,
    url: row.url,
    description: row.description,
    events: EVENT_TYPES.filter((type) => row.events.includes(type)),
    enabled: row.disabledReason === null,
    disabledReason: row.disabledReason,
    disabledAt: row.disabledAt?.toISOString() ?? null,
    failingSince: row.failingSince?.toISOString() ?? null,
    previousSecretExpiresAt: overlapEnd && overlapEnd > new Date() ? overlapEnd.toISOString() : null,
    createdAt: row.createdAt.toISOString(),
  };
}

/** Every operation on an endpoint starts here. Another tenant's endpoint is as absent as one that never was. */
export async function reachEndpoint(actor: Integrator, id: string, mode: Mode): Promise<WebhookEndpoint> {
  if (mode === "write") await requireLastingAccess(actor);
  else requireTenant(actor, actor.tenantId, mode);
  const where = { id, tenantId: actor.tenantId, deleted: false };
  const endpoint = looksLikeId(id) && (await prisma().webhookEndpoint.findUnique({ where }));
  if (!endpoint) throw new BaldeError("not_found", "There is no such webhook endpoint.");
  return endpoint;
}

/** For what asks that something be sent now. */
export async function reachEnabledEndpoint(actor: Integrator, id: string): Promise<WebhookEndpoint> {
  const endpoint = await reachEndpoint(actor, id, "write");
  if (!endpoint.disabledReason) return endpoint;
  throw new BaldeError("conflict", "The endpoint is disabled. Enable it first.", { reason: "webhook_disabled" });
}

const URL_PROBLEMS: Record<UrlProblem | "has_password", string> = {
  not_https: "must start with https://",
  not_public: "must lead to a public address",
  has_password: "must not hold a user name or password; verify the signature instead",
};

/** The URL as it is stored. */
export async function checkUrl(text: string): Promise<string> {
  const url = new URL(text);
  url.hash = "";
  const problem = url.username || url.password ? "has_password" : await findUrlProblem(addressGuard(), url);
  if (!problem) return url.href;
  throw new BaldeError("invalid_request", `url: ${URL_PROBLEMS[problem]}`, {
    field: "url",
    reason: `webhook_url_${problem}`,
  });
}
