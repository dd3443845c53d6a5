import { API_FILES, create } from "./api";
import { queriesOf } from "./filters";
import { APP_FILES, fillIn, type Request, type Trial } from "./trial";
import type { World } from "./world";

const STATUSES: Record<string, number> = { "/": 307, "/api/{unknown}": 404, "/v1/{unknown}": 404 };

function routeOf(file: string): string {
  const folders = file.split("/").slice(0, -1);
  return `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`.replace(/\[\.*(\w+)\]/g, "{$1}");
}

function credentialsFor(route: string, world: World): Record<string, string> {
  if (route === "/login") return {};
  if (route === "/api/metrics") return { authorization: `Bearer ${world.operatorToken}` };
  return {
    cookie: /^\/(admin|api\/portal\/audit|docs\/operators)/.test(route) ? world.operatorCookie : world.userCookie,
  };
}

async function requestOf(route: string, query: string, world: World): Promise<Request> {
  const token = route.includes("{token}") ? (await create("createInvitation", world)).path.split("/").at(-1) : "";
  return {
    url: world.url + fillIn(route + query, { ...world, token, unknown: "nothing", nextauth: "csrf" }),
    method: "GET",
    headers: credentialsFor(route, world),
    status: STATUSES[route],
  };
}

/** Every page, the data that screens poll, and whatever else has a file but is not an operation of the API. */
export const SCREEN_TRIALS: Trial[] = APP_FILES.filter((file) => !API_FILES.includes(file))
  .map(routeOf)
  .flatMap((route) =>
    queriesOf("GET", route).map((query) => ({
      method: "GET",
      route,
      query,
      prepare: (world) => requestOf(route, query, world),
    })),
  );
