import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { SESSION_COOKIE, startSession } from "@/lib/auth/sessions";
import { prisma } from "@/lib/platform/database";
import { call, newAccount, newOperator, newUser } from "../support/admin";

const browser = vi.hoisted(() => ({ session: undefined as string | undefined }));

vi.mock("next/headers", () => ({
  cookies: async () => ({
    get: (name) => (name === SESSION_COOKIE && browser.session ? { value: browser.session } : undefined),
  }),
  headers: async () => new Headers(),
}));
vi.mock("next-intl/server", () => ({
  getTranslations: async () => Object.assign((key) => key, { has: () => false }),
}));

// Everything is found on disk, so that a new route, action or page is tested without anyone listing it.
const sources = ["app", "components", "lib"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .map((path) => `${folder}/${path}`),
);

async function exportsOf(paths: string[]) {
  const modules = await Promise.all(paths.map((path) => import(`${process.cwd()}/${path}`)));
  return modules.flatMap((module, index) =>
    Object.entries(module)
      .filter(([, handler]) => typeof handler === "function")
      .map(([name, handler]) => ({ file: paths[index], name, handler })),
  );
}

const ROLES = ["viewer", "operator", "admin"];
const routes = await exportsOf(sources.filter((path) => /^app\/v1\/admin\/.*route\.ts$/.test(path)));
const pages = await exportsOf(sources.filter((path) => /^app\/admin\/.*page\.tsx$/.test(path)));
const downloads = await exportsOf(sources.filter((path) => /^app\/api\/portal\/.*route\.ts$/.test(path)));
const actions = await exportsOf(sources.filter((path) => /["']use server["']/.test(readFileSync(path, "utf8"))));
const consoleActions = actions.filter(({ handler }) => ROLES.includes(handler.access));

/** All that a viewer may send. None of it changes anything. */
const READ_ONLY_POSTS = ["/v1/admin/backtests"];
const READ_ONLY_ACTIONS = ["previewImpactAction", "readTypedLimitsAction", "runBacktest", "verifyAuditAction"];

/** Money, and whatever gives or takes access. */
const ADMIN_ONLY =
  /\/(credits|api-keys|users|operators|tokens|clock|woovi-credentials)\b|\/(tenants|accounts)(\/\{\w+\})?$/;

const tokens = {};
const sessions = {};
let params: Record<string, string>;

beforeAll(async () => {
  const { tenantId, accountId, key } = await newAccount();
  params = new Proxy(
    { tenantId, accountId },
    { get: (known, name) => (name === "then" ? undefined : (known[name] ?? "x")) },
  );
  const sessionOf = async ({ id }) => startSession(await prisma().user.findUniqueOrThrow({ where: { id } }));
  tokens.integrator = key;
  sessions.integrator = await sessionOf(await newUser(tenantId));
  for (const role of ROLES) {
    const operator = await newOperator(role);
    tokens[role] = operator.token;
    sessions[role] = await sessionOf(operator);
  }
  const unenrolled = await newOperator("admin");
  await prisma().user.update({ where: { id: unenrolled.id }, data: { totpRequired: true } });
  sessions.unenrolled = await sessionOf(unenrolled);
});

function as<Result>(who: string, attempt: () => Result): Result {
  browser.session = sessions[who];
  return attempt();
}

test("the search finds the console", () => {
  expect(routes.length).toBeGreaterThan(50);
  expect(pages.length).toBeGreaterThan(15);
  expect(consoleActions.length).toBeGreaterThan(20);
});

describe.each(routes.map((route) => [`${route.name} ${route.handler.spec.path}`, route]))(
  "%s",
  (_, { name, handler }) => {
    const statusWith = async (token) => (await call(handler, { token, method: name, params })).status;
    const isWrite = name !== "GET" && !READ_ONLY_POSTS.includes(handler.spec.path);

    test("refuses a stranger, an integrator's key and a session's secret", async () => {
      const credentials = [null, "bo_wrong", tokens.integrator, sessions.admin];
      expect(await Promise.all(credentials.map(statusWith))).toEqual([401, 401, 401, 401]);
    });

    if (isWrite) {
      test("refuses a viewer, and an operator unless it is about limits or enforcement", async () => {
        expect(await statusWith(tokens.viewer)).toBe(403);
        expect((await statusWith(tokens.operator)) === 403).toBe(ADMIN_ONLY.test(handler.spec.path));
      });
    }

    test("lets an admin in, and answers a bare request without a fault", async () => {
      expect([200, 400, 404]).toContain(await statusWith(tokens.admin));
    });
  },
);

test("every server action declares who may call it", () => {
  expect(actions.filter(({ handler }) => !handler.access).map(({ name }) => name)).toEqual([]);
});

test("no action that an integrator or a stranger can call is used by the console alone", () => {
  const consoleOnly =
    /^components\/(audit|backtest|enforcement|fleet|operators|policies|signals|tenants)\/|^app\/admin\//;
  const open = actions.filter(({ file, handler }) => consoleOnly.test(file) && !ROLES.includes(handler.access));
  expect(open.map(({ name }) => name)).toEqual([]);
});

test.each(consoleActions)(
  "the action $name refuses a stranger, an integrator and, if it writes, a viewer",
  async ({ name, handler }) => {
    const answerTo = async (who) => (await as(who, () => handler({}))).errorCode;
    expect(await answerTo("stranger")).toBe("unauthorized");
    expect(await answerTo("integrator")).toBe("forbidden");
    expect(await answerTo("unenrolled")).toBe("forbidden");
    expect((await answerTo("viewer")) === "forbidden").toBe(!READ_ONLY_ACTIONS.includes(name));
    expect([undefined, "invalid_request"]).toContain(await answerTo("admin"));
  },
);

test.each(pages)("$file sends a stranger to sign in, and does not exist for an integrator", async ({ handler }) => {
  const open = () => handler({ params: Promise.resolve(params), searchParams: Promise.resolve({}) });
  await expect(as("stranger", open)).rejects.toMatchObject({ digest: expect.stringContaining("/login") });
  await expect(as("integrator", open)).rejects.toMatchObject({ digest: expect.stringContaining("404") });
  await expect(as("unenrolled", open)).rejects.toMatchObject({ digest: expect.stringContaining("/conta") });
});

test.each(downloads.filter(({ handler }) => ROLES.includes(handler.access)))(
  "$file refuses a stranger and an integrator",
  async ({ handler }) => {
    const get = async () => (await handler(new Request("http://localhost/"), { params: Promise.resolve({}) })).status;
    expect([await as("stranger", get), await as("integrator", get), await as("viewer", get)]).toEqual([401, 403, 200]);
  },
);
