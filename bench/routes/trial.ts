import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/launcher/package-root";
import { millisecondsOf } from "../stopwatch";
import type { World } from "./world";

export type Request = RequestInit & { url: string; status?: number };

/** One way to call one route. Only the request is timed, not what `prepare` does to make it possible. */
export type Trial = { method: string; route: string; query: string; prepare: (world: World) => Promise<Request> };

/** Every page and route file, by its path under `app`. */
export const APP_FILES = readdirSync(join(PACKAGE_ROOT, "app"), { recursive: true, encoding: "utf8" })
  .filter((file) => /(^|\/)(page\.tsx|route\.ts)$/.test(file))
  .sort();

/** Puts a value in the place of each `{name}`. */
export function fillIn(template: string, values: Record<string, unknown>): string {
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    if (values[name] === undefined) throw new Error(`The benchmark has no ${name} for ${template}`);
    return String(values[name]);
  });
}

/** Fails on an answer that is not the expected one, which would be quick for the wrong reason. */
export async function sendChecked({ url, status, ...init }: Request): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "manual" });
  if (status ? response.status === status : response.ok) return response;
  throw new Error(`${init.method} ${url} answered ${response.status}: ${(await response.text()).slice(0, 300)}`);
}

/** How React tells of an error in a page that has already begun with 200. */
const FAILED_PART = /\$RX\("|data-dgst="\d/;

/** Milliseconds to the answer's last byte. */
export async function timeTrial(trial: Trial, world: World): Promise<number> {
  const request = await trial.prepare(world);
  return millisecondsOf(async () => {
    const response = await sendChecked(request);
    if (!response.headers.get("content-type")?.includes("html")) await response.body?.pipeTo(new WritableStream());
    else if (FAILED_PART.test(await response.text())) throw new Error(`A part of ${request.url} failed to render`);
  });
}
