import { isReady } from "@/lib/monitoring/is-ready";
import { isSandbox } from "@/lib/providers";

export async function GET(): Promise<Response> {
  const ready = await isReady();
  return Response.json(
    { status: ready ? "ready" : "unavailable", sandbox: isSandbox() },
    { status: ready ? 200 : 503, headers: { "cache-control": "no-store" } },
  );
}
