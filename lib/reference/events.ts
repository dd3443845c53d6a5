import { z } from "zod";
import { EVENTS } from "@/lib/webhooks/events";
import { toJsonSchema } from "./from-zod";
import { jsonContent, type Operation, parametersIn } from "./operation";
import { ANSWER_EXAMPLES } from "./operation-examples";

const webhookHeaders = z.object({
  "webhook-id": z.string().meta({ description: "The same in every attempt: use it to ignore repeats." }),
  "webhook-timestamp": z.string().meta({ description: "Unix seconds of this attempt." }),
  "webhook-signature": z.string().meta({ description: "Verify it with a Standard Webhooks library." }),
});

function describeEvent(type: string, { summary, data }: { summary: string; data: z.ZodType }): Operation {
  const body = z.object({ type: z.literal(type), timestamp: z.iso.datetime(), data });
  return {
    operationId: type,
    tags: ["Events"],
    summary,
    security: [],
    parameters: parametersIn("header", webhookHeaders),
    requestBody: { required: true, content: jsonContent(toJsonSchema(body, "output"), ANSWER_EXAMPLES[type]) },
    responses: { "2XX": { description: "Received. Any other answer is tried again." } },
  };
}

/** Each webhook event, as the request that its endpoint receives. */
export function describeEvents(): Record<string, { post: Operation }> {
  return Object.fromEntries(
    Object.entries(EVENTS).map(([type, event]) => [type, { post: describeEvent(type, event) }]),
  );
}
