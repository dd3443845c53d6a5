import { apiDocument } from "./api-document";

export async function GET(): Promise<Response> {
  // Public, so that editors and generators that run in a browser can read it too.
  return Response.json(await apiDocument(), { headers: { "access-control-allow-origin": "*" } });
}
