import { buildApiDocument } from "@/lib/reference/openapi";

/** Every route file of the public API, by its path, found without Next's help. */
export const ROUTE_FILES = import.meta.glob(["/app/v1/**/route.ts", "/app/api/pix/**/route.ts"], { eager: true });

export const API = JSON.parse(JSON.stringify(buildApiDocument(Object.values(ROUTE_FILES))));
