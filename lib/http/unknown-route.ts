import { newId } from "@/lib/platform/ids";
import { failureReply, toResponse } from "./reply";

/** An API client gets JSON for a wrong path too. */
export function unknownRoute(): Response {
  const message = "There is no such route. The reference is at /docs.";
  return toResponse(failureReply({ code: "not_found", message }), newId("req"));
}
