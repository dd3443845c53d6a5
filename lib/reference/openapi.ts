import type { RouteHandler } from "@/lib/http/route";
import packageJson from "@/package.json";
import { type Components, describeComponents } from "./components";
import { describeEvents } from "./events";
import { describeOperation, type Operation } from "./operation";

export const METHODS = ["get", "post", "put", "patch", "delete"] as const;
type Method = (typeof METHODS)[number];

/** What a route file exports. */
export type RouteModule = Partial<Record<Uppercase<Method>, RouteHandler>>;

export interface ApiDocument {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  tags: { name: string }[];
  paths: Record<string, Partial<Record<Method, Operation>>>;
  webhooks: Record<string, { post: Operation }>;
  components: Components;
}

export type Endpoint = Operation & { method: Method; path: string };

/** The order in which a newcomer needs them. Other tags follow by name. */
const FIRST_TAGS = [
  "Lookups",
  "Usage",
  "Payments",
  "Webhooks",
  "Admin: tenants",
  "Admin: limits",
  "Admin: enforcement",
];

/** These open their tag. The others follow by path. */
const FIRST_OPERATIONS = [
  "lookUpKey",
  "getUsage",
  "pay",
  "payLater",
  "payInParts",
  "cashOut",
  "getPayment",
  "createWebhook",
  "createTenant",
  "createAccount",
  "createTenantApiKey",
  "creditAccount",
];

function healthCheck(operationId: string, summary: string, failures?: Operation["responses"]): { get: Operation } {
  const responses = { 200: { description: "OK" }, ...failures };
  return { get: { operationId, tags: ["Health"], summary, security: [], parameters: [], responses } };
}

const HEALTH = {
  "/api/health/live": healthCheck("checkLive", "Check that the process is up"),
  "/api/health/ready": healthCheck("checkReady", "Check that the instance can serve", {
    503: { description: "Starting, stopping or without its database." },
  }),
};

function rankIn(first: string[], name: string): number {
  return first.includes(name) ? first.indexOf(name) : first.length;
}

function byTag(one: string, other: string): number {
  return rankIn(FIRST_TAGS, one) - rankIn(FIRST_TAGS, other) || one.localeCompare(other);
}

export function endpointsOf({ paths }: Pick<ApiDocument, "paths">): Endpoint[] {
  return Object.entries(paths)
    .flatMap(([path, operations]) =>
      METHODS.flatMap((method) => (operations[method] ? [{ ...operations[method], method, path }] : [])),
    )
    .sort((one, other) => rankIn(FIRST_OPERATIONS, one.operationId) - rankIn(FIRST_OPERATIONS, other.operationId));
}

/** OpenAPI 3.1, from the very schemas that validate each route's requests. */
export function buildApiDocument(routeModules: RouteModule[]): ApiDocument {
  const routes = routeModules.flatMap((exported) =>
    METHODS.flatMap((method) => {
      const spec = exported[method.toUpperCase() as Uppercase<Method>]?.spec;
      return spec ? [{ method, spec }] : [];
    }),
  );
  const paths: ApiDocument["paths"] = {};
  for (const { method, spec } of routes.sort((one, other) => one.spec.path.localeCompare(other.spec.path))) {
    paths[spec.path] = { ...paths[spec.path], [method]: describeOperation(method, spec) };
  }
  Object.assign(paths, HEALTH);

  return {
    openapi: "3.1.0",
    info: { title: "Balde", version: packageJson.version, description: packageJson.description },
    servers: [{ url: "/" }],
    tags: [...new Set(endpointsOf({ paths }).flatMap(({ tags }) => tags)), "Events"]
      .sort(byTag)
      .map((name) => ({ name })),
    paths,
    webhooks: describeEvents(),
    components: describeComponents(),
  };
}
