import { bearerSecret, incomingOf } from "@/lib/http/input";
import { failureOf, failureReply, toResponse } from "@/lib/http/reply";
import { scrapeMetrics } from "@/lib/monitoring/scrape";
import { newId } from "@/lib/platform/ids";

export async function GET(request: Request): Promise<Response> {
  const requestId = newId("req");
  const result = await scrapeMetrics(bearerSecret(incomingOf(request))).catch((error) =>
    failureReply(failureOf(error, requestId)),
  );
  return toResponse(result, requestId);
}
